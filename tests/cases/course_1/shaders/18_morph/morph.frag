const vec3 to_light_eye = vec3(0.48, 0.6, 0.64);

varying vec3 normal_eye;
varying vec3 paint;

void main() {
    vec3 normal = normalize(normal_eye);
    // The camera is far enough away to lie along +z from everywhere.
    vec3 halfway = normalize(to_light_eye + vec3(0.0, 0.0, 1.0));
    // Squeezing the cosine into 0..1 lets light wrap round, so the dark side keeps its shape.
    float wrapped = 0.5 + 0.5 * dot(normal, to_light_eye);
    float specular = pow(max(dot(normal, halfway), 0.0), 60.0);
    gl_FragColor = vec4(paint * (0.2 + 0.9 * wrapped * wrapped) + 0.45 * specular, 1.0);
}
