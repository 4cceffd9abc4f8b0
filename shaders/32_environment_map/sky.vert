#version 330 core

uniform mat4 inverse_view_projection;

in vec3 position;

out vec3 sight_world;

void main() {
    // The quad fills the picture, on the far plane: the greatest depth that is drawn. It gets by
    // only because the lesson sets the depth test to "less or equal".
    gl_Position = vec4(position.xy, 1.0, 1.0);
    // Running the camera backwards finds the ray through each corner.
    sight_world = (inverse_view_projection * gl_Position).xyz;
}
