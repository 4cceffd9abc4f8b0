// TASK: Find the bug. This came from a tutorial for Direct3D, and every image is upside
// down.
//
// Lesson 22 explains it: `glprimer show 22`. There is a hint at the end.

#version 330 core

in vec2 uv;

uniform sampler2D tex;
uniform vec4 tint;

// Once gl_FragColor. The name is ours to choose: a shader's only output goes to the picture.
out vec4 frag;

void main() {
    // Once texture2D. The type of the sampler now says which kind of texture is meant.
    frag = tint * texture(tex, uv);
}












// HINT: In OpenGL, v = 0 is the bottom of an image already.
