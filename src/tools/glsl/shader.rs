//! A file as the user wrote it, and the text that the driver gets for it.

mod original;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::syntax::{Span, Syntax, TokenKind, directives, tokens};
use super::{Host, Stage, Version};
use crate::finding::Finding;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The path as it is shown to the user.
    pub name: String,
    pub stage: Stage,
    pub text: String,
}

/// A line of one of the user's files. Lines count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub name: String,
    pub stage: Stage,
    /// What the driver gets. Change it through [`Shader::edited`], which keeps the lines' origins.
    pub text: String,
    /// One line that says what was added.
    pub note: Option<Finding>,
    /// Whether glprimer wrote the whole shader, for a program that lacked this stage.
    pub supplied: bool,
    /// The program that it was written for, if that was recognised.
    pub host: Option<&'static Host>,
    /// What it was upgraded from.
    pub(super) original: Option<Arc<Shader>>,
    /// For each line of `text`, where it came from. A line that was added has no origin.
    pub(super) origins: Vec<Option<Origin>>,
    pub(super) derived: Arc<Derived>,
}

/// What is worked out from a shader's text on first use, once for all its copies.
#[derive(Debug, Default)]
pub(super) struct Derived {
    syntax: OnceLock<Result<Syntax, Span>>,
    lines: OnceLock<Lines>,
    pub reachable: OnceLock<Option<Shader>>,
}

impl Shader {
    /// A shader that goes to the driver just as it is.
    pub fn new(name: impl Into<String>, stage: Stage, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        let file: Arc<str> = name.as_str().into();
        let lines = 1..=text.split('\n').count();
        let origins = lines.map(|line| Some(Origin { file: file.clone(), line })).collect();
        let (note, host, original, derived) = Default::default();
        Self { name, stage, text, note, supplied: false, host, original, origins, derived }
    }

    /// The tree of `text`, read on first use.
    pub fn syntax(&self) -> Option<&Syntax> {
        self.parsed().as_ref().ok()
    }

