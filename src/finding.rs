//! What glprimer has to say about a file: an error, a warning or a note, and where it points.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
#[cfg(feature = "tools")]
use serde::{Deserialize, Serialize};

use crate::output::{complain, is_command, printable, stdout_error};

/// The most characters of a source line that are quoted on either side of the caret.
const QUOTED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "tools", derive(Serialize, Deserialize), serde(rename_all = "lowercase"))]
pub enum Level {
    Note,
    Warning,
    Error,
}

/// One message. It is also an error type, so `?` carries it to whoever prints it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "tools", derive(Serialize, Deserialize))]
pub struct Finding {
    pub level: Level,
    pub file: Option<String>,
    /// Counts from 1, in the user's file.
    pub line: Option<usize>,
    /// The first line says what is wrong. Any further lines are help.
    pub message: String,
    #[cfg_attr(feature = "tools", serde(default, skip_serializing_if = "Option::is_none"))]
    pub excerpt: Option<Box<Excerpt>>,
}

/// A line of source, and the bytes of it that get the caret.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "tools", derive(Serialize, Deserialize))]
pub struct Excerpt {
    pub text: String,
    pub span: Range<usize>,
}

impl Finding {
    pub fn new(level: Level, message: impl Into<String>) -> Self {
        Self { level, file: None, line: None, message: message.into(), excerpt: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Level::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Level::Warning, message)
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Level::Note, message)
    }

    pub fn unreadable(cause: impl fmt::Display) -> Self {
        Self::error(format!("cannot read this file: {cause}"))
    }

    pub fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::error(format!("cannot write this file: {cause}")).in_file(path.display())
    }

    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string()), ..self }
    }

    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Quotes one line of source, with a caret under the bytes in `span`.
    pub fn quoting(self, line: &str, span: Range<usize>) -> Self {
        let start = line.floor_char_boundary(span.start);
        let end = line.ceil_char_boundary(span.end.clamp(start, start + QUOTED));
        let from = line.floor_char_boundary(start.saturating_sub(QUOTED));
        let text = line[from..line.ceil_char_boundary(end + QUOTED)].to_owned();
        let excerpt = Excerpt { text, span: start - from..end - from };
        Self { excerpt: Some(Box::new(excerpt)), ..self }
    }

    /// Adds a line that says what to do about it.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.message = format!("{}\n{help}", self.message);
        self
    }

    /// The message as a terminal shows it, in colour or plain.
    pub fn render(&self, color: bool) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Note => annotate_snippets::Level::NOTE,
        };
        let mut lines = self.message.lines().map(printable);
        let title = lines.next().unwrap_or_default();
        let title = match (self.file.as_deref().map(printable), self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: {title}"),
            (Some(file), None) => format!("{file}: {title}"),
            (None, _) => title,
        };
        let title = level.primary_title(title);
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let (Some(excerpt), Some(line)) = (&self.excerpt, self.line) else {
            let title = renderer.render(&[Group::with_title(title)]);
            return lines.fold(title, |text, help| text + "\n  " + &help);
        };
        let caret = AnnotationKind::Primary.span(excerpt.span.clone());
        // Each stand-in has as many bytes as its character, so that the caret stays in place.
        let stand_in = |character: char| ['?', '¤', '\u{fffd}'][character.len_utf8() - 1];
        let text: String =
            excerpt.text.chars().map(|c| if is_command(c) { stand_in(c) } else { c }).collect();
        let source = Snippet::source(&text).line_start(line).annotation(caret);
        let help = lines.map(|line| annotate_snippets::Level::HELP.no_name().message(line));
        renderer.render(&[title.element(source).elements(help)])
    }

    /// Writes the message to standard error.
    pub fn print(&self) {
        complain(self.render(true));
    }

    /// The findings that an error carries, or its text as one finding.
    pub fn from_error(error: &anyhow::Error) -> Vec<Self> {
        if let Some(Findings(findings)) = error.downcast_ref() {
            findings.clone()
        } else if let Some(finding) = error.downcast_ref::<Self>() {
            vec![finding.clone()]
        } else {
            vec![Self::error(format!("{error:#}"))]
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Finding {}

/// Several findings as one error, the most important first.
#[derive(Clone, Debug)]
pub struct Findings(pub Vec<Finding>);

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}

impl std::error::Error for Findings {}

/// A mistake on the command line rather than in a file. The exit status for it is 2.
#[derive(Clone, Debug)]
pub struct UsageError(pub String);

impl UsageError {
    /// Complains of a name that is none of the `known` ones, and suggests the nearest.
    pub fn unknown<'a>(
        complaint: String,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<_> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        Self(match nearest(name, known.iter().copied()) {
            Some(near) => format!("{complaint}\ndid you mean `{near}`?"),
            None if known.is_empty() || known.len() > 40 => complaint,
            None => format!("{complaint}\nthe choices are: {}", known.join(", ")),
        })
    }
}

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// The error of a command that has printed its findings already.
#[derive(Debug)]
pub(crate) struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("see the messages above")
    }
}

impl std::error::Error for Reported {}

/// Prints the error of a failed run, and gives the exit status.
pub(crate) fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let error = outcome.err();
    let unsaid = error.iter().filter(|error| !error.is::<Reported>()).flat_map(Finding::from_error);
    let lost = stdout_error()
        .map(|cause| Finding::error(format!("cannot write to standard output: {cause}")));
    unsaid.chain(lost.clone()).for_each(|finding| finding.print());
    match error {
        Some(error) if error.is::<UsageError>() => ExitCode::from(2),
        None if lost.is_none() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
