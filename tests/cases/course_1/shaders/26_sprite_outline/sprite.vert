#version 330 core

in vec3 position;

// In texels: the size of one cell of the atlas, and how far the quad reaches past it.
uniform vec2 cell_size;
uniform float margin;

// How many texels the viewport spans.
uniform float span;

// In texels from the bottom left corner of the cell, so that the margin starts below 0.
out vec2 in_cell;

void main() {
    // The quad and its coordinates grow together, so the sprite keeps its size and place.
    vec2 from_center = position.xy * (cell_size / 2.0 + margin);
    in_cell = cell_size / 2.0 + from_center;
    gl_Position = vec4(2.0 * from_center / span, 0.0, 1.0);
}
