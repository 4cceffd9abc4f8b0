#version 120
uniform float Time;
uniform float Amplitude;
varying vec3 eyePos;
varying vec3 eyeNormal;
void main() {
    vec4 p = gl_Vertex;
    p.y += Amplitude * (sin(4.0 * p.x) * cos(2.0 * Time) + cos(4.0 * p.x) * sin(2.0 * Time));
    eyePos = vec3(gl_ModelViewMatrix * p);
    eyeNormal = mat3(gl_ModelViewMatrixInverseTranspose) * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
