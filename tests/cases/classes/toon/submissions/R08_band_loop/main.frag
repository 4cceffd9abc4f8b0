#version 330 core
in vec3 worldPos;
in vec3 worldNormal;
in vec2 uv;
uniform sampler2D color_map;
uniform vec3 cam_pos;
uniform vec3 light_dir;
uniform vec3 light_color;
uniform vec3 rim_color;
uniform vec3 fog_color;
uniform int num_shades;
uniform float ka;
uniform float rim_falloff;
uniform float rim_amount;
uniform float fog_thickness;
out vec4 fragColor;
void main() {
    vec3 N = normalize(worldNormal);
    vec3 L = normalize(-light_dir);
    vec3 V = normalize(cam_pos - worldPos);
    float diffuse = max(dot(N, L), 0.0);
    float level = 0.0;
    for (int i = 0; i < num_shades; ++i) {
        if (diffuse > float(i) / float(num_shades)) level += 1.0 / float(num_shades);
    }
    float rim = pow(1.0 - clamp(dot(N, V), 0.0, 1.0), rim_falloff);
    vec3 color = texture(color_map, uv).rgb * (ka + level * light_color);
    color += rim_amount * rim * rim_color;
    float visibility = exp2(-1.44269504 * fog_thickness * distance(cam_pos, worldPos));
    fragColor = vec4(mix(fog_color, color, visibility), 1.0);
}
