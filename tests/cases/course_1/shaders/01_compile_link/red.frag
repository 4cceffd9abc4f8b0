// A fragment shader has one duty: to write a colour.
// The four numbers are red, green, blue and alpha (opacity), each from 0 to 1.
const vec4 red = vec4(1.0, 0.0, 0.0, 1.0);

void main() {
    gl_FragColor = red;
}
