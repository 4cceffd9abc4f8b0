#version 330 core

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec3 color;

uniform mat4 model_view;
uniform mat4 projection;

out vec3 normal_eye;
out vec2 surface_uv;
out vec3 surface_color;

void main() {
    normal_eye = mat3(model_view) * normal;
    surface_uv = uv;
    surface_color = color;
    gl_Position = projection * model_view * vec4(position, 1.0);
}
