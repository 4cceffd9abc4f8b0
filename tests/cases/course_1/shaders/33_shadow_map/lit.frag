#version 330 core

const vec3 sky_color = vec3(0.3, 0.33, 0.48);
const vec3 sun_color = vec3(0.82, 0.76, 0.56);

uniform sampler2DShadow shadow_map;
uniform float bias; // As a share of the depth of the sun's box.
uniform vec3 to_sun_world;
uniform vec3 paint;
uniform vec3 backdrop;
uniform bool is_floor;

in vec3 position_model;
in vec3 position_map;
in vec3 normal_world;

out vec4 frag;

// 1 where the sun reaches, and 0 in shadow.
float sunlit(float facing) {
    // The more a surface slopes away from the sun, the more depth one texel spans.
    float slope = sqrt(max(1.0 - facing * facing, 0.0)) / max(facing, 0.15);
    // The floor runs out of the box. Beyond its far end, a depth of 1 is still behind all that
    // was drawn; beyond its sides, the map's empty edge repeats.
    vec3 point = vec3(position_map.xy, min(position_map.z - bias * (0.5 + slope), 1.0));
    // x and y say where to look, and z is the depth to compare with what is there.
    return texture(shadow_map, point);
}

void main() {
    vec3 normal = normalize(normal_world);
    float facing = max(dot(normal, to_sun_world), 0.0);

    // A shadow takes away the sun and leaves the sky, which is why it is blue and not black.
    vec3 light = sky_color * (0.8 + 0.3 * normal.y) + sun_color * facing * sunlit(facing);

    // The floor fades out before its edges show.
    float fade = is_floor ? smoothstep(0.55, 1.0, length(position_model)) : 0.0;
    frag = vec4(mix(paint * light, backdrop, fade), 1.0);
}
