// In: a value for each vertex, from glVertexAttrib4f or from a buffer.
attribute vec4 petal_color;

// Out: a fragment shader cannot read an attribute, so it is passed on in a varying.
varying vec4 color;

void main() {
    color = petal_color;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
