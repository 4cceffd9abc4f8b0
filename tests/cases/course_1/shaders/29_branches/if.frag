#version 330 core

in vec2 in_blocks;

uniform float blocks;
uniform vec3 dark_color;
uniform vec3 light_color;

out vec4 frag;

void main() {
    float ring = fract(distance(floor(in_blocks) + 0.5, vec2(blocks / 2.0)) / 10.0);

    if (ring < 0.5) {
        frag = vec4(dark_color, 1.0);
    } else {
        frag = vec4(light_color, 1.0);
    }
}
