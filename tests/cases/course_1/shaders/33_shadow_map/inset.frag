#version 330 core

uniform sampler2D depths;

in vec2 uv;

out vec4 frag;

void main() {
    // A depth texture has one channel: 0 at the near plane, and 1 where nothing was drawn.
    frag = vec4(mix(vec3(1.1, 1.05, 1.0), vec3(0.03, 0.04, 0.06), texture(depths, uv).r), 1.0);
}
