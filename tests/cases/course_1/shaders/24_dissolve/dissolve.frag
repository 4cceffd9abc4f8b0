#version 330 core

in vec2 uv;

uniform sampler2D tex;
uniform sampler2D noise_tex;
uniform float amount; // From 0, whole, to 1, gone.
uniform vec4 edge_color;

// How far above the cut the glow reaches, which must be more than 0. A uniform may have a
// starting value in desktop GLSL, though not in ES.
uniform float edge = 0.05;

out vec4 frag;

void main() {
    // Both are read first: once a neighbour has been discarded, there are no derivatives to
    // choose a mipmap by.
    vec4 paint = texture(tex, uv);
    float height = texture(noise_tex, uv).r;

    // The cut climbs from -edge to 1. Written this way, nothing is rounded at either end.
    float cut = amount - edge * (1.0 - amount);
    if (height <= cut) {
        discard;
    }

    float cooled = smoothstep(cut, cut + edge, height);
    frag = mix(edge_color, paint, cooled);
}
