//! WebGL starts every variable at zero, and shaders rely on it. A desktop driver leaves them
//! undefined, so the zeros are written in.
//!
//! Browsers differ on an `out` parameter. ANGLE makes it `inout` for Direct3D, and starts it at zero
//! elsewhere. It becomes `inout` here, which also gives zero if the caller's variable is new.
//!
//! This reads tokens, which reaches every branch of an `#if` and spares a long shader a parse.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Edit;
use crate::tools::glsl::Version;
use crate::tools::glsl::syntax::{
    Base, Token, TokenKind, Type, closing_bracket, directives, item_length, with_depth,
};

/// The longest array that is given zeros, and the longest text for one zero.
const MOST_ELEMENTS: usize = 256;
const MOST_BYTES: usize = 1 << 14;

/// How far ahead to look for an assignment that makes a zero needless.
const LOOK_AHEAD: usize = 2000;

struct Reader<'a> {
    code: Vec<Token<'a>>,
    /// What a macro or a constant of one token stands for. `None` if it is defined twice.
    aliases: FxHashMap<&'a str, Option<&'a str>>,
    in_macros: FxHashSet<&'a str>,
    /// The functions that are declared before they are defined.
    prototypes: FxHashSet<&'a str>,
    /// The zero of each struct.
    structs: FxHashMap<&'a str, String>,
    has_array_constructors: bool,
}

/// `tokens` has no comments.
pub fn edits(tokens: &[Token], version: Version) -> Vec<Edit> {
    let mut reader = Reader::new(tokens, version);
    let (mut edits, mut index, mut depth) = (Vec::new(), 0, 0);
    let directive_starts: Vec<_> = directives(tokens).map(|line| line.span.start).collect();
    while index < reader.code.len() {
        let before = |steps| reader.text(index.wrapping_sub(steps));
        match (before(2), before(1), reader.text(index)) {
            // Members have no initialisers.
            ("struct" | "uniform" | "in" | "out", name, "{") | (_, name @ "struct", "{") => {
                let length = reader.code[index..].iter().take_while(|t| t.text != "}").count();
                let span = reader.code[index].start..reader.code[index + length - 1].end();
                // Which members an `#if` leaves is not known here.
                let next = directive_starts.partition_point(|start| *start < span.start);
                if directive_starts.get(next).is_none_or(|start| *start > span.end) {
                    let zero = reader.struct_zero(name, index + 1..index + length);
                    reader.structs.extend(zero.map(|zero| (name, zero)));
                }
                index += length;
            }
            (.., "{") => {
                let outs = (depth == 0).then(|| reader.open_outs(index));
                for (out, name, zero) in outs.into_iter().flatten() {
                    let (keyword, body) = (reader.code[out].start, reader.code[index].end());
                    edits.push(match reader.may_keep(out) {
                        true => (keyword..keyword, "in".to_owned()),
                        false => (body..body, format!(" {name} = {zero};")),
                    });
                }
                depth += 1;
            }
            (.., "}") => depth -= 1,
            (_, "" | ";" | "{" | "}", _) | ("for", "(", _) => {
                for (name, end, zero) in reader.declarators(index).unwrap_or_default() {
                    // A macro of several tokens may hold anything, an initialiser too.
                    let is_open = reader.text(end) != "=" && !reader.is_long_macro(name);
                    let is_in_for = before(1) == "(";
                    if let Some(zero) = zero.filter(|_| is_open)
                        && (depth == 0 || is_in_for || !reader.assigns_first(name, end))
                    {
                        let at = reader.code[end - 1].end();
                        edits.push((at..at, format!(" = {zero}")));
                    }
                }
            }
            _ => {}
        }
        index += 1;
    }
    edits
}

