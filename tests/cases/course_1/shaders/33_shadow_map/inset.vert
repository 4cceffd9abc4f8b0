#version 330 core

uniform mat4 model_view_projection;

in vec3 position;

out vec2 uv;

void main() {
    uv = position.xy * 0.5 + 0.5;
    gl_Position = model_view_projection * vec4(position, 1.0);
}
