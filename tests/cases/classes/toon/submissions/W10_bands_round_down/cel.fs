#version 330 core
struct Sun { vec3 direction; vec3 color; };
struct Rim { vec3 color; float strength; float power; };
struct Fog { float density; vec3 color; };
uniform Sun sun;
uniform Rim rim;
uniform Fog fog;
uniform sampler2D baseMap;
uniform vec3 eyePosition;
uniform float ambientLevel;
uniform int levels;
in vec3 worldPos;
in vec3 worldNormal;
in vec2 uv;
out vec4 FragColor;
void main() {
    vec3 n = normalize(worldNormal);
    vec3 toEye = eyePosition - worldPos;
    float lambert = clamp(-dot(n, normalize(sun.direction)), 0.0, 1.0);
    vec3 light = vec3(ambientLevel) + sun.color * floor(lambert * levels) / levels;
    float facing = clamp(dot(n, normalize(toEye)), 0.0, 1.0);
    vec3 c = light * texture(baseMap, uv).rgb + rim.color * rim.strength * pow(1.0 - facing, rim.power);
    FragColor = vec4(fog.color + (c - fog.color) / exp(fog.density * length(toEye)), 1.0);
}
