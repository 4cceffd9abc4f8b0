#version 330 core

uniform sampler2D picture;
uniform float tile = 0.125;

in vec2 place;
in vec2 uv;

out vec4 pixel;

void main() {
    vec2 within = mod(place, tile) / tile - 0.5;
    vec3 color = texture(picture, uv - 0.5 * tile * within).rgb;
    float bead = 1.0 - smoothstep(0.42, 0.5, length(within));
    pixel = vec4(mix(vec3(0.17, 0.19, 0.25), color, bead), 1.0);
}
