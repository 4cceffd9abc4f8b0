//! The text as a flat list of tokens. Any text has one, whether or not it parses.

use rustc_hash::FxHashSet;

pub type Span = std::ops::Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// An operator, a bracket, or a character that GLSL does not have.
    Symbol,
    Comment,
    /// The head of a preprocessor line, such as `#define`.
    Directive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    /// Whether it is on a preprocessor line.
    pub in_directive: bool,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// Neither a comment nor part of a preprocessor line.
    pub fn is_code(&self) -> bool {
        !self.in_directive && self.kind != TokenKind::Comment
    }

    /// `define`, for the token `#define`.
    pub fn directive_name(&self) -> Option<&'a str> {
        (self.kind == TokenKind::Directive).then(|| self.text[1..].trim_start())
    }
}

impl AsRef<str> for Token<'_> {
    fn as_ref(&self) -> &str {
        self.text
    }
}

const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

/// Every token of `text`. Only white space and line continuations are left out.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let skip = |from: usize, keep: fn(u8) -> bool| {
        from + bytes[from..].iter().take_while(|&&byte| keep(byte)).count()
    };
    let mut tokens = Vec::with_capacity(text.len() / 2);
    let (mut start, mut line_is_new, mut in_directive) = (0, true, false);
    while start < bytes.len() {
        let (kind, end) = match &bytes[start..] {
            [b'\n', ..] => {
                (start, line_is_new, in_directive) = (start + 1, true, false);
                continue;
            }
            [b' ' | b'\t' | b'\r' | 0x0b | 0x0c, ..] => {
                start += 1;
                continue;
            }
            [b'\\', b'\n', ..] | [b'\\', b'\r', b'\n', ..] => {
                start = skip(start, |byte| byte != b'\n') + 1;
                continue;
            }
            [b'/', b'/', rest @ ..] => (TokenKind::Comment, start + 2 + line_length(rest)),
            [b'/', b'*', rest @ ..] => {
                let length = memchr::memmem::find(rest, b"*/").map_or(rest.len(), |at| at + 2);
                (TokenKind::Comment, start + 2 + length)
            }
            [b'#', ..] if line_is_new => {
                in_directive = true;
                let name = skip(start + 1, |byte| byte == b' ' || byte == b'\t');
                (TokenKind::Directive, skip(name, is_word_byte))
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                (TokenKind::Number, start + number_length(&bytes[start..]))
            }
            [first, ..] if is_word_byte(*first) => (TokenKind::Word, skip(start, is_word_byte)),
            [b'(' | b')' | b',' | b';' | b'.' | b'{' | b'}', ..] => (TokenKind::Symbol, start + 1),
            [b'!'..=b'~', b' ', ..] => (TokenKind::Symbol, start + 1),
            _ => {
                let operator = OPERATORS.iter().find(|op| text[start..].starts_with(**op));
                let length = operator.map_or(1, |operator| operator.len());
                (TokenKind::Symbol, text.ceil_char_boundary(start + length))
            }
        };
        line_is_new &= kind == TokenKind::Comment;
        tokens.push(Token { kind, text: &text[start..end], start, in_directive });
        start = end;
    }
    tokens
}

/// A backslash at the end of a line joins the next one to it. GLSL says so from 4.20 and ES 3.00,
/// and Mesa does it in every version.
fn line_length(bytes: &[u8]) -> usize {
    let is_joined =
        |at: usize| matches!(bytes[..=at], [.., b'\\', b'\n' | b'\r'] | [.., b'\\', b'\r', b'\n']);
    memchr::memchr2_iter(b'\n', b'\r', bytes).find(|&at| !is_joined(at)).unwrap_or(bytes.len())
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn number_length(bytes: &[u8]) -> usize {
    let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let continues = |pair: &&[u8]| match pair {
        [b'e' | b'E', b'+' | b'-'] => !hexadecimal,
        _ => is_word_byte(pair[1]) || pair[1] == b'.',
    };
    let length = 1 + bytes.windows(2).take_while(continues).count();
    // A second point begins a swizzle, as in `1.0.xx`.
    memchr::memchr_iter(b'.', &bytes[..length]).nth(1).unwrap_or(length)
}

/// The bits of an integer literal. What does not fit in 64 is dropped.
pub fn integer(literal: &str) -> Option<u64> {
    let (digits, radix) = match literal.trim_end_matches(['u', 'U', 'l', 'L']).as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', digits @ ..] => (digits, 8),
        digits @ [_, ..] => (digits, 10),
        [] => return None,
    };
    digits.iter().try_fold(0u64, |value, &digit| {
        let digit = char::from(digit).to_digit(radix)?;
        Some(value.wrapping_mul(radix.into()).wrapping_add(digit.into()))
    })
}

