#version 330 core
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUV;
uniform mat4 projection, view, model;
uniform vec3 lightDirection;
out vec3 eyePos, eyeNormal;
flat out vec3 eyeLight;
out vec2 st;
void main() {
    mat4 mv = view * model;
    eyePos = (mv * vec4(vertexPosition, 1.0)).xyz;
    eyeNormal = mat3(transpose(inverse(mv))) * vertexNormal;
    eyeLight = -(view * vec4(lightDirection, 0.0)).xyz;
    st = vertexUV;
    gl_Position = projection * vec4(eyePos, 1.0);
}
