#version 330 core

in vec2 in_blocks;

uniform float blocks;
uniform sampler2D sprite;
uniform float cutoff;

out vec4 frag;

void main() {
    vec4 paint = textureLod(sprite, (floor(in_blocks) + 0.5) / blocks, 0.0);

    // With blending on, an alpha of 0 leaves the colour that was there.
    frag = vec4(paint.rgb, step(cutoff, paint.a));
}
