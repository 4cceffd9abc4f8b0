//! From an upgraded shader back to the text that it was made from, which is the one that its
//! author knows.

use std::borrow::Cow;

use super::Shader;
use crate::tools::glsl::syntax::{Span, Token, TokenKind, tokens};

impl Shader {
    /// The shader before its upgrade, or itself if it has had none.
    pub fn original(&self) -> &Self {
        self.original.as_deref().unwrap_or(self)
    }

    /// The program before its upgrade, without the stages that the upgrade wrote.
    pub fn originals(shaders: &[Self]) -> Cow<'_, [Self]> {
        let originals: Vec<_> = shaders.iter().filter_map(|it| it.original.as_deref()).collect();
        match originals.is_empty() {
            true => shaders.into(),
            false => originals.into_iter().cloned().collect(),
        }
    }

    /// The bytes of the original that these came from, and a message about them in its words.
    pub(in crate::tools::glsl) fn in_original(
        &self,
        span: &Span,
        message: &str,
    ) -> Option<(Span, String)> {
        let (original, origin) = (self.original.as_deref()?, self.origin(span.start)?);
        let old_line = original.line_span(&origin.file, origin.line)?;
        let new_line = self.lines().spans[self.line_of(span.start)].clone();
        let new = tokens(&self.text[new_line.clone()]);
        let old = tokens(&original.text[old_line.clone()]);
        // An upgrade changes words, and seldom their number. Where it does, the ends still match.
        let is_alike = |(a, b): &(&Token, &Token)| {
            a.text == b.text || (a.kind, b.kind) == (TokenKind::Word, TokenKind::Word)
        };
        let ends = new.iter().rev().zip(old.iter().rev()).take_while(is_alike);
        let pairs: Vec<_> = new.iter().zip(&old).take_while(is_alike).chain(ends).collect();

        let start = pairs.iter().find(|(new, _)| new_line.start + new.start == span.start);
        let end = pairs.iter().rfind(|(new, _)| new_line.start + new.end() == span.end);
        let start = old_line.start + start.map_or(old.first()?.start, |(_, old)| old.start);
        let end = old_line.start + end.map_or(old.last()?.end(), |(_, old)| old.end());

        // `in` and `texture` are also English, so they count only where they are quoted.
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (mut translated, mut is_quoted) = (String::new(), false);
        for piece in message.split_inclusive(|c| !is_word(c)) {
            let word = piece.trim_end_matches(|c| !is_word(c));
            let pair = pairs.iter().find(|(new, _)| new.text == word);
            let pair = pair.filter(|_| is_quoted || word.contains('_'));
            translated.extend([pair.map_or(word, |(_, old)| old.text), &piece[word.len()..]]);
            is_quoted = piece.ends_with(['`', '\'', '"']);
        }
        Some((start..end, translated))
    }
}
