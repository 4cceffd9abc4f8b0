#version 330 core

in vec3 position;
in vec3 normal;
in vec2 texcoord;

uniform mat4 model_view;
uniform mat4 projection;

out vec3 normal_eye;
out vec2 uv;

void main() {
    normal_eye = mat3(model_view) * normal;
    uv = texcoord;
    gl_Position = projection * model_view * vec4(position, 1.0);
}
