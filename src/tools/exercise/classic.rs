//! The exercises in GLSL 1.x.

use super::{BuiltIn, Rules};

pub const EXERCISES: &[BuiltIn] = &[
    BuiltIn {
        name: "01_place",
        shader: "01_compile_link/place.vert",
        task: "This vertex shader ignores the camera, so the knot is stretched and cut off. \
               Carry each vertex through the camera's matrix on its way to gl_Position.",
        hint: "The matrix is gl_ModelViewProjectionMatrix, and it goes on the left of the \
               multiplication.",
        edits: &[("gl_Position = gl_Model…;", "gl_Position = gl_Vertex; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "03_sun",
        shader: "03_uniforms/sunset.frag",
        task: "The sun is missing. Paint one more disc over the bands, with the same soft edge, \
               and the radius and the colour that the uniform `sun` holds.",
        hint: "The line inside the loop paints one disc. A struct's members are reached with a \
               dot, as in sun.color.",
        edits: &[("color = mix(color, sun.color…;", "// TODO: paint the sun.")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "05_qualifiers",
        shader: "05_varyings/three.frag",
        task: "All three panes show the same varying. Show value_smooth when `qualifier` is 0, \
               value_flat when it is 1, and value_noperspective when it is 2.",
        hint: "GLSL has if and else, as C does, and also `condition ? this : that`.",
        edits: &[("vec3 value = qualifier…;", "vec3 value = value_smooth; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "06_compile_errors",
        shader: "06_sprite/sprite.frag",
        task: "This shader does not compile. Mend it, one message at a time, until it draws the \
               texture times gl_Color.",
        hint: "There are three mistakes. GLSL minds capitals, an array needs an index, and a \
               flat image takes two coordinates.",
        edits: &[
            ("// Mind the capital…sampler2D texture;", "uniform sampler2D texture;"),
            ("gl_TexCoord[0].st;", "gl_TexCoord;"),
            ("texture2D(texture", "texture2d(texture"),
        ],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "07_hsv",
        shader: "07_hue_shift/hsv.frag",
        task: "Finish hsv_to_rgb. `pure` is the hue at full saturation. As the saturation falls \
               to 0 it should fade evenly to white, and the value then dims it towards black.",
        hint: "mix(a, b, t) goes from a to b as t goes from 0 to 1. Dimming is multiplying.",
        edits: &[("return value * mix…;", "return pure; // TODO")],
        rules: Rules { corners: &[("saturation", -1.0)], ..Rules::USUAL },
    },
    BuiltIn {
        name: "08_diffuse",
        shader: "08_gouraud/gouraud.vert",
        task: "Only the highlight is there. Work out the diffuse light: the cosine of the angle \
               between the normal and the direction to the light, but never less than 0.",
        hint: "The dot product of two vectors of length 1 is the cosine of the angle between \
               them.",
        edits: &[("diffuse_intensity = max…;", "diffuse_intensity = 0.0; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "08_mixed_spaces",
        shader: "08_gouraud/gouraud.vert",
        task: "Find the bug. From the front this looks nearly right, but turn the sphere and \
               the light goes astray.",
        hint: "Every vector in a dot product must be in the same space. Does each name that \
               ends in _eye tell the truth?",
        edits: &[("normalize(gl_NormalMatrix * gl_Normal)", "normalize(gl_Normal)")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "09_highlight",
        shader: "09_phong/phong.frag",
        task: "Give the surface its highlight: the cosine between the bounced light and the \
               direction to the viewer, never less than 0, raised to the power `shininess`. \
               pow() must never be given a negative base.",
        hint: "Keep the base from going negative before pow() sees it, and not afterwards.",
        edits: &[("float specular = pow…;", "float specular = 0.0; // TODO")],
        rules: Rules {
            corners: &[("shininess", 1.0)],
            fixed: Some("renormalize"),
            lint: Some("the base of this pow can be negative"),
            ..Rules::USUAL
        },
    },
    BuiltIn {
        name: "10_lights_add",
        shader: "10_many_lights/lights.frag",
        task: "Only the first light shines. Add up what all of them give.",
        hint: "A for loop is written as in C. There are light_count lights.",
        edits: &[("for (int i = 0;…}", "total += shine(lights[0], normal); // TODO")],
        rules: Rules { lint: Some("is outside the array"), ..Rules::USUAL },
    },
    BuiltIn {
        name: "11_ring",
        shader: "11_selection_circle/selection.frag",
        task: "Draw the ring: ground whose distance from `center`, leaving its height aside, is \
               between inner_radius and outer_radius.",
        hint: "The height is y, so the two coordinates that matter are vPosition.xz.",
        edits: &[("// .xz drops…outer_radius;", "bool is_on_ring = false; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "12_outline",
        shader: "12_toon/hull.vert",
        task: "There is no outline, because the hull is no larger than the model. Move each \
               vertex outwards by `swell`.",
        hint: "gl_Normal points outwards and has length 1.",
        edits: &[("vec3 position_model = …;", "vec3 position_model = gl_Vertex.xyz; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "13_halfway",
        shader: "13_brdf/brdf.frag",
        task: "The highlights are in the wrong place. `halfway` should be the vector of length \
               1 that lies midway between the directions to the light and to the viewer.",
        hint: "The sum of two vectors of the same length splits the angle between them.",
        edits: &[("vec3 halfway = …;", "vec3 halfway = to_viewer; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "14_combine",
        shader: "14_multitexture/combine.frag",
        task: "Write the two old ways to combine textures. Method 0 adds the mural to four \
               tenths of the wall. Method 1 multiplies the two.",
        hint: "Vectors add and multiply part by part, and a float times a vector scales all of \
               it.",
        edits: &[
            ("color = 0.4 * wall + mural;", "color = wall; // TODO"),
            ("color = wall * mural;", "color = wall; // TODO"),
        ],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "15_normal_map",
        shader: "15_bump_map/bump.frag",
        task: "Find the bug. On the right, every brick is lit as though it leaned to one corner.",
        hint: "A texture can only hold numbers from 0 to 1. What range does a direction need?",
        edits: &[("// A colour runs…- 1.0;", "vec3 stored = texture2D(normal_map, uv).rgb;")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "17_fog",
        shader: "17_fog/fog.frag",
        task: "Write through_fog. The share of the colour that gets through is e to the power \
               of minus density times thickness, and the fog's own colour makes up the rest.",
        hint: "exp(x) is e to the power x. Check that a density of 0 gives back the colour.",
        edits: &[("return mix(fog_color…;", "return color; // TODO")],
        rules: Rules { corners: &[("haze_density", 0.0)], ..Rules::USUAL },
    },
    BuiltIn {
        name: "18_morph",
        shader: "18_morph/morph.vert",
        task: "The colour changes but the shape does not. Blend both the position and the normal \
               from the first keyframe to the next. Leave the normalising to the fragment \
               shader.",
        hint: "The line for `paint` shows how. If the shape is right and the shading is not, \
               look at the normal.",
        edits: &[
            ("vec3 position = mix…;", "vec3 position = gl_Vertex.xyz; // TODO"),
            ("normal_eye = gl_Normal…;", "normal_eye = gl_NormalMatrix * gl_Normal; // TODO"),
        ],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "19_weights",
        shader: "19_skinning/skin.vert",
        task: "Each vertex follows just one bone, so the joints crease. Make `skin` the \
               weighted sum of all three bones' matrices.",
        hint: "Matrices can be scaled and added. bone.x goes with bone_weights.x, and so on.",
        edits: &[("mat4 skin = …;", "mat4 skin = bones[bone.x]; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "20_gravity",
        shader: "20_particles/spark.vert",
        task: "The sparks fly off in straight lines. Let `gravity` pull them down along y.",
        hint: "After t seconds a thing has fallen by half of gravity times t squared.",
        edits: &[("vec3 position = velocity…;", "vec3 position = velocity * age; // TODO")],
        rules: Rules::USUAL,
    },
    BuiltIn {
        name: "21_coverage",
        shader: "21_coverage/flower.frag",
        task: "The edges are jagged even when `antialiased` is on. When it is, make the coverage \
               fall in a straight line from 1, where pixels_outside is -0.5, to 0, where it is \
               0.5. When it is off, keep the step.",
        hint: "Exactly on the edge, half of the pixel is covered. clamp() keeps the answer from \
               0 to 1.",
        edits: &[("return antialiased…;", "return step(field, 0.0); // TODO")],
        rules: Rules::USUAL,
    },
];
