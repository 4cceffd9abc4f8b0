uniform int tones;
uniform vec3 lit_color;
uniform vec3 shadow_color;
uniform vec3 glint_color;

// From lesson 9's vertex shader.
varying vec3 position_eye;
varying vec3 normal_eye;

// Of length 1, and fixed in eye space: a cartoonist lights every panel from the same side.
const vec3 to_light_eye = vec3(0.48, 0.64, 0.6);

// floor(x), but taking one pixel to climb each step; fract(x) is the part that floor() cuts off.
// OpenGL smooths only the edges of triangles, so an edge that a shader makes is the shader's to
// smooth. fwidth(x) is how much x changes from this pixel to the next; lesson 21 is all about it.
float soft_floor(float x) {
    return floor(x) - 1.0 + min(fract(x) / max(fwidth(x), 1e-6), 1.0);
}

void main() {
    vec3 normal = normalize(normal_eye);

    // Any light at all lifts a pixel out of tone 0, and the lit side is shared among the others.
    float brightest = float(tones - 1);
    float tone = clamp(soft_floor(dot(normal, to_light_eye) * brightest) + 1.0, 0.0, brightest);
    // With only one tone, brightest is 0, and max() keeps us from dividing by that.
    vec3 color = mix(shadow_color, lit_color, tone / max(brightest, 1.0));

    // The highlight needs no power: it is on where the bounce is within 20 degrees of the eye.
    float aim = dot(reflect(-to_light_eye, normal), normalize(-position_eye));
    float glint = max(soft_floor(aim + 0.06), 0.0);

    gl_FragColor = vec4(mix(color, glint_color, glint), 1.0);
}