impl<'a> Reader<'a> {
    fn new(tokens: &'a [Token<'a>], version: Version) -> Self {
        let code: Vec<_> = tokens.iter().filter(|token| token.is_code()).copied().collect();
        let macros = directives(tokens).filter(|line| line.name == "define");
        let macros = macros.map(|line| (line.word(0), line.word(1), line.arguments.len() == 2));
        let constants =
            code.windows(6).filter(|run| [run[0].text, run[1].text] == ["const", "int"]);
        let constants = constants.map(|run| (run[2].text, run[4].text, run[5].text == ";"));
        let mut aliases = FxHashMap::default();
        for (name, value, is_plain) in macros.chain(constants) {
            aliases.entry(name).and_modify(|old| *old = None).or_insert(is_plain.then_some(value));
        }
        let in_macros = tokens.iter().filter(|t| t.in_directive).map(|token| token.text).collect();
        let has_array_constructors = version.number >= 120;
        let prototype = |statement: &'_ [Token<'a>]| match statement {
            [head @ .., Token { text: ")", .. }, Token { text: ";", .. }] => {
                let has_out = head.iter().any(|token| token.text == "out");
                Some(head.windows(2).find(|pair| has_out && pair[1].text == "(")?[0].text)
            }
            _ => None,
        };
        let statements = code.split_inclusive(|token| matches!(token.text, ";" | "{" | "}"));
        let (prototypes, structs) =
            (statements.filter_map(prototype).collect(), Default::default());
        Self { code, aliases, in_macros, prototypes, structs, has_array_constructors }
    }

    fn text(&self, index: usize) -> &'a str {
        self.code.get(index).map_or("", |token| token.text)
    }

    fn is_long_macro(&self, name: &str) -> bool {
        self.aliases.get(name) == Some(&None) && self.in_macros.contains(name)
    }

    fn resolved(&self, index: usize) -> &'a str {
        self.aliases.get(self.text(index)).copied().flatten().unwrap_or(self.text(index))
    }

    /// If a declaration starts here: for each variable its name, the index after its name and
    /// brackets, and its zero where that can be written.
    fn declarators(&self, start: usize) -> Option<Vec<(&'a str, usize, Option<String>)>> {
        let ty = start + usize::from(matches!(self.text(start), "highp" | "mediump" | "lowp"));
        self.code.get(ty + 1).filter(|name| name.kind == TokenKind::Word)?;
        let (zero, mut all, mut name) = (self.zero(self.resolved(ty))?, Vec::new(), ty + 1);
        let is_inside = |token: &&Token| !matches!(token.text, ";" | "{" | "}" | "for" | "out");
        let statement = &self.code[..name + self.code[name..].iter().take_while(is_inside).count()];
        loop {
            let end = closing_bracket(statement, name + 1).filter(|_| self.text(name + 1) == "[");
            let zero = match end {
                None => Some(zero.clone()),
                Some(_) => self.array_zero(self.text(ty), &zero, name + 2),
            };
            let end = end.unwrap_or(name) + 1;
            if !matches!(self.text(end), "=" | "," | ";" | ")") {
                return Some(all);
            }
            all.push((self.text(name), end, zero));
            name = end + item_length(statement.get(end..)?) + 1;
            if self.text(name - 1) != "," {
                return Some(all);
            }
        }
    }

    fn zero(&self, ty: &str) -> Option<String> {
        let Some(known) = Type::named(ty) else { return self.structs.get(ty).cloned() };
        let number = match known.base()? {
            Base::Bool => "false",
            Base::Int => "0",
            Base::Uint => "0u",
            Base::Float | Base::Double => "0.0",
        };
        Some(if known.size() == Some(1) { number.into() } else { format!("{ty}({number})") })
    }

    fn array_zero(&self, ty: &str, element: &str, length: usize) -> Option<String> {
        let is_known = self.has_array_constructors && self.text(length + 1) == "]";
        let length: usize = self.resolved(length).parse().ok().filter(|_| is_known)?;
        (length <= MOST_ELEMENTS && length * element.len() <= MOST_BYTES)
            .then(|| format!("{ty}[{length}]({})", vec![element; length].join(", ")))
    }

    fn struct_zero(&self, name: &str, members: std::ops::Range<usize>) -> Option<String> {
        let mut zeros = Vec::new();
        for start in members.filter(|&index| matches!(self.text(index - 1), "{" | ";")) {
            for (.., zero) in self.declarators(start)? {
                zeros.push(zero?);
            }
        }
        Some(format!("{name}({})", zeros.join(", "))).filter(|zero| zero.len() <= MOST_BYTES)
    }

    /// The `out` parameters that the function whose body starts at this brace may leave unwritten:
    /// for each the index of its `out`, its name and its zero.
    fn open_outs(&self, brace: usize) -> impl Iterator<Item = (usize, &'a str, String)> {
        let outs = self.head(brace).filter(|&index| self.text(index) == "out");
        outs.filter_map(move |out| {
            let (name, _, zero) = self.declarators(out + 1)?.into_iter().next()?;
            (!self.assigns_first(name, brace + 1)).then_some((out, name, zero?))
        })
    }

    /// The indices before this one, back to the start of its declaration.
    fn head(&self, end: usize) -> impl Iterator<Item = usize> {
        let is_inside = |index: &usize| !matches!(self.text(*index), ";" | "{" | "}");
        (0..end).rev().take_while(is_inside).take(LOOK_AHEAD)
    }

    /// Whether this `out` may become `inout`. A prototype would no longer match, and the colour
    /// that `mainImage` is given may be undefined.
    fn may_keep(&self, out: usize) -> bool {
        let bracket = self.head(out).filter(|&index| self.text(index) == "(").last();
        let function = bracket.map_or("", |index| self.text(index.wrapping_sub(1)));
        function != "mainImage" && !self.prototypes.contains(function)
    }

    /// Whether the next thing that happens to a variable is sure to be an assignment of all of it.
    fn assigns_first(&self, name: &str, from: usize) -> bool {
        let mut ahead = with_depth(&self.code[from..], "({").take(LOOK_AHEAD).zip(from..);
        let next = ahead
            .find(|((token, depth), _)| token.text == name || token.text == "return" || *depth < 0);
        let Some(((token, 0), at)) = next else { return false };
        let mut value = self.code[at + 1..].iter().map(|token| token.text).take(LOOK_AHEAD);
        token.text == name
            && matches!((self.text(at - 1), self.text(at + 1)), (";" | "{" | "}", "="))
            && value.find(|text| [name, ";"].contains(text)) == Some(";")
            && !self.in_macros.contains(name)
    }
}
