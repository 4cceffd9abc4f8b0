#version 330 core

in vec3 position;
in vec2 texcoord;

uniform float blocks;

// Counts blocks from the bottom left. Rounded down, it turns the picture into pixel art.
out vec2 in_blocks;

void main() {
    in_blocks = texcoord * blocks;
    gl_Position = vec4(position, 1.0);
}
