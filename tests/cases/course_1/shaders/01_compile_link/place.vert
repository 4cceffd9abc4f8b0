// A vertex shader has one duty: to write gl_Position.
void main() {
    // gl_Vertex is a corner of the model. Multiplying by a matrix moves, turns or scales it. This
    // matrix is the camera, which the mouse steers.
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
