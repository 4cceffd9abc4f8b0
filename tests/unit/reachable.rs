//! Which functions of a long shader are kept for binding and the lints.

use crate::tools::glsl::{Shader, Stage, reachable};

/// 1,200 lines that nothing calls.
fn library() -> String {
    (0..400).map(|n| format!("float spare{n}(float x) {{\n return x;\n}}\n")).collect()
}

fn kept(files: &[&str]) -> String {
    let shaders: Vec<_> =
        files.iter().map(|text| Shader::new("a.frag", Stage::Fragment, library() + text)).collect();
    reachable(&shaders).remove(0).text
}

#[test]
fn whatever_might_be_called_is_kept() {
    let main = "\nvoid main() { gl_FragColor = vec4(f(1.0)); }";
    for way in [
        "float f(float x) { return spare7(x); }",
        "float g(float x) { return spare7(x); } float f(float x) { return g(x); }",
        "float f(int x) { return 0.0; } float f(float x) { return spare7(x); }",
        "#define f(x) spare7(x)",
        "float k = spare7(0.5); float f(float x) { return k; }",
        "#define NAME f\nfloat NAME(float x) { return spare7(x); }",
        "float f(float x) {\n#if 1\nreturn spare7(x);\n#endif\n}",
        "struct S { float a; } s; highp float f(float x) { return spare7(x); }",
    ] {
        let text = kept(&[&format!("{way}{main}")]);
        assert!(text.ends_with(&format!("{way}{main}")), "{text}");
        assert!(text.contains("float spare7(") && !text.contains("spare8"), "{way}");
    }
}

#[test]
fn nothing_is_cut_where_the_tokens_cannot_tell() {
    for files in [
        &["#define CALL(n) spare ## n(0.5)\nvoid main() { gl_FragColor = vec4(CALL(7)); }"][..],
        &["#define END }\nvoid main() { gl_FragColor = vec4(1.0); END"],
        &["#if 1\nvoid main() {\n#else\nvoid main() {\n#endif\n}"],
        &["void main() {}", "float other() { return 1.0; }"],
    ] {
        assert_eq!(kept(files), library() + files[0]);
    }
}
