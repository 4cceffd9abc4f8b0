//! Reading GLSL and completing it, with no driver.

use std::io;
use std::path::Path;

use crate::finding::Finding;
use crate::tools::glsl::flow::Flow;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{ExprKind, Precision, Scope, StatementKind, Syntax, VariableId};
use crate::tools::glsl::{self, Shader, Source, Stage, limits};

/// Prepares the files that have a stage. The others can be included.
fn prepare(files: &[(&str, &str)]) -> Result<Vec<Shader>, Finding> {
    let source = |&(name, text): &(&str, &str)| {
        let stage = Stage::from_name(Path::new(name))?;
        Some(Source { name: name.into(), stage, text: text.into() })
    };
    let read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.to_string()).ok_or(io::ErrorKind::NotFound.into())
    };
    glsl::prepare(&files.iter().filter_map(source).collect::<Vec<_>>(), &Default::default(), &read)
}

/// The user's file and line for the driver's line that holds `word`.
fn place_of(shader: &Shader, word: &str) -> (String, usize) {
    let line = shader.text.lines().position(|line| line.contains(word)).unwrap() + 1;
    let finding = shader.locate(line, None, Finding::error(""));
    (finding.file.unwrap().replace('\\', "/"), finding.line.unwrap())
}

#[test]
fn a_stage_comes_from_the_name() {
    for name in ["a.vert", "A.VS", "a.vert.glsl", "a_vs.glsl", "a.vert.txt", "a.vp", "vertex.glsl"]
    {
        assert_eq!(Stage::from_name(Path::new(name)), Some(Stage::Vertex), "{name}");
    }
    for name in ["a.glsl", "a.txt", "convert.glsl", "vert", "a.obj"] {
        assert_eq!(Stage::from_name(Path::new(name)), None, "{name}");
    }
    assert_eq!(Stage::from_content("// gl_Position\nvoid main() { discard; }"), Stage::Fragment);
}

#[test]
fn a_complete_shader_passes_byte_for_byte() {
    let text = "// café – 1\r\n#ifdef GL_ES\r\nprecision highp float;\r\n#endif\r\n\
                void main() { gl_FragColor = gl_Color; }";
    let shaders = prepare(&[("a.frag", text)]).unwrap();
    assert_eq!(shaders.len(), 1);
    assert_eq!((shaders[0].text.as_str(), &shaders[0].note), (text, &None));
}

#[test]
fn lines_lead_back_through_includes_and_headers() {
    let main = "// one\n#include \"lib/a.glsl\"\nvoid mainImage(out vec4 c, vec2 p) {\nc = vec4(iTime);\n}";
    let a = "#include \"b.glsl\"\nfloat from_a;\n";
    let files = [("d/s.frag", main), ("d/lib/a.glsl", a), ("d/lib/b.glsl", "\n\nfloat from_b;")];
    let shader = &prepare(&files).unwrap()[0];
    assert_eq!(place_of(shader, "// one"), ("d/s.frag".into(), 1));
    assert_eq!(place_of(shader, "from_a"), ("d/lib/a.glsl".into(), 2));
    assert_eq!(place_of(shader, "from_b"), ("d/lib/b.glsl".into(), 3));
    assert_eq!(place_of(shader, "vec4(iTime)"), ("d/s.frag".into(), 4));
}

#[test]
fn a_line_directive_counts_as_its_version_says() {
    for (version, reported) in [(120, 101), (330, 100)] {
        let shader =
            Shader::new("a", Stage::Fragment, format!("#version {version}\n#line 100\nx\ny"));
        assert_eq!(shader.locate(reported, None, Finding::error("")).line, Some(3));
    }
}

#[test]
fn expressions_have_types_and_spans() {
    let text = "#version 330\n#define TWO 2\nstruct L { vec3 p[TWO]; };\nuniform L L1; uniform mat3x4 m;\n\
                float f(float x); vec2 f(vec2 x) { return x; }\n\
                void main() { m * L1.p[1]; f(vec2(1)).yxx; 1 / TWO; (1 + 2.0) * 3; step(0.5, L1.p[0]); }";
    let syntax = Syntax::parse(text).unwrap();
    let body = syntax.function("main").unwrap().body.as_ref().unwrap();
    let found: Vec<_> = (body.children().iter().flat_map(|s| s.own_expressions()))
        .map(|expr| format!("{}: {}", &text[expr.span.clone()], expr.ty))
        .collect();
    let expected = [
        "m * L1.p[1]: vec4",
        "f(vec2(1)).yxx: vec3",
        "1 / TWO: int",
        "(1 + 2.0) * 3: float",
        "step(0.5, L1.p[0]): vec3",
    ];
    assert_eq!(found, expected);
}

