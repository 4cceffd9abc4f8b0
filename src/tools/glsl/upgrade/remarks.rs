//! Comments by which a ported file tells `view` what its code no longer can.

use crate::tools::glsl::Shader;

const LEAD: &str = "// glprimer: ";

/// Heads a stage that the driver's fixed function used to do.
pub const FIXED: &str = "// glprimer: stands in for the fixed-function stage.";
/// Heads a stage that was written for a program which lacked it.
pub const SUPPLIED: &str = "// glprimer: written to match the other stage.";

/// Ends a line that gives a value to a varying which had none.
pub(super) const UNDEFINED: &str = "// Was undefined until written.";

/// The lines of a text that are remarks.
pub fn all(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(LEAD))
}

pub(super) fn was_a(sampler: &str, ty: &str) -> String {
    format!("{LEAD}{sampler} was a {ty}.")
}

/// The type that a sampler had before it was made a 2D one.
pub fn former_type<'a>(shaders: &'a [Shader], sampler: &str) -> Option<&'a str> {
    let lead = format!("{LEAD}{sampler} was a ");
    let mut remarks = shaders.iter().flat_map(|shader| all(&shader.text));
    remarks.find_map(|remark| remark.strip_prefix(&lead)?.strip_suffix('.'))
}
