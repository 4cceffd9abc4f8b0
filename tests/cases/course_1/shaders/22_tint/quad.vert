#version 330 core

// Once `attribute`. A layout fixes the location, so that nobody has to ask the linker for it.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord;

// Once `varying`. The next stage picks it up with an `in` of the same name and type.
out vec2 uv;

void main() {
    uv = texcoord;

    // The quad runs from -1 to 1, just as clip space does, so it already fills the viewport: the
    // rectangle of the picture that is being drawn.
    gl_Position = vec4(position, 1.0);
}
