// The built-in recipe, written out for two distant lights. Names that start with gl_ are OpenGL's
// own: the lights, the material and the matrices are what the Rust has stored.
void main() {
    // gl_NormalMatrix turns a normal into eye space, and normalize() scales an arrow to length 1.
    vec3 normal_eye = normalize(gl_NormalMatrix * gl_Normal);

    // Ambient light comes from everywhere, and keeps the unlit side from being black.
    vec4 color = gl_FrontMaterial.emission + gl_LightModel.ambient * gl_FrontMaterial.ambient;

    // There is no asking which lights are enabled: this shader has two, always.
    for (int i = 0; i < 2; i++) {
        vec3 to_light_eye = normalize(gl_LightSource[i].position.xyz);

        // The dot product of two arrows of length 1 is 1 when they agree and 0 at a right angle.
        float facing = dot(normal_eye, to_light_eye);
        if (facing > 0.0) {
            color += facing * gl_LightSource[i].diffuse * gl_FrontMaterial.diffuse;

            // The highlight lies where the normal is halfway between the light and the viewer,
            // whom the recipe takes to be far off along +z.
            vec3 halfway_eye = normalize(to_light_eye + vec3(0.0, 0.0, 1.0));
            float shine = pow(max(dot(normal_eye, halfway_eye), 0.0), gl_FrontMaterial.shininess);
            color += shine * gl_LightSource[i].specular * gl_FrontMaterial.specular;
        }
    }

    gl_FrontColor = vec4(clamp(color.rgb, 0.0, 1.0), gl_FrontMaterial.diffuse.a);
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
