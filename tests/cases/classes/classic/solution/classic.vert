#version 120
uniform float time;
uniform float amplitude;
varying vec3 eyePos;
varying vec3 eyeNormal;
void main() {
    vec4 p = gl_Vertex;
    p.y += amplitude * sin(4.0 * p.x + 2.0 * time);
    eyePos = vec3(gl_ModelViewMatrix * p);
    eyeNormal = gl_NormalMatrix * gl_Normal;
    gl_Position = ftransform() + gl_ModelViewProjectionMatrix * (p - gl_Vertex);
}
