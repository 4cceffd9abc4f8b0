// TASK: Write the rim light. Take 1 minus the cosine between the normal and the direction to
// the camera, keep it from 0 to 1, raise it to `power`, and scale rim_color by that.
//
// Lesson 25 explains it: `glprimer show 25`. There is a hint at the end.

#version 330 core

in vec3 world_normal;
in vec3 view_dir;

uniform vec3 rim_color;
uniform float power = 3.0;

out vec4 frag;

void main() {
    // 1 where the surface looks straight at the camera, and 0 at the silhouette.
    float facing = dot(normalize(world_normal), normalize(view_dir));

    // Rounding can take the dot product just past 1, and pow() of a negative number is undefined.
    float grazing = 1.0 - clamp(facing, 0.0, 1.0);

    frag = vec4(pow(grazing, power) * rim_color, 1.0);
}












// HINT: Neither input has length 1 when it arrives.
