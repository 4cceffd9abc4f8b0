#version 330 core

in vec2 uv;

uniform sampler2D tex;
uniform vec2 scroll_speed; // In tiles a second.
uniform float time;

out vec4 frag;

void main() {
    vec2 moved = uv + time * scroll_speed;

    // A mistake, on purpose. fract() finds the right texel, but where it drops from 1 to 0 the
    // sampler sees a whole image go by between two pixels, and picks the smallest mipmap.
    frag = texture(tex, fract(moved));
}
