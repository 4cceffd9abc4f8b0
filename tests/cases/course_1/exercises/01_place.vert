// TASK: This vertex shader ignores the camera, so the knot is stretched and cut off. Carry
// each vertex through the camera's matrix on its way to gl_Position.
//
// Lesson 1 explains it: `glprimer show 1`. There is a hint at the end.

// A vertex shader has one duty: to write gl_Position.
void main() {
    // gl_Vertex is a corner of the model. Multiplying by a matrix moves, turns or scales it. This
    // matrix is the camera, which the mouse steers.
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}












// HINT: The matrix is gl_ModelViewProjectionMatrix, and it goes on the left of the
// multiplication.
