#version 120
struct Wave { float size; float clock; };
uniform Wave wave;
varying vec3 eyePos;
varying vec3 eyeNormal;
void main() {
    vec4 p = gl_Vertex;
    p.y += wave.size * sin(4.0 * p.x + 2.0 * wave.clock);
    eyePos = vec3(gl_ModelViewMatrix * p);
    eyeNormal = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
}
