#version 330 core

in vec3 normal_eye;
in vec2 surface_uv;
in vec3 surface_color;

uniform vec4 material_diffuse;
uniform sampler2D diffuse_map;

const bool has_image = true;

out vec4 frag;

const vec3 to_light_eye = vec3(0.36, 0.48, 0.8);

void main() {
    // An open mesh shows its inside, which should be lit as well.
    vec3 normal = normalize(normal_eye.z < 0.0 && !gl_FrontFacing ? -normal_eye : normal_eye);
    float light = 0.25 + 0.75 * max(dot(normal, to_light_eye), 0.0);
    vec4 surface = material_diffuse * (has_image ? texture(diffuse_map, surface_uv) : vec4(1.0));
    frag = vec4(surface.rgb * surface_color * light, surface.a);
}
