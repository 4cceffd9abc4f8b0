#version 120
uniform float t;
uniform float amp;
varying vec3 P;
varying vec3 Nrm;
void main() {
    vec4 p = gl_Vertex;
    p.y += amp * sin(4.0 * p.x + 2.0 * t);
    P = vec3(gl_ModelViewMatrix * gl_Vertex);
    Nrm = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
