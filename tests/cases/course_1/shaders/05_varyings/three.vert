#version 130

uniform mat4 model_view_projection;

in vec3 position;
in vec3 normal;
in vec2 uv;

// One value, sent three ways.
smooth out vec3 value_smooth;
flat out vec3 value_flat;
noperspective out vec3 value_noperspective;

void main() {
    // What faces up, forwards or to the right is brightest.
    float brightness = min(0.5 + 0.5 * normal.y + 0.5 * normal.z + 0.25 * normal.x, 1.0);

    vec3 value = vec3(uv, brightness);
    value_smooth = value;
    value_flat = value;
    value_noperspective = value;

    // gl_Position is in clip space. Its fourth number, w, comes out as the depth in front of the
    // eye. OpenGL divides the other three by it, which is what makes far things small, and shows
    // whatever then lies from -1 to 1.
    gl_Position = model_view_projection * vec4(position, 1.0);
}
