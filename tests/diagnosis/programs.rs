//! What takes two shaders to go wrong.

use super::*;

const VERTEX: &str = "IN vec3 position;\nIN vec3 normal;\nuniform mat4 model, view, projection;\n";
const PLACE: &str = "gl_Position = projection * view * model * vec4(position, 1.0);";

/// What is found in each dialect. Each stage is its globals, a `|`, and the body of its `main`.
fn check(vertex: &str, fragment: &str) -> Vec<Vec<Finding>> {
    let (globals, body) = vertex.split_once(" | ").unwrap();
    let vertex =
        format!("{VERTEX}{globals}\nvoid main() {{\n    {body}\n}}\n").replace("PLACE", PLACE);
    let in_dialect = |dialect: &Dialect| {
        let [input, output] =
            if dialect.words == CLASSIC { ["attribute ", "varying "] } else { ["in ", "out "] };
        let version = dialect.head.lines().next().unwrap();
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.vert",
            format!("{version}\n{}", vertex.replace("IN ", input).replace("OUT ", output)),
        );
        sandbox.write("a.frag", dialect.shader(fragment));
        findings(&sandbox, "a.vert a.frag").into_iter().filter(is_about_text).collect()
    };
    DIALECTS[..5].iter().map(in_dialect).collect()
}

#[track_caller]
fn expect_one(
    vertex: &str,
    fragment: &str,
    (file, under): (&str, &str),
    words: &str,
) -> Vec<Level> {
    let only = |found: Vec<Finding>| {
        let [one] = &found[..] else { panic!("{found:#?}") };
        assert_eq!((one.file.as_deref(), caret(one)), (Some(file), under), "{one}");
        assert!(one.message.contains(words), "{one}");
        one.level
    };
    check(vertex, fragment).into_iter().map(only).collect()
}

#[test]
fn a_varying_that_the_stages_spell_differently_is_an_error() {
    let levels = expect_one(
        "OUT vec3 vColor; | vColor = normal; PLACE",
        "IN vec3 v_colour; | OUT = vec4(v_colour, 1.0);",
        ("a.frag", "v_colour"),
        "`vColor`",
    );
    assert_eq!(levels, [Level::Error; 5]);
}

#[test]
fn a_varying_that_is_missing_or_of_another_type_is_pointed_at() {
    let reads = "IN vec3 tint; | OUT = vec4(tint, 1.0);";
    expect_one(" | PLACE", reads, ("a.frag", "tint"), "vec3 tint;`");
    expect_one("OUT vec4 tint; | tint = vec4(1.0); PLACE", reads, ("a.frag", "vec3"), "as a vec4");
    expect_one("OUT vec3 tint; | PLACE", reads, ("a.frag", "tint"), "it a value");
}

#[test]
fn a_varying_that_is_never_read_need_not_be_written() {
    assert!(check(" | PLACE", "IN vec3 spare; | OUT = vec4(1.0);").concat().is_empty());
}

#[test]
fn a_position_that_is_never_written() {
    expect_one(
        " | vec4 clip = model * vec4(position, 1.0); // gl_Position",
        "OUT = vec4(1.0);",
        ("a.vert", "main"),
        "`gl_Position = clip;`",
    );
}

#[test]
fn a_position_that_only_an_uncalled_function_writes() {
    expect_one(
        "void place() { PLACE } | ",
        "OUT = vec4(1.0);",
        ("a.vert", "main"),
        "never written",
    );
}

#[test]
fn a_function_with_no_body() {
    expect_one(
        " | PLACE",
        "float glow(float x); | OUT = vec4(glow(1.0));",
        ("a.frag", "glow"),
        "no body",
    );
}

#[test]
fn a_normal_is_known_by_what_the_vertex_shader_puts_in_it() {
    let reads = "IN vec3 N; | OUT = vec4(dot(N, vec3(0.0, 0.6, 0.8)));";
    expect_one(
        "OUT vec3 N; | N = normalize((model * vec4(normal, 0.0)).xyz); PLACE",
        reads,
        ("a.frag", "N"),
        "normalize",
    );
    let level = "OUT vec3 up_normal; | up_normal = vec3(0.0, 1.0, 0.0); PLACE";
    assert!(
        check(level, &reads.replace("N;", "up_normal;").replace("(N,", "(up_normal,"))
            .concat()
            .is_empty()
    );
}

