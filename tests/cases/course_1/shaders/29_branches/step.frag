#version 330 core

in vec2 in_blocks;

uniform float blocks;
uniform vec3 dark_color;
uniform vec3 light_color;

out vec4 frag;

void main() {
    float ring = fract(distance(floor(in_blocks) + 0.5, vec2(blocks / 2.0)) / 10.0);

    // step(edge, x) is 0 where x < edge, and 1 everywhere else.
    frag = vec4(mix(dark_color, light_color, step(0.5, ring)), 1.0);
}
