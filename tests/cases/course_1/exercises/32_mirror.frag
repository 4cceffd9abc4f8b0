// TASK: Make the mirror: look the environment up along the line of sight as it bounces off
// the surface.
//
// Lesson 32 explains it: `glprimer show 32`. There is a hint at the end.

#version 330 core

uniform samplerCube environment;
uniform vec3 eye_world;
uniform bool is_glass;
uniform float refractive_index;

in vec3 position_world;
in vec3 normal_world;

out vec4 frag;

void main() {
    vec3 normal = normalize(normal_world);
    // Both reflect() and refract() want the ray that arrives: from the eye to the surface.
    vec3 sight = normalize(position_world - eye_world);
    vec3 color = texture(environment, reflect(sight, normal)).rgb;

    if (is_glass) {
        // The ratio is the index that the ray leaves over the one that it enters. Air's is 1.
        vec3 inside = refract(sight, normal, 1.0 / refractive_index);
        // A fragment knows nothing of the far side. But if this is a ball, the ray leaves at the
        // angle at which it came in, and the normal there is this one mirrored along the ray.
        vec3 far_normal = reflect(normal, inside);
        vec3 outside = refract(inside, -far_normal, refractive_index);
        vec3 behind = texture(environment, outside).rgb;

        // Schlick's formula, from lesson 13. Head-on, window glass reflects 4%.
        float contrast = (refractive_index - 1.0) / (refractive_index + 1.0);
        float glancing = clamp(1.0 + dot(sight, normal), 0.0, 1.0);
        color = mix(behind, color, mix(contrast * contrast, 1.0, pow(glancing, 5.0)));
    }
    frag = vec4(color, 1.0);
}












// HINT: reflect(ray, normal) wants the ray that arrives.