/// How tightly an operator between two operands binds, from 2 for `=` to 14 for `*`.
pub fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "^=" | "|=" => 2,
        "?" => 3,
        "||" => 4,
        "^^" => 5,
        "&&" => 6,
        "|" => 7,
        "^" => 8,
        "&" => 9,
        "==" | "!=" => 10,
        "<" | ">" | "<=" | ">=" => 11,
        "<<" | ">>" => 12,
        "+" | "-" => 13,
        "*" | "/" | "%" => 14,
        _ => return None,
    })
}

/// Every name and keyword of `text` outside its comments.
pub fn words(text: &str) -> FxHashSet<&str> {
    let tokens = tokens(text).into_iter();
    tokens.filter(|token| token.kind == TokenKind::Word).map(|token| token.text).collect()
}

/// Each token with the depth of brackets just after it. Only the `kinds` count, such as `"(["`.
/// A bracket that closes nothing makes the depth negative.
pub fn with_depth<T: AsRef<str>>(
    tokens: impl IntoIterator<Item = T>,
    kinds: &str,
) -> impl Iterator<Item = (T, i32)> {
    count_brackets(tokens, kinds, i32::MIN)
}

/// Like [`with_depth`] for all kinds of brackets, but one that closes nothing is ignored.
pub fn with_clamped_depth<T: AsRef<str>>(
    tokens: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (T, i32)> {
    count_brackets(tokens, "([{", 0)
}

fn count_brackets<T: AsRef<str>>(
    tokens: impl IntoIterator<Item = T>,
    kinds: &str,
    lowest: i32,
) -> impl Iterator<Item = (T, i32)> {
    let [round, square, curly] = ['(', '[', '{'].map(|kind| i32::from(kinds.contains(kind)));
    let mut depth = 0;
    tokens.into_iter().map(move |token| {
        match token.as_ref().as_bytes() {
            b"(" => depth += round,
            b"[" => depth += square,
            b"{" => depth += curly,
            b")" if depth > lowest => depth -= round,
            b"]" if depth > lowest => depth -= square,
            b"}" if depth > lowest => depth -= curly,
            _ => {}
        }
        (token, depth)
    })
}

/// The index of the bracket that closes the `(` or `[` at `open`.
pub fn closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    tokens.get(open).filter(|token| matches!(token.text, "(" | "["))?;
    Some(open + with_depth(&tokens[open..], "([").position(|(_, depth)| depth == 0)?)
}

/// How many of these tokens make one argument or declarator: all before its `,`, `;` or `)`.
pub fn item_length(tokens: &[impl AsRef<str>]) -> usize {
    let end = with_depth(tokens, "(")
        .position(|(token, depth)| depth < 0 || depth == 0 && matches!(token.as_ref(), "," | ";"));
    end.unwrap_or(tokens.len())
}

/// One preprocessor line.
#[derive(Clone, Debug)]
pub struct Directive<'a> {
    /// `define`, `version`, `ifdef`, …
    pub name: &'a str,
    /// The tokens after the name, comments included.
    pub arguments: &'a [Token<'a>],
    pub span: Span,
}

impl<'a> Directive<'a> {
    /// The text of an argument, or nothing where the line is shorter.
    pub fn word(&self, index: usize) -> &'a str {
        let mut arguments = self.arguments.iter().filter(|token| token.kind != TokenKind::Comment);
        arguments.nth(index).map_or("", |token| token.text)
    }

    /// The parameters of a `#define`, if it has brackets, and its body.
    pub fn macro_parts(&self) -> (Option<Vec<&'a str>>, &'a [Token<'a>]) {
        match self.arguments {
            [name, open, rest @ ..] if open.text == "(" && open.start == name.end() => {
                let close = rest.iter().position(|token| token.text == ")").unwrap_or(rest.len());
                let names = rest[..close].iter().filter(|token| token.kind == TokenKind::Word);
                (
                    Some(names.map(|token| token.text).collect()),
                    rest.get(close + 1..).unwrap_or(&[]),
                )
            }
            [_, body @ ..] => (None, body),
            [] => (None, &[]),
        }
    }
}

pub fn directives<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = Directive<'a>> {
    tokens.iter().enumerate().filter_map(|(index, head)| {
        let name = head.directive_name()?;
        let rest = &tokens[index + 1..];
        let on_line = |token: &&Token| token.in_directive && token.kind != TokenKind::Directive;
        let arguments = &rest[..rest.iter().take_while(on_line).count()];
        let end = arguments.last().unwrap_or(head).end();
        Some(Directive { name, arguments, span: head.start..end })
    })
}
