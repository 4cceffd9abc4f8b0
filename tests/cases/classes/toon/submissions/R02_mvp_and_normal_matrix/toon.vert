#version 330 core
uniform mat3 normalMatrix;
uniform mat4 mvp;
uniform mat4 modelMatrix;
layout(location = 2) in vec2 in_uv;
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
out vec2 uv;
out vec3 worldNormal;
out vec3 worldPos;
void main() {
    gl_Position = mvp * vec4(in_position, 1.0);
    uv = in_uv;
    worldNormal = normalMatrix * in_normal;
    worldPos = vec3(modelMatrix * vec4(in_position, 1.0));
}
