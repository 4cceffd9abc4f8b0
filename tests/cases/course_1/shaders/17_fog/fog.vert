uniform mat4 model;
uniform mat3 normal_to_world;

varying vec3 position_world;
varying vec3 normal_world;

void main() {
    position_world = (model * gl_Vertex).xyz;
    normal_world = normal_to_world * gl_Normal;
    gl_Position = ftransform();
}