    /// A tree with the shader's inputs and outputs, even if the rest does not parse.
    pub fn interface(&self) -> Cow<'_, Syntax> {
        let declarations = || Cow::Owned(Syntax::parse_declarations(&self.text));
        self.syntax().map_or_else(declarations, Cow::Borrowed)
    }

    /// What is lost if a shader that the driver has taken does not parse.
    pub fn parse_warning(&self) -> Option<Finding> {
        let warning = Finding::warning("glprimer cannot parse this, although the driver accepts it")
            .help("this shader gets no lints, and its inputs are bound by their names and not by their use")
            .help("--watch may miss a line of it, and a NaN is not traced to its line");
        Some(self.point(self.parsed().as_ref().err()?.clone(), warning))
    }

    pub(super) fn parsed(&self) -> &Result<Syntax, Span> {
        self.derived.syntax.get_or_init(|| Syntax::parse(&self.text))
    }

    pub fn has_added_lines(&self) -> bool {
        self.text.lines().zip(&self.origins).any(|(line, from)| from.is_none() && !line.is_empty())
    }

    pub fn version(&self) -> Version {
        Version::of(&self.text).unwrap_or(Version::DEFAULT)
    }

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

    /// A copy with each span replaced. The user's lines keep their origins. Spans must not overlap.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut origins) = (String::new(), Vec::new());
        let (mut done, mut line) = (0, 0);
        // The origin of the line being written: that of the first kept text on it.
        let mut current = None;
        for (span, replacement) in
            edits.into_iter().chain([(self.text.len()..self.text.len(), String::new())])
        {
            let start = span.start.max(done);
            for piece in self.text[done..start].split_inclusive('\n') {
                current = current.or_else(|| self.origins.get(line).cloned().flatten());
                if piece.ends_with('\n') {
                    origins.push(current.take());
                    line += 1;
                }
            }
            origins.extend(replacement.matches('\n').map(|_| current.take()));
            text.extend([&self.text[done..start], &replacement]);
            done = span.end.max(start);
            line += self.text[start..done].matches('\n').count();
        }
        origins.push(current);
        let (name, note, original) = (self.name.clone(), self.note.clone(), self.original.clone());
        Self { name, note, text, original, origins, derived: Arc::default(), ..*self }
    }

    /// The files that the text was read from: the shader's own and those that it includes.
    pub fn files(&self) -> Vec<&str> {
        let mut files: Vec<_> = self.origins.iter().flatten().map(|origin| &*origin.file).collect();
        files.dedup();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// Where a byte of `text` came from, unless it was added.
    pub fn origin(&self, offset: usize) -> Option<&Origin> {
        self.origins.get(self.line_of(offset))?.as_ref()
    }

    /// The bytes of `text` that hold a line of one of the user's files, without the line's end.
    pub fn line_span(&self, file: &str, line: usize) -> Option<Span> {
        let wanted = Some(Origin { file: file.into(), line });
        self.lines().spans.get(self.origins.iter().position(|origin| *origin == wanted)?).cloned()
    }

    /// Points a finding at these bytes of `text`: the user's file and line, quoted with a caret.
    pub fn point(&self, span: Span, finding: Finding) -> Finding {
        if let Some((span, message)) = self.in_original(&span, &finding.message) {
            return self.original().point(span, Finding { message, ..finding });
        }
        let index = self.line_of(span.start);
        let (Some(Some(origin)), Some(line)) =
            (self.origins.get(index), self.lines().spans.get(index).cloned())
        else {
            return finding.in_file(&self.name);
        };
        let caret = span.start - line.start..span.end.saturating_sub(line.start);
        finding.in_file(&origin.file).at_line(origin.line).quoting(&self.text[line], caret)
    }

    /// Points a finding at a line and a column as the driver counts them, both from 1.
    pub fn locate(&self, driver_line: usize, column: Option<usize>, finding: Finding) -> Finding {
        let Some(line) = self.driver_line(driver_line) else { return finding.in_file(&self.name) };
        let mut code = tokens(&self.text[line.clone()]);
        code.retain(|token| token.kind != TokenKind::Comment);
        let at_column = column.and_then(|column| code.iter().find(|token| token.end() >= column));
        let span = match (at_column, code.first(), code.last()) {
            (Some(token), ..) => token.span(),
            (None, Some(first), Some(last)) => first.start..last.end(),
            _ => 0..0,
        };
        self.point(line.start + span.start..line.start + span.end, finding)
    }

    /// The bytes of the line that the driver gives this number, after any `#line` in the text.
    pub fn driver_line(&self, number: usize) -> Option<Span> {
        self.lines().numbered.get(&number).cloned()
    }

    /// The number that the driver gives the line of this byte.
    pub fn driver_number(&self, offset: usize) -> Option<usize> {
        let lines = self.lines().numbered.iter().filter(|(_, line)| line.contains(&offset));
        lines.map(|(number, _)| *number).min()
    }

    fn line_of(&self, offset: usize) -> usize {
        self.lines().spans.partition_point(|line| line.start <= offset) - 1
    }

    fn lines(&self) -> &Lines {
        self.derived.lines.get_or_init(|| Lines::of(&self.text))
    }
}

/// The lines of a text, without their ends.
#[derive(Debug)]
struct Lines {
    spans: Vec<Span>,
    /// By the number that a driver gives them.
    numbered: FxHashMap<usize, Span>,
}

impl Lines {
    fn of(text: &str) -> Self {
        let spans = text.split('\n').scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            Some(start..start + line.trim_end_matches('\r').len())
        });
        let spans: Vec<_> = spans.collect();
        let tokens = tokens(text);
        let version = Version::in_tokens(&tokens).unwrap_or(Version::DEFAULT);
        // Before GLSL 3.30, `#line N` numbers its own line; since then, the next one.
        let skip = usize::from(!version.es && version.number < 330);
        let mut resets =
            directives(&tokens).filter(|directive| directive.name == "line").peekable();
        let (mut numbered, mut next, mut last_code) = (FxHashMap::default(), 1, 0..0);
        for line in &spans {
            if text[line.clone()].trim().is_empty() {
                // What is missing at the end of a file is reported on the blank lines after it.
                numbered.entry(next).or_insert(last_code.clone());
            } else {
                // Where two lines share a number, the later is the one that `#line` was meant for.
                numbered.insert(next, line.clone());
                last_code = line.clone();
            }
            let reset = resets.next_if(|directive| directive.span.start < line.end);
            let stated = reset.and_then(|directive| directive.word(0).parse::<u32>().ok());
            next = stated.map_or(next + 1, |stated| stated as usize + skip);
        }
        numbered.entry(next).or_insert(last_code);
        Self { spans, numbered }
    }
}
