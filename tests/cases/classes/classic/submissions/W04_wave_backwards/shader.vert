#version 120
uniform float u_time;
uniform float u_amp;
varying vec3 v_pos;
varying vec3 v_nrm;
void main() {
    vec4 p = gl_Vertex;
    p.y += u_amp * sin(4.0 * p.x - 2.0 * u_time);
    v_pos = vec3(gl_ModelViewMatrix * p);
    v_nrm = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
