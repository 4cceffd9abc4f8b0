// TASK: There is no outline, because the hull is no larger than the model. Move each vertex
// outwards by `swell`.
//
// Lesson 12 explains it: `glprimer show 12`. There is a hint at the end.

// How far to move the surface outwards, in model space.
uniform float swell;

void main() {
    // Scaling the model would not do: it moves each vertex away from the centre, which on the
    // inside of a loop is into the model. A normal always points out.
    vec3 position_model = gl_Vertex.xyz + swell * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * vec4(position_model, 1.0);
}












// HINT: gl_Normal points outwards and has length 1.
