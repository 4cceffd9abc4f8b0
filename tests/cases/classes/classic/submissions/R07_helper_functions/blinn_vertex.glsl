#version 120
uniform float elapsedTime;
uniform float waveAmplitude;
varying vec3 eyePos;
varying vec3 eyeNormal;
vec4 ripple(vec4 v) {
    return vec4(v.x, v.y + waveAmplitude * sin(4.0 * v.x + 2.0 * elapsedTime), v.zw);
}
void main() {
    vec4 p = ripple(gl_Vertex);
    eyePos = vec3(gl_ModelViewMatrix * p);
    eyeNormal = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
