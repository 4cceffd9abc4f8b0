// This stage only carries the surface to eye space. The lighting waits for the next.
varying vec3 position_eye;
varying vec3 normal_eye;

void main() {
    position_eye = (gl_ModelViewMatrix * gl_Vertex).xyz;

    // A normal has a matrix of its own, which turns it with the model but never moves it, and
    // keeps it square to the surface even if the model is squashed.
    normal_eye = normalize(gl_NormalMatrix * gl_Normal);

    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
