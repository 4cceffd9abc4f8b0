#version 120
#include "lib/wave.glsl"
uniform float time;
uniform float amplitude;
varying vec3 eyePos;
varying vec3 eyeNormal;
void main() {
    vec4 p = gl_Vertex;
    p.y += amplitude * waveAt(p.x, time);
    eyePos = vec3(gl_ModelViewMatrix * p);
    eyeNormal = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
