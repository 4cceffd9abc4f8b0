// TASK: Finish hsv_to_rgb. `pure` is the hue at full saturation. As the saturation falls to
// 0 it should fade evenly to white, and the value then dims it towards black.
//
// Lesson 7 explains it: `glprimer show 7`. There is a hint at the end.

// A library: functions and no main. Hue is in degrees; saturation and value run from 0 to 1.
//
// GLSL has no pointers. A function gets copies of its arguments, and answers by returning a value
// or by writing to a parameter that is marked `out`.

// Where red, green and blue sit on the wheel.
const vec3 primaries = vec3(0.0, 120.0, 240.0);

vec3 rgb_to_hsv(vec3 rgb) {
    float value = max(rgb.r, max(rgb.g, rgb.b));
    float spread = value - min(rgb.r, min(rgb.g, rgb.b));

    // A grey has no hue, and asking for one would divide by zero.
    if (spread == 0.0) {
        return vec3(0.0, 0.0, value);
    }

    // Start at the strongest primary. Its two neighbours pull it up to 60 degrees either way.
    vec3 hues = primaries + 60.0 * (rgb.gbr - rgb.brg) / spread;
    float hue = value == rgb.r ? hues.r : value == rgb.g ? hues.g : hues.b;
    return vec3(mod(hue, 360.0), spread / value, value);
}

vec3 hsv_to_rgb(vec3 hsv) {
    // The angle from the hue to each primary, the short way round. So any hue is a good one: 370
    // is 10. Saturation and value have ends, and stop there.
    vec3 angles = abs(mod(hsv.x - primaries + 180.0, 360.0) - 180.0);
    float saturation = clamp(hsv.y, 0.0, 1.0);
    float value = clamp(hsv.z, 0.0, 1.0);

    // A primary is fully on within 60 degrees, and has faded out by 120.
    vec3 pure = clamp(2.0 - angles / 60.0, 0.0, 1.0);
    return value * mix(vec3(1.0), pure, saturation);
}












// HINT: mix(a, b, t) goes from a to b as t goes from 0 to 1. Dimming is multiplying.
