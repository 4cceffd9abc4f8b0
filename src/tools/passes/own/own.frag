#version 330 core

in vec3 normal_eye;

uniform sampler2D pass_input;
uniform mat4 pass_projection_inverse;
uniform vec2 pass_resolution;
uniform float pass_distance;
// A point light's near and far planes, the distance that is stored as 1, and the side of a face.
uniform vec4 pass_light;

out vec4 frag;

vec4 Copy(vec2 pixel) {
    return texture(pass_input, pixel / pass_resolution);
}

vec4 Grey(vec2 pixel) {
    return vec4(Copy(pixel).rrr, 1.0);
}

vec3 position_eye(vec2 pixel, float depth) {
    vec3 ndc = 2.0 * vec3(pixel / pass_resolution, depth) - 1.0;
    vec4 position = pass_projection_inverse * vec4(ndc, 1.0);
    return position.xyz / position.w;
}

vec3 surface(vec2 pixel) {
    return position_eye(pixel, Copy(pixel).r);
}

// Stored depths are nearly all close to 1, and would look white.
vec4 Distances(vec2 pixel) {
    return vec4(vec3(-0.5 * surface(pixel).z / pass_distance), 1.0);
}

vec4 LightDistances(vec2 pixel) {
    float near = pass_light.x, far = pass_light.y, depth = Copy(pixel).r;
    vec3 ray = vec3(2.0 * fract(pixel / pass_light.w) - 1.0, 1.0);
    // A texel stands for several rays and is a half float, and a surface must not shade itself.
    float away = 1.004 * length(ray) * near * far / mix(far, near, depth);
    return vec4(vec3(depth < 1.0 ? away / pass_light.z : 6e4), 1.0);
}

vec4 Positions(vec2 pixel) {
    return Copy(pixel).r < 1.0 ? vec4(surface(pixel), 1.0) : vec4(0.0);
}

// Of two neighbours, the one at the more similar depth is more likely on the same surface.
vec3 tangent(vec2 pixel, vec2 way) {
    vec3 ahead = surface(pixel + way) - surface(pixel);
    vec3 behind = surface(pixel) - surface(pixel - way);
    bool is_first = dot(pixel - way, way) < 0.0;
    bool is_last = dot(pixel + way - pass_resolution, way) > 0.0;
    return is_first || !is_last && abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

vec4 FacetNormals(vec2 pixel) {
    vec3 normal = cross(tangent(pixel, vec2(1.0, 0.0)), tangent(pixel, vec2(0.0, 1.0)));
    return Copy(pixel).r < 1.0 ? vec4(normalize(normal), 1.0) : vec4(0.0);
}

// A mesh's own normals hold only where the scene's vertex shader has left its surface in place.
vec4 MeshNormals(vec2 pixel) {
    float stored = texelFetch(pass_input, ivec2(pixel), 0).r;
    float gap = abs(position_eye(pixel, gl_FragCoord.z).z - position_eye(pixel, stored).z);
    if (gap > 0.001 * pass_distance || dot(normal_eye, normal_eye) == 0.0) discard;
    bool is_inside = normal_eye.z < 0.0 && !gl_FrontFacing;
    return vec4(normalize(is_inside ? -normal_eye : normal_eye), 1.0);
}

void main() {
    frag = Copy(gl_FragCoord.xy);
}
