//! Reading GLSL and completing it, with no driver.

use std::io;
use std::path::Path;

use glprimer::finding::Finding;
use glprimer::glsl::syntax::{ExprKind, Precision, Scope, StatementKind, Syntax, VariableId};
use glprimer::glsl::{self, Shader, Source, Stage};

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
    glsl::prepare(&files.iter().filter_map(source).collect::<Vec<_>>(), &read)
}

/// The user's file and line for the driver's line that holds `word`.
fn place_of(shader: &Shader, word: &str) -> (String, usize) {
    let line = shader.text.lines().position(|line| line.contains(word)).unwrap() + 1;
    let finding = shader.locate(line, None, Finding::error(""));
    (finding.file.unwrap(), finding.line.unwrap())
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
