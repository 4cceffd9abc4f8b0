//! The `#version` line.

use std::fmt;

use super::Shader;
use super::syntax::{Token, directives, tokens};
use crate::finding::Finding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: u16,
    pub es: bool,
    /// Whether the line says `compatibility`.
    pub compatibility: bool,
}

impl Version {
    /// What a desktop driver takes a shader with no version line to be.
    pub const DEFAULT: Self = Self::desktop(110);

    pub const fn desktop(number: u16) -> Self {
        Self { number, es: false, compatibility: false }
    }

    /// The version that a text states, if it states one.
    pub fn of(text: &str) -> Option<Self> {
        // Only the text up to the word's last use has to be read.
        let word = memchr::memmem::rfind(text.as_bytes(), b"version")?;
        let end = text[word..].find('\n').map_or(text.len(), |length| word + length);
        Self::in_tokens(&tokens(&text[..end]))
    }

    pub fn in_tokens(tokens: &[Token]) -> Option<Self> {
        let line = directives(tokens).find(|directive| directive.name == "version")?;
        let number = line.word(0).parse().unwrap_or(110);
        let profile = line.word(1);
        let es = number == 100 || profile == "es";
        Some(Self { number, es, compatibility: profile == "compatibility" })
    }

    /// Whether stages meet through `in` and `out`, as against `attribute` and `varying`.
    pub fn has_in_out(self) -> bool {
        self.number >= 130
    }
}

impl Shader {
    /// For a desktop driver whose GLSL stops at `newest`. Tutorials ask for 4.60 and use little of
    /// it, so a newer shader is given that version, and the driver objects to what it really lacks.
    pub fn at_most(self, newest: u16) -> Self {
        if self.version().number <= newest {
            return self;
        }
        let tokens = tokens(&self.text);
        let line = directives(&tokens).find(|directive| directive.name == "version");
        let stated = Version::in_tokens(&tokens)
            .filter(|v| !v.es && (330..v.number).contains(&newest) && v.number <= 460);
        let (Some(line), Some(stated)) = (line, stated) else { return self };
        let version = Version { number: newest, ..stated };
        let change = format!("changed {stated} to {newest}, the newest that this driver has");
        let message =
            self.note.as_ref().map_or(change.clone(), |note| format!("{}; {change}", note.message));
        let mut header = version.to_string();
        // Before 4.60 these three are an extension's.
        let used = ["gl_DrawID", "gl_BaseVertex", "gl_BaseInstance"].into_iter();
        for name in used.filter(|name| tokens.iter().any(|token| token.text == *name)) {
            header += &format!(
                "\n#extension GL_ARB_shader_draw_parameters : enable\n#define {name} {name}ARB"
            );
        }
        let mut shader = self.edited([(line.span, header)]);
        shader.note = Some(Finding::note(message).in_file(&self.name));
        shader
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let profile = match self {
            Self { es: true, number: 101.., .. } => " es",
            Self { compatibility: true, .. } => " compatibility",
            _ => "",
        };
        write!(f, "#version {}{profile}", self.number)
    }
}