#[test]
fn a_dot_product_across_two_spaces() {
    let vertex = |normal: &str, position: &str| {
        format!(
            "OUT vec3 n; OUT vec3 p; | n = ({normal} * vec4(normal, 0.0)).xyz; p = vec3({position} * vec4(position, 1.0)); PLACE"
        )
    };
    let fragment = "IN vec3 n; IN vec3 p; uniform vec3 lamp; | vec3 l = normalize(lamp - p); OUT = vec4(dot(normalize(n), l));";
    let place = ("a.frag", "dot(normalize(n), l)");
    expect_one(
        &vertex("view * model", "model"),
        fragment,
        place,
        "`normalize(n)` is in eye space, and `l` is in world space",
    );
    expect_one(&vertex("model", "view * model"), fragment, place, "`mat3(view)`");
    let named = "IN vec3 n; uniform vec3 light_dir_world; | vec3 l = light_dir_world; OUT = vec4(dot(normalize(n), l));";
    expect_one(&vertex("view * model", "model"), named, place, "two spaces");
    for space in ["model", "view * model"] {
        assert!(check(&vertex(space, space), fragment).concat().is_empty());
    }
}

#[test]
fn a_comment_that_hides_the_next_line_is_reported() {
    let sandbox = Sandbox::new();
    let lines_warned_of = |text: &[u8]| -> Vec<_> {
        let found = findings(sandbox.write("a.frag", text), "a.frag").into_iter();
        let found = found.filter(|finding| finding.message.contains("backslash"));
        found
            .map(|finding| format!("{}:{}", finding.file.unwrap(), finding.line.unwrap()))
            .collect()
    };
    let main = "void main() { gl_FragColor = vec4(k); }";
    sandbox.write("lib.glsl", "\n// C:\\\nfloat k = 1.0;").write("empty.glsl", "// C:\\");
    for (text, expected) in [
        ("// a \\\nfloat unused;\nfloat k = 1.0;", &["a.frag:1"][..]),
        ("// a \\\r\nfloat k = 1.0;\r", &["a.frag:1"]),
        ("// a \\\n// b \\\nfloat k = 1.0;", &["a.frag:2"]),
        ("#include \"lib.glsl\"", &["lib.glsl:2"]),
        ("#include \"empty.glsl\" // a \\\nfloat k = 1.0;", &["a.frag:1"]),
        ("#include \"empty.glsl\"\nfloat k = 1.0;", &[]),
        ("// a \\\n\n// b \\\n  // c \\\n /* d */\n// e \\ \nfloat k = 1.0;", &[]),
    ] {
        assert_eq!(lines_warned_of(format!("{text}\n{main}").as_bytes()), expected, "{text}");
    }
    // In Shift-JIS these two bytes are one character.
    let text = [b"float k = 1.0; // \x94\x5c\nfloat unused;\n", main.as_bytes()].concat();
    assert_eq!(lines_warned_of(&text), ["a.frag:1"]);
    sandbox.run("check a.frag").expect(0, &["Shift-JIS"]);
}

#[test]
#[rustfmt::skip]
fn an_upgraded_shader_is_quoted_as_it_was_written() {
    let cases = [
        ("gl_FragColor = gl_Color.rgb;", "gl_Color.rgb", "`gl_FragColor` needs a vec4"),
        ("gl_FragColor = texture2D(image, gl_TexCoord[0]);", "gl_TexCoord[0]", "`gl_TexCoord[0].st`"),
        ("float texture = 1.0; gl_FragColor = texture;", "texture", "`vec4(texture)`"),
        ("gl_FragColor = vec4(gl_Normal, 1.0);", "gl_Normal", "only a vertex shader"),
        ("gl_FragColor = vec4(smoothstep(0.5, 0.2, gl_Color.r));", "smoothstep(0.5, 0.2, gl_Color.r)", "0.5, gl_Color.r)"),
        ("gl_FragColor = texture(image, uv);", "texture", "write `texture2D`"),
        ("gl_FragColor = gl_Color * round(uv.x);", "round", "only because the shader was upgraded"),
        ("if (uv.x > 0.5) gl_FragColor = gl_Color;", "gl_FragColor", "without writing `gl_FragColor`"),
        ("gl_FragColor = vec4(sqrt(-gl_TexCoord[0].s));", "vec4(sqrt(-gl_TexCoord[0].s))", "`gl_FragColor` is the first"),
    ];
    for (body, under, words) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("a.frag", DIALECTS[1].shader(body));
        let found = findings(&sandbox, "a.frag --profile core");
        let said = show("", &found);
        assert!(found.iter().any(|it| caret(it) == under) && said.contains(words), "{said}");
        assert!(said.contains(body) && !said.contains("ff_") && !said.contains("texture_"), "{said}");
    }
}

#[test]
fn an_upgrade_does_not_hide_a_wrong_version_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", "#version 3.3\nvoid main() { gl_FragColor = vec4(1.0); }\n");
    sandbox.run("check a.frag --profile core").expect(1, &["a.frag:1", "no such version"]);
}