#[test]
fn names_resolve_through_scopes() {
    let text = "uniform sampler2D texture; float a, sample;\n\
                void main(void) { float max = max(a, 1.0); { int a = 1; a; } a; }";
    let syntax = Syntax::parse(text).unwrap();
    let is_global = |id: VariableId| syntax[id].scope == Scope::Global;
    let uses: Vec<_> = syntax.expressions().filter_map(|e| e.variable()).map(is_global).collect();
    assert_eq!(uses, [true, false, true]);
    assert!(syntax.expressions().any(|e| matches!(e.kind, ExprKind::Call { id: None, .. })));
}

#[test]
fn an_es_shader_takes_its_es_branches() {
    let text = "#version 100\n#ifdef GL_ES\nprecision mediump float;\n#endif\nvoid main() {}";
    let syntax = Syntax::parse(text).unwrap();
    assert!(matches!(syntax.declarations[0].kind, StatementKind::Precision(Precision::Medium, _)));
}

#[test]
fn glsl_that_the_parser_alone_would_refuse_is_read() {
    for text in [
        "#version 330\nstruct Fade { float k; };\nfloat f(float x) { float Fade = x; return x / Fade; }",
        "#version 330\n#extension GL_VENDOR_unheard_of : enable\nconst int all_bits = 0xffffffff;",
        "#extension GL_EXT_texture_array : enable\nuniform sampler2DArray layers; float smooth;",
        "#version 400\nsubroutine void Pass();\nsubroutine uniform Pass pass;\nsubroutine(Pass) void a() {}",
    ] {
        assert!(Syntax::parse(text).is_ok(), "{text}");
    }
}

#[test]
fn a_name_is_the_same_words_however_it_is_spelt() {
    for name in ["aTexCoords0", "a_texcoord", "ATEXCOORD", "vertexUV", "in_TextureCoordinate"] {
        assert!(Name::new(name).is("uv"), "{name}");
    }
    assert_eq!(Name::new("modelviewproj").0, ["model", "view", "projection"]);
    assert_eq!(Name::new("cost").0, ["cost"]);
}

#[test]
fn a_missing_version_is_the_oldest_that_serves() {
    for (code, version) in [
        ("float round(float x) { return x; } void main() { round(1.0); }", "#version 110"),
        ("void f(in vec2 a, out vec2 b) {} void main() {}", "#version 110"),
        ("uniform float edge = 0.1; void main() {}", "#version 120"),
        ("uniform mat4 m; void main() { mat3(m); }", "#version 120"),
        ("precision highp float; void main() {}", "#version 130"),
        ("in vec2 uv; out vec4 c; void main() {}", "#version 330"),
        ("in vec2 uv; void main() { gl_FragColor = vec4(1); }", "#version 330 compatibility"),
        ("layout(location = 1) in vec2 uv; void main() {}", "#version 410"),
        ("void main() { texture2DLodEXT(image, uv, 0.0); }", "#version 130"),
    ] {
        let shader = &prepare(&[("a.frag", code)]).unwrap()[0];
        assert_eq!(shader.version().to_string(), version, "{code}");
    }
}

#[test]
fn a_newer_version_than_the_drivers_is_lowered_with_a_note() {
    let shader = Shader::new("a", Stage::Vertex, "#version 460 core\nvoid main() {}");
    assert_eq!(shader.clone().at_most(460).text, shader.text);
    let lowered = shader.at_most(410);
    assert_eq!(lowered.text, "#version 410\nvoid main() {}");
    assert_eq!(place_of(&lowered, "main"), ("a".into(), 2));
    assert!(lowered.note.unwrap().message.contains("460"));
}

#[test]
fn pasted_text_becomes_the_clean_text() {
    let clean = "void main() {\nif (1.0 < 2.0 && true) gl_FragColor = vec4(-1.0 * 0.5);\n}";
    for pasted in [
        clean.replace(' ', "\u{a0}"),
        clean.replace('-', "–").replace('*', "×"),
        clean.replace('&', "&amp;").replace('<', "&lt;"),
        clean.replace('\n', "\r"),
        clean.replace(';', "；\u{200b}"),
        format!("\u{feff}{clean}\0"),
        format!("```glsl\n{clean}\n```"),
    ] {
        assert_eq!(prepare(&[("a.frag", &pasted)]).unwrap()[0].text.trim(), clean);
    }
}

