// A vertex shader has one duty: to write gl_Position.
void main() {
    // gl_Vertex is a corner of the model. The matrix is the camera, which the mouse moves.
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
