// TASK: Darken the corners. The light is 1 as far out as `radius`, then falls along a
// smoothstep over the next `softness`, to 1 minus `strength`.
//
// Lesson 27 explains it: `glprimer show 27`. There is a hint at the end.

#version 330 core

in vec2 uv;

uniform sampler2D scene;
uniform float strength;

// Where the shade begins, and how much farther out it is full. The softness must be above 0.
uniform float radius;
uniform float softness;

out vec4 frag;

void main() {
    // 0 in the middle and 1 in the corners. Measured in uv, the oval has the picture's shape.
    float from_center = length(uv - 0.5) * sqrt(2.0);

    // The lower edge comes first, always. To fall instead of rise, subtract from 1.
    float light = 1.0 - strength * smoothstep(radius, radius + softness, from_center);

    // The texture has one texel for each pixel, so there is nothing to filter: fetch it by number.
    vec3 color = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
    frag = vec4(color * light, 1.0);
}












// HINT: smoothstep's lower edge must come first. Let it rise, scale it, and subtract that
// from 1.
