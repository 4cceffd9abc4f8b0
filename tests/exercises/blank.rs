//! The exercises that start from an empty `main`. Each is solved here from the words of its task,
//! by another method than its solution's.

use super::*;

/// An exercise, a right body for `main`, and near misses: a piece of that, and what to put there.
type Case = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const CASES: &[Case] = &[
    (
        "00b_corner",
        "gl_Position = vec4((position.x + 1.0) / 2.0, (position.y + 1.0) / 2.0, 0.0, 1.0);
        vertex_color = color;",
        &[("y + 1.0", "y + 0.9"), ("= color", "= color.bgr")],
    ),
    (
        "00d_shear",
        "vec4 p = vec4(position, 0.0, 1.0); p = model * p; p.x += p.y / 2.0; gl_Position = p;",
        &[
            ("p = model * p; p.x += p.y / 2.0;", "p.x += p.y / 2.0; p = model * p;"),
            ("p.x += p.y", "p.y += p.x"),
        ],
    ),
    (
        "00g_crop",
        "frag = texture(image, vec2(uv.x / 2.0, 1.0 - (1.0 - uv.y) / 2.0));",
        &[("1.0 - (1.0 - uv.y)", "uv.y"), ("uv.x / 2.0", "uv.x * 2.0")],
    ),
    (
        "03_tiles",
        "float side = resolution.y / 6.0;
        vec2 pair = fract(gl_FragCoord.xy / (2.0 * side));
        bool is_sky = (pair.x < 0.5) == (pair.y < 0.5);
        if (length(gl_FragCoord.xy - resolution / 2.0) < 2.5 * side) is_sky = !is_sky;
        gl_FragColor = vec4(is_sky ? sky : sun.color, 1.0);",
        &[("2.5 * side", "2.45 * side"), ("/ (2.0 * side)", "/ resolution * vec2(5.0, 3.0)")],
    ),
    (
        "06_negative",
        "vec4 c = texture2D(texture, gl_TexCoord[0].xy * vec2(-1.0, 1.0) + vec2(1.0, 0.0));
        gl_FragColor = vec4(gl_Color.rgb - gl_Color.rgb * c.rgb, c.a);",
        &[("gl_Color.rgb - ", "1.0 - "), ("c.a)", "1.0 - c.a)")],
    ),
    (
        "09_warm_cool",
        "vec3 l = light_eye - position_eye;
        float c = dot(l, normal_eye) / length(l) / length(normal_eye);
        gl_FragColor = vec4((paint + cool + c * (paint - cool)) / 2.0, 1.0);",
        &[(" / length(normal_eye)", ""), (" - position_eye", "")],
    ),
    (
        "11_topographic",
        "gl_FragColor = texture2D(textureSampler, vUV);
        if (fract(vPosition.y / 0.3) * 0.3 <= 0.08) gl_FragColor.rgb /= 2.0;",
        &[("vPosition.y", "abs(vPosition.y)"), ("0.08", "0.07")],
    ),
    (
        "17_slopes",
        "vec3 n = normal_world / length(normal_world);
        vec3 c = degrees(atan(length(n.xz), n.y)) > 30.0 ? rock : grass;
        gl_FragColor = vec4(0.4 * c + 0.6 * c * clamp(dot(to_sun_world, n), 0.0, 1.0), 1.0);",
        &[("30.0", "31.0"), ("n), 0.0", "n), -1.0")],
    ),
    (
        "18_stretch",
        "float h = blend + 1.0, w = 1.0 / sqrt(h);
        gl_Position = gl_ProjectionMatrix * gl_ModelViewMatrix * (gl_Vertex * vec4(w, h, w, 1.0));
        normal_eye = gl_NormalMatrix * (gl_Normal * vec3(h, w, h));
        paint = first_color;",
        &[("vec3(h, w, h)", "vec3(w, h, w)"), ("vec3(h, w, h)", "1.0"), ("sqrt(h)", "h")],
    ),
    (
        "22_pixelate",
        "vec2 at = uv - mod(uv, 0.0625) + 0.03125;
        frag = textureGrad(tex, at, vec2(0.0), vec2(0.0)) * tint;",
        &[(" + 0.03125", ""), ("vec2(0.0), vec2(0.0)", "dFdx(at), dFdy(at)")],
    ),
    (
        "25_torch",
        "float d = length(view_dir), facing = dot(normalize(world_normal), view_dir / d);
        frag = vec4(clamp(facing, 0.0, 1.0) * pow(5.0 / d, 2.0) * body_color, 1.0);",
        &[("d, 2.0", "d, 1.0"), ("5.0 / d", "5.0 / 3.6")],
    ),
    (
        "27_wide_blur",
        "frag = vec4(0.0);
        for (int i = 0; i < 49; i++)
            frag += texture(scene, uv + vec2(i % 7 - 3, i / 7 - 3) / vec2(textureSize(scene, 0)));
        frag /= 49.0;",
        &[("i % 7 - 3", "i % 7 - 2"), ("/= 49.0", "/= 48.0")],
    ),
    (
        "31_voronoi",
        "float least = 9.0;
        for (int x = -1; x <= cells; x++) for (int y = -1; y <= cells; y++)
            least = min(least, length(uv - (vec2(x, y) + point_within(ivec2(x, y))) / cells));
        frag = vec4(vec3(least * cells), 1.0);",
        &[("x = -1", "x = 0"), ("least * cells", "least * 4.0")],
    ),
];

/// Puts each body in the place of its starter's, and names the exercises that pass.
fn attempt_bodies(bodies: impl Iterator<Item = (&'static str, String)>) -> Vec<String> {
    let bodies: Vec<_> = bodies.collect();
    let edits = bodies.iter().map(|(name, body)| {
        let after = named(name).starter.split_once("void main() {\n").unwrap().1;
        let main = after.split_once("\n}").unwrap().0;
        assert!(main.lines().all(|line| line.ends_with("// TODO")), "{name}");
        (*name, main, body.as_str())
    });
    attempt(&edits.collect::<Vec<_>>())
}

#[test]
fn each_can_be_solved_by_another_method() {
    let own = EXERCISES.iter().filter(|exercise| exercise.solution.contains("solutions/"));
    assert_eq!(
        attempt_bodies(CASES.iter().map(|&(name, body, _)| (name, body.to_owned()))),
        own.map(|exercise| &*exercise.name).collect::<Vec<_>>()
    );
}

#[test]
fn their_near_misses_fail() {
    for nth in 0..3 {
        let misses = CASES.iter().filter_map(|&(name, body, misses)| {
            misses.get(nth).map(|(old, new)| (name, body.replace(old, new)))
        });
        assert_eq!(attempt_bodies(misses), [""; 0], "miss {nth}");
    }
}
