#version 120

uniform mat4 transform;

varying vec2 place;
varying vec2 uv;

void main() {
    place = gl_Vertex.xy;
    uv = gl_MultiTexCoord0.st;
    gl_Position = transform * gl_Vertex;
}
