#version 330 core

uniform sampler2D yours;
uniform sampler2D target;
uniform bool yours_draws;
uniform float tolerance;
uniform int card; // 0 is yours, 1 the target, 2 their difference

in vec2 uv;
out vec4 frag;

void main() {
    vec3 expected = texture(target, uv).rgb;
    vec3 hatching = vec3(0.12 + 0.05 * step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 24.0)));
    vec3 drawn = yours_draws ? texture(yours, uv).rgb : hatching;

    // Any gap that counts is plain to see, and a large one is brighter still.
    vec3 gaps = abs(drawn - expected);
    float gap = max(gaps.r, max(gaps.g, gaps.b));
    vec3 heat = mix(vec3(0.55, 0.15, 0.2), vec3(1.0, 0.8, 0.3), sqrt(gap));
    vec3 difference = gap > tolerance + 0.001 ? heat : vec3(0.0);
    difference = yours_draws ? difference : hatching;

    frag = vec4(card == 0 ? drawn : card == 1 ? expected : difference, 1.0);
}
