#version 330 core

// There is no colour to write, and OpenGL stores the depth by itself.
void main() {}
