//! A storage buffer that is only read can be a uniform block, whose members are guessed like any
//! other uniform.

use super::Shader;
use super::syntax::{Storage, tokens};
use crate::finding::Finding;

/// The length that an array gets if it has none.
const LENGTH: usize = 4;

/// The shader with a uniform block for each storage buffer, and a note, if it has any. The driver
/// refuses the result if the shader writes to one.
pub fn with_uniform_blocks(shader: &Shader) -> Option<(Shader, Finding)> {
    // A buffer that holds the vertices would have to be a whole mesh.
    if !shader.text.contains("buffer") || shader.text.contains("gl_VertexID") {
        return None;
    }
    let (tokens, mut edits) = (tokens(&shader.text), Vec::new());
    for it in &shader.syntax()?.structs {
        let Some(block) = it.block.as_ref().filter(|it| it.storage == Storage::Buffer) else {
            continue;
        };
        edits.push((block.span.clone(), "layout(std140) uniform".to_owned()));
        let inside = tokens.array_windows().filter(|[open, _]| it.span.contains(&open.start));
        let ends = inside.filter(|[open, close]| (open.text, close.text) == ("[", "]"));
        edits.extend(ends.map(|[_, close]| (close.start..close.start, LENGTH.to_string())));
    }
    let note = Finding::note(format!(
        "each storage buffer is filled like a uniform block, and an array of no length has {LENGTH} elements"
    ));
    let note = shader.point(edits.first()?.0.clone(), note);
    Some((shader.edited(edits), note))
}