#[test]
fn includes_may_repeat_under_a_guard_but_not_go_round() {
    let main = ("a.frag", "#include \"b.glsl\"\n#include \"./b.glsl\"\nvoid main() {}");
    let once = prepare(&[main, ("b.glsl", "#pragma once\n#include \"b.glsl\"\nfloat b;")]).unwrap();
    assert_eq!(once[0].text.matches("float b;").count(), 1);

    let cycle = prepare(&[main, ("b.glsl", "\n#include \"a.frag\"")]).unwrap_err();
    assert_eq!((cycle.file.as_deref(), cycle.line), (Some("b.glsl"), Some(2)));
    assert!(cycle.message.contains("a.frag → b.glsl → a.frag"), "{cycle}");

    let missing = prepare(&[main]).unwrap_err();
    assert!(missing.line == Some(1) && missing.message.contains("b.glsl"), "{missing}");
}

#[test]
fn past_a_limit_a_shader_is_refused() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    let squaring = format!("#define S(x) x*x\nfloat a = {}1{};", "S(".repeat(40), ")".repeat(40));
    let chain: String = (0..500).map(|n| format!("#define M{n} M{}\n", n + 1)).collect();
    for text in [
        ";".repeat(limits::SIZE + 1),
        "(".repeat(limits::NESTING + 1),
        "#if 1\n".repeat(limits::NESTING + 1),
        doubling + "M40",
        squaring,
        format!("#define J(x) x##x\n#define D(x) J(x)\n{}a{}", "D(".repeat(40), ")".repeat(40)),
        chain + "M0",
    ] {
        let refusal = prepare(&[("a.frag", &text)]).unwrap_err();
        assert!(refusal.message.contains("limit"), "{refusal}");
    }
    // Each file includes the next twice, or once and without end.
    for copies in [1, 2] {
        let read = |path: &Path| {
            let depth = path.to_string_lossy().len();
            let line = format!("#include \"{}\"\n", "x".repeat(depth + 1));
            Ok(if copies == 2 && depth > 30 { " ".repeat(9000) } else { line.repeat(copies) })
        };
        let source = Source {
            name: "x".into(),
            stage: Stage::Fragment,
            text: read(Path::new("x")).unwrap(),
        };
        assert!(
            glsl::prepare(&[source], &Default::default(), &read)
                .unwrap_err()
                .message
                .contains("limit")
        );
    }
}

#[test]
fn macros_expand_as_in_c() {
    // Each expected text is what `gcc -E` gives.
    for (text, expected) in [
        ("#define a a b\n#define b a\na b", "a a a b"),
        ("#define f(x) x g\n#define g(x) f(x)\nf(1)(2)", "1 2 g"),
        (
            "#define c(x, y) x ## y\n#define d(x, y) c(x, y)\n#define n 1\nc(a, n) d(a, n) c(, z)",
            "an a1 z",
        ),
        ("#define f(x, y) y x\nf((a, b), f(c,\nd)) f", "d c ( a , b ) f"),
        ("#define n 2\n#if n * 3 - 1 == 5 && !defined(m)\na\n#elif 1\nb\n#else\nc\n#endif", "a"),
        ("#if 0\n#if 1\na\n#else\nb\n#endif\n#elif defined n\nc\n#else\nd\n#endif", "d"),
        ("#define n 1 // one\nn\n#undef n\nn", "1 n"),
    ] {
        let mut found = Vec::new();
        let tokens = glsl::syntax::tokens(text);
        glsl::depth::check(&tokens, glsl::Version::DEFAULT, |t| found.push(t.text.clone()))
            .unwrap();
        assert_eq!(found.join(" "), expected, "{text}");
    }
}

#[test]
fn a_macro_that_breaks_off_does_not_stall_the_parser() {
    for text in ["#define A(x) x##1", "#define A(x) x##\"\nfloat a;", "#define A(x) x## \\"] {
        assert!(Syntax::parse(text).ok().is_none_or(|syntax| syntax.functions.is_empty()));
    }
}

