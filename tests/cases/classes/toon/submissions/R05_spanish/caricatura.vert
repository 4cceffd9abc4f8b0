#version 330 core
layout(location = 0) in vec3 posicion;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordTextura;
uniform mat4 modelo;
uniform mat4 vista;
uniform mat4 proyeccion;
out vec3 posMundo;
out vec3 normalMundo;
out vec2 uv;
void main() {
    vec4 p = modelo * vec4(posicion, 1.0);
    posMundo = p.xyz;
    normalMundo = normal * inverse(mat3(modelo));
    uv = coordTextura;
    gl_Position = proyeccion * vista * p;
}
