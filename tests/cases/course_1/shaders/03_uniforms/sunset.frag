// A vec2 is two floats and a vec3 is three. Their parts are called x, y, z or r, g, b, and can be
// picked several at a time: color.rg is a vec2. That is called swizzling.
struct Disc {
    vec2 center;
    float radius;
    vec3 color;
};

uniform vec2 resolution;
uniform vec3 sky;
uniform vec3 bands[5];
uniform Disc sun;

// Unused on purpose, so that the linker drops it.
uniform float wind;

// A shader with no #version line is in GLSL 1.10, which never turns an int into a float by itself:
// 1 is an int, and 1.0 is a float.
const float horizon = -0.35;
const float band_width = 0.15;

// 1 inside a circle and 0 outside, with an edge one pixel wide.
float inside(float radius, float from_center) {
    return clamp((radius - from_center) * resolution.y / 2.0 + 0.5, 0.0, 1.0);
}

void main() {
    // gl_FragCoord is this pixel, counted from the bottom left. In `point` the picture is 2 high,
    // and the origin is the middle of the horizon.
    vec2 point = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    point.y -= horizon;

    // The sea shows the sky upside down, rippled, and fading with depth.
    float brightness = 1.0;
    if (point.y < 0.0) {
        float depth = -point.y;
        float ripple = 0.1 * depth * sin(60.0 * sqrt(depth));
        point = vec2(point.x + ripple, depth);
        brightness = 0.55 * max(1.0 - 1.5 * depth, 0.0);
    }

    // Discs, from the largest to the smallest. mix(a, b, t) goes from a to b as t goes from 0 to 1.
    float from_sun = distance(point, sun.center);
    vec3 color = sky;
    for (int i = 4; i >= 0; i--) {
        color = mix(color, bands[i], inside(sun.radius + float(i + 1) * band_width, from_sun));
    }
    color = mix(color, sun.color, inside(sun.radius, from_sun));

    gl_FragColor = vec4(mix(sky, color, brightness), 1.0);
}
