const vec4 diffuse_color = vec4(1.0, 0.0, 0.0, 1.0);
const vec4 specular_color = vec4(1.0, 1.0, 1.0, 1.0);

varying float diffuse_intensity;
varying float specular_intensity;

void main() {
    // Scattered light has been inside the paint and takes its colour. The highlight bounces off
    // the top, and stays as white as the lamp.
    vec4 scattered = diffuse_intensity * diffuse_color;
    vec4 highlight = specular_intensity * specular_color;
    gl_FragColor = scattered + highlight;
}
