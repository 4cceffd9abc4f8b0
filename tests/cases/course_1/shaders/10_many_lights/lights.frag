struct Light {
    vec4 position_eye; // With w = 0, the direction to a light that is infinitely far away.
    vec3 color;        // May be above 1, for a strong lamp.
    vec3 aim_eye;      // Where a spotlight points. Zero for any other light.
    float cone_cosine; // The cosine of the angle from the aim to the beam's edge; -1 for no edge.
};

const int light_count = 8;
uniform Light lights[light_count];

// From lesson 9's vertex shader.
varying vec3 position_eye;
varying vec3 normal_eye;

// What one light gives to a matt white surface.
vec3 shine(Light light, vec3 normal) {
    // With w = 0 our own position drops out, so the direction is the same everywhere.
    float w = light.position_eye.w;
    vec3 offset = light.position_eye.xyz - w * position_eye;
    vec3 to_light = normalize(offset);
    float diffuse = max(dot(normal, to_light), 0.0);

    // Twice as far away, the same light is spread over four times the area. The 1 keeps it finite
    // close to the bulb, and is all that is left when w = 0.
    float fade = 1.0 / (1.0 + w * dot(offset, offset));

    // A smaller angle has a larger cosine. smoothstep(a, b, x) rises gently from 0 to 1 as x goes
    // from a to b, which softens the edge of the beam.
    float on_axis = dot(-to_light, light.aim_eye);
    float beam = smoothstep(light.cone_cosine - 0.004, light.cone_cosine, on_axis);

    return light.color * (diffuse * fade * beam);
}

void main() {
    vec3 normal = normalize(normal_eye);

    // A local variable starts as rubbish, so a total has to be given its zero.
    vec3 total = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        total += shine(lights[i], normal);
    }
    gl_FragColor = vec4(total, 1.0);
}
