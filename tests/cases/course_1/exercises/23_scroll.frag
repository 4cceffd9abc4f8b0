// TASK: Make the right half of the wall scroll as the left does, by scroll_speed tiles a
// second, but without its seam.
//
// Lesson 23 explains it: `glprimer show 23`. There is a hint at the end.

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












// HINT: Distance is speed times time: add it to uv. The sampler wraps the coordinate, so you
// need not.
