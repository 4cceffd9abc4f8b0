#version 330 core

uniform mat4 transform;

in vec3 position;
in vec2 texcoord;

out vec2 place;
out vec2 uv;

void main() {
    place = position.xy;
    uv = texcoord;
    gl_Position = transform * vec4(position, 1.0);
}
