#version 120

uniform sampler2D picture;
uniform float tile = 0.125;

varying vec2 place; // From -1 to 1, so three quarters of the card have a negative number in it.
varying vec2 uv;

void main() {
    // From -0.5 to 0.5 across each tile. uv changes half as fast as place does.
    vec2 within = mod(place, tile) / tile - 0.5;
    vec3 color = texture2D(picture, uv - 0.5 * tile * within).rgb;
    float bead = 1.0 - smoothstep(0.42, 0.5, length(within));
    gl_FragColor = vec4(mix(vec3(0.17, 0.19, 0.25), color, bead), 1.0);
}
