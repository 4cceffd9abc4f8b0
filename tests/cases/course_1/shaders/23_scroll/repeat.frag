#version 330 core

in vec2 uv;

uniform sampler2D tex;
uniform vec2 scroll_speed; // In tiles a second.
uniform float time;

out vec4 frag;

void main() {
    // A texture set to GL_REPEAT wraps the coordinate itself, after the mipmap has been chosen.
    frag = texture(tex, uv + time * scroll_speed);
}
