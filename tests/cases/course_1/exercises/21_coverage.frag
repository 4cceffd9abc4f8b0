// TASK: The edges are jagged even when `antialiased` is on. When it is, make the coverage
// fall in a straight line from 1, where pixels_outside is -0.5, to 0, where it is 0.5. When
// it is off, keep the step.
//
// Lesson 21 explains it: `glprimer show 21`. There is a hint at the end.

uniform bool antialiased;
uniform float softness; // How many pixels wide the ramp is. 1 is nearest the true coverage.
uniform float turn;
uniform float ring_width;
uniform vec3 backdrop;
uniform vec3 petal_color;
uniform vec3 ring_color;

varying vec2 uv;

// How much of this pixel lies where `field` is negative.
float coverage(float field) {
    // Derivatives need the neighbours to get here too, so never take one in a branch that only
    // some pixels follow. fwidth() is a cheaper stand-in, up to 41% too large on a diagonal.
    float change_per_pixel = length(vec2(dFdx(field), dFdy(field)));
    float pixels_outside = field / max(change_per_pixel * softness, 0.000001);
    return antialiased ? clamp(0.5 - pixels_outside, 0.0, 1.0) : step(field, 0.0);
}

void main() {
    vec2 point = uv * 2.0 - 1.0;
    float radius = length(point);
    float angle = atan(point.y, point.x) - turn;

    float outline = 0.58 + 0.17 * sin(5.0 * angle);
    float petals = coverage(radius - outline) * coverage(0.18 - radius);
    // One disc less another is right even when both edges cross the same pixel.
    float ring = coverage(radius - 0.9) - coverage(radius - 0.9 + ring_width);

    vec3 color = mix(backdrop, petal_color, petals);
    gl_FragColor = vec4(mix(color, ring_color, ring), 1.0);
}












// HINT: Exactly on the edge, half of the pixel is covered. clamp() keeps the answer from 0
// to 1.
