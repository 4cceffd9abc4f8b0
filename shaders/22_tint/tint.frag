#version 330 core

in vec2 uv;

uniform sampler2D tex;
uniform vec4 tint;

// Once gl_FragColor. The name is ours to choose: a shader's only output goes to the picture.
out vec4 frag;

void main() {
    // Like coloured glass, the tint lets through a share of each channel. White lets all through.
    frag = tint * texture(tex, uv);
}