#[test]
fn calls_that_multiply_or_recurse_do_not_stall_the_flow() {
    let calls: String = (0..60)
        .map(|n| format!("float f{}(float x) {{ return f{n}(x) + f{n}(x); }}\n", n + 1))
        .collect();
    let text = format!(
        "attribute vec4 p; float f0(float x) {{ return f0(x) + f0(x); }}\n{calls}\
         void main() {{ gl_Position = p * f60(1.0); }}"
    );
    let flow = Flow::of(&[Shader::new("a", Stage::Vertex, text)]);
    assert_eq!(&*flow.clip[0].input, "p");
}

#[test]
fn damaged_text_never_panics() {
    let whole = "#version 330\n#extension GL_ARB_gpu_shader5 : enable\n#include \"b.glsl\"\n\
        #define TWICE(x) ((x) + x##1)\n#if defined(A) && 3 / 1 > 2\n#line 7\n#else\n#endif\n\
        struct L { vec3 p[2]; float k; }; uniform L ls[2]; /* é */ uniform mat4 m = mat4(1.0);\n\
        in B { vec3 normal; flat int id; } b; in vec2 uv, uv1; out vec4 c; // ü\n\
        float f(inout float x) { for (int i = 0; i < 0x3; i++) x *= ls[i].k; return x; }\n\
        void mainImage(out vec4 o, vec2 p) { float t = iTime; o = m * vec4(TWICE(uv), f(t), b.normal.x); }";
    let pieces = [
        "#",
        "##",
        "(",
        ")",
        "{",
        "}",
        "[",
        "\\\n",
        "\n",
        "\r",
        "/*",
        "é",
        "\u{a0}",
        "\"",
        ".",
        "0",
        "-",
        "%",
        "<<",
        "99999999999",
        "#define ",
        "#if ",
        "#line ",
        "#include ",
        "defined",
        ",",
        ";",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..400 {
        let mut text = whole.to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.ceil_char_boundary(start + random.usize(..6));
            text.replace_range(
                start..end,
                if random.bool() { pieces[random.usize(..pieces.len())] } else { "" },
            );
        }
        let name = if random.bool() { "a.frag" } else { "a.vert" };
        let Ok(shaders) = prepare(&[(name, &text), ("b.glsl", "float from_b;")]) else { continue };
        Flow::of(&shaders);
        for shader in &shaders {
            for expr in shader.syntax().into_iter().flat_map(Syntax::expressions) {
                assert!(shader.text.get(expr.span.clone()).is_some(), "{text}");
            }
            let finding =
                shader.locate(random.usize(..20), Some(random.usize(..99)), Finding::error("e"));
            assert!(finding.render(false).contains("error"));
        }
    }
}

#[test]
fn a_watch_may_have_colons_in_its_file_and_its_expression() {
    let watch: glsl::watch::Watch = r"C:\my shaders\a.frag:12:a ? 1:2:3".parse().unwrap();
    assert_eq!(
        (&*watch.file, watch.line, &*watch.expression),
        (r"C:\my shaders\a.frag", 12, "a ? 1:2:3")
    );
}

#[test]
fn an_expression_has_its_span_and_its_type() {
    let text = "uniform vec3 n; void main() { gl_FragColor = vec4(dot(n, n)); }";
    let syntax = Syntax::parse(text).unwrap();
    let dot = syntax.expressions().find(|e| e.builtin_call("dot").is_some()).unwrap();
    assert_eq!((&text[dot.span.clone()], &dot.ty), ("dot(n, n)", &glsl::syntax::Type::FLOAT));
}

/// Mesa refuses these, so the lints are called directly.
#[test]
fn what_only_nvidia_accepts() {
    use crate::tools::glsl::{Shader, Stage, lint};
    for (code, words) in [
        ("float f() { return 2f; }", "write `2.0`"),
        ("float f(float x, vec2 y = vec2(1)) { return x; }", "default arguments"),
        ("uniform float input;", "`input` is a reserved word"),
        ("#define BEGIN {\nvoid f() BEGIN for (int i = 0; i < 2; i++); }", ""),
        ("layout(location = 0) out vec4 c; // float input = 2f\nint n = 0x2f;", ""),
        ("#if 0\nfloat half = 2f;\n#endif", ""),
    ] {
        let text = format!("#version 330\n{code}\nvoid main() {{}}\n");
        let found = lint::program(&[Shader::new("a.frag", Stage::Fragment, text)], &[]);
        let said: String = found.iter().map(ToString::to_string).collect();
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{code}\n{said}");
    }
}
