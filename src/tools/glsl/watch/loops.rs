//! A rewrite that finds a loop which does not end.

use super::experiments::Mark;
use super::rewrite::Rewrite;
use crate::tools::glsl::syntax::StatementKind;
use crate::tools::glsl::{Shader, Stage};

/// llvmpipe leaves every loop after 65,535 turns in all, and then draws as if nothing were wrong.
pub const MOST_TURNS: u32 = 60_000;

/// Each pixel at which one stage makes more turns than that names the loop that it was in.
pub fn endless(shaders: &[Shader], stage: Stage) -> (Vec<Shader>, Vec<Mark>) {
    let (mut rewrite, mut marks) = (Rewrite::new(shaders), Vec::new());
    for (index, shader) in shaders.iter().enumerate().filter(|(_, it)| it.stage == stage) {
        for statement in shader.syntax().into_iter().flat_map(|syntax| syntax.statements()) {
            let StatementKind::Loop { body, .. } = &statement.kind else { continue };
            // Until a value has been seen, its place is free to count in.
            let count = format!(
                "{{ if (glprimer_done) break; glprimer_value.w += 1.0; \
                if (glprimer_value.w > {MOST_TURNS}.0) {{ glprimer_see(vec4({}.25)); glprimer_done = true; }} ",
                marks.len()
            );
            let (start, end) = (body.span.start, body.span.end);
            rewrite.edits[index].extend([(start..start, count), (end..end, " }".into())]);
            marks.push(Mark { shader: index, span: statement.span.clone(), name: String::new() });
        }
    }
    let rewritten = match stage {
        Stage::Vertex => rewrite.showing_vertex_value([0.0; 3], "", ""),
        _ => rewrite.showing_fragment_value([0.0; 3]),
    };
    (rewritten, marks)
}
