#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texCoord;
uniform mat4 world;
uniform mat4 viewProj;
out Surface {
    vec3 pos;
    vec3 nrm;
    vec2 tc;
} surf;
void main() {
    vec4 p = world * vec4(position, 1.0);
    surf.pos = p.xyz;
    surf.nrm = transpose(inverse(mat3(world))) * normal;
    surf.tc = texCoord;
    gl_Position = viewProj * p;
}
