//! The `#version` line.

use std::fmt;

use super::token::{Token, directives, tokens};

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
