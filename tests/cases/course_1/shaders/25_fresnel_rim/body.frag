#version 330 core

in vec3 world_normal;
in vec3 view_dir;

uniform vec3 body_color;

out vec4 frag;

const vec3 to_light_world = vec3(-0.48, 0.64, 0.6);

// A plain form of lesson 13's Blinn-Phong, with some ambient light for the shaded side.
void main() {
    vec3 normal_world = normalize(world_normal);
    vec3 halfway_world = normalize(to_light_world + normalize(view_dir));

    float diffuse = max(dot(normal_world, to_light_world), 0.0);
    float highlight = diffuse * pow(max(dot(normal_world, halfway_world), 0.0), 60.0);
    frag = vec4(body_color * (0.35 + 0.65 * diffuse + 0.6 * highlight), 1.0);
}
