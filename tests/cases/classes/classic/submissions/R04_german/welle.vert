#version 120
uniform float zeit;
uniform float auslenkung;
varying vec3 ort;
varying vec3 normale;
void main() {
    vec4 punkt = gl_Vertex;
    punkt.y += auslenkung * sin(4.0 * punkt.x + 2.0 * zeit);
    ort = vec3(gl_ModelViewMatrix * punkt);
    normale = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ProjectionMatrix * gl_ModelViewMatrix * punkt;
}
