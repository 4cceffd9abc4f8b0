const float PI = 3.14159265;
const float GAMMA = 2.2;

uniform int formula;       // 0 is Lambert, 1 is Blinn-Phong and 2 is GGX.
uniform vec3 paint;
uniform float roughness;   // Near 0 is polished and 1 is matt.
uniform float reflectance; // The share of light that a tiny mirror returns, seen head-on.

varying vec3 position_eye;
varying vec3 normal_eye;

// The factor in front keeps the total the same: a smaller highlight is a brighter one.
float blinn_phong(float n_dot_h, float spread) {
    float shininess = 2.0 / spread - 2.0;
    return reflectance * (shininess + 8.0) / (8.0 * PI) * pow(max(n_dot_h, 0.0), shininess);
}

// Smith's estimate of the share of mirrors that can be seen from an angle, over twice its cosine.
float unhidden(float cosine, float spread) {
    return 1.0 / (cosine + sqrt(mix(cosine * cosine, 1.0, spread)));
}

float ggx(float n_dot_h, float n_dot_l, float n_dot_v, float v_dot_h, float spread) {
    float falloff = n_dot_h * n_dot_h * (spread - 1.0) + 1.0;
    float facing = spread / (PI * falloff * falloff);
    // Schlick's fit to Fresnel's law: at a glancing angle, anything is a perfect mirror.
    float fresnel = mix(reflectance, 1.0, pow(max(1.0 - v_dot_h, 0.0), 5.0));
    return facing * fresnel * unhidden(n_dot_l, spread) * unhidden(n_dot_v, spread);
}

// What a lamp of strength 1 sends to the eye by way of this point. The albedo is the share of each
// colour that the paint scatters.
vec3 reflected(vec3 albedo, vec3 normal, vec3 to_light, vec3 to_viewer) {
    vec3 halfway = normalize(to_light + to_viewer);
    float n_dot_l = max(dot(normal, to_light), 0.0);
    float n_dot_v = max(dot(normal, to_viewer), 0.0);
    float n_dot_h = dot(normal, halfway);

    // How widely the mirrors tilt. The fourth power makes equal steps of roughness look equal.
    float spread = pow(clamp(roughness, 0.05, 0.99), 4.0);

    // Lambert: the same in all directions. Each counts by its cosine, and those add up to pi over a
    // hemisphere, so divide by it.
    vec3 brdf = albedo / PI;
    if (formula == 1) {
        brdf += blinn_phong(n_dot_h, spread);
    } else if (formula == 2) {
        brdf += ggx(n_dot_h, n_dot_l, n_dot_v, dot(to_viewer, halfway), spread);
    }
    // A slanting beam is spread over more surface, whatever that is made of.
    return brdf * n_dot_l;
}

void main() {
    vec3 normal = normalize(normal_eye);
    vec3 to_viewer = normalize(-position_eye);
    vec3 albedo = pow(max(paint, 0.0), vec3(GAMMA));

    // A little light from all round, a white lamp in front and a blue one behind.
    vec3 to_front_lamp = normalize(vec3(0.5, 0.6, 0.6));
    vec3 to_back_lamp = normalize(vec3(-0.7, -0.2, -0.7));
    vec3 light = 0.03 * albedo;
    light += vec3(2.6, 2.6, 2.6) * reflected(albedo, normal, to_front_lamp, to_viewer);
    light += vec3(0.5, 1.2, 2.6) * reflected(albedo, normal, to_back_lamp, to_viewer);

    gl_FragColor = vec4(pow(max(light, 0.0), vec3(1.0 / GAMMA)), 1.0);
}
