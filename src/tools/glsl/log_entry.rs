//! A driver's info log, split into its messages.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Stage;
use crate::finding::{Finding, Level};

/// One line of a log, in each driver's shape.
static SHAPES: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        // Mesa: 0:12(5): error: text
        r"^\d+:(?<line>\d+)\((?<column>\d+)\): (?:preprocessor )?(?<level>error|warning): (?<text>.*)",
        // NVIDIA: 0(12) : error C1503: text
        r"^\d*\((?<line>\d+)\) ?: (?:fatal )?(?<level>error|warning) (?<text>.*)",
        // AMD, Intel, Apple and ANGLE: ERROR: 0:12: text
        r"^(?<level>ERROR|WARNING): -?\d+:(?<line>-?\d+|\? ?): *(?:'' *: *)?(?<text>.*)",
        // A link error, with no line.
        r"^(?<level>(?i:error|warning)): *(?<text>.*)",
    ]
    .map(|shape| Regex::new(shape).expect("the patterns are valid"))
});

/// The banners and counts around the messages.
const FILLER: &str = "compilation error|compilation terminated|with the following errors|\
    was successfully compiled|shader(s) linked|no errors";

/// NVIDIA's link log has a part for each stage.
const HEADINGS: [(&str, Option<Stage>); 4] = [
    ("Vertex info", Some(Stage::Vertex)),
    ("Geometry info", Some(Stage::Geometry)),
    ("Fragment info", Some(Stage::Fragment)),
    ("Link info", None),
];

/// What drivers warn of in shaders that are right: old spellings, an output that goes unused, and
/// an extension that was only asked for.
const HARMLESS: &str = "deprecated|not read by|bindattributelocation|#version directive missing|\
    unsupported in|not supported|unrecognized profile specifier|precision";

/// One message of a log, in the driver's words.
pub struct Entry {
    pub level: Level,
    pub text: String,
    /// The lines that came after it, such as the overloads that a call might have meant.
    pub details: Vec<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The stage under whose heading it stands.
    pub stage: Option<Stage>,
}

impl Entry {
    /// Whether the text has any of these lower-case phrases, which `|` separates.
    pub fn says(&self, phrases: &str) -> bool {
        says(&self.text, phrases)
    }

    /// Whether the text has this whole word.
    pub fn mentions(&self, name: &str) -> bool {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    }

    /// The first thing that the text has in quotation marks, of whichever kind.
    pub fn quoted(&self) -> Option<&str> {
        self.text.split(['`', '\'', '"']).nth(1)?.split('(').next()
    }

    pub fn finding(&self) -> Finding {
        self.details.iter().fold(Finding::new(self.level, &self.text), Finding::help)
    }
}

fn says(text: &str, phrases: &str) -> bool {
    let text = text.to_lowercase();
    phrases.split('|').any(|phrase| text.contains(phrase))
}

/// The messages of a log. While there are errors, the warnings can wait.
pub fn entries(log: &str) -> Vec<Entry> {
    // Mesa puts the full stop of some messages at the start of the next line, and repeats them.
    let lines = log.lines().map(|line| {
        line.trim_start_matches('.').trim_matches(|c: char| c.is_whitespace() || c == '\0')
    });
    let mut lines: Vec<_> = lines.filter(|line| !line.trim_matches('-').is_empty()).collect();
    lines.dedup();
    let (mut entries, mut preamble, mut stage) = (Vec::<Entry>::new(), Vec::new(), None);
    for &line in lines.iter().filter(|line| !says(line, FILLER)) {
        if let Some((_, heading)) = HEADINGS.iter().find(|(heading, _)| *heading == line) {
            stage = *heading;
            continue;
        }
        match (entry(line, stage), entries.last_mut()) {
            // Mesa lists overloads as further errors, indented.
            (Some(entry), Some(last)) if entry.text.starts_with(' ') => {
                last.details.push(entry.text.trim().into());
            }
            (Some(mut entry), _) => {
                // NVIDIA may give the line in a warning, and then the error without it.
                let is_same = |earlier: &&Entry| {
                    entry.quoted().is_some_and(|name| earlier.quoted() == Some(name))
                };
                let warned = entries.iter().filter(|e| e.level < entry.level).find(is_same);
                entry.line = entry.line.or(warned.and_then(|warning| warning.line));
                entries.push(entry);
            }
            // NVIDIA lists a hundred built-in overloads, for types that GLSL does not even have.
            (None, Some(_)) if line.starts_with("(0) : ") => {}
            (None, Some(last)) => last.details.push(line.into()),
            (None, None) => preamble.push(line.to_owned()),
        }
    }
    if let Some(first) = entries.first_mut() {
        first.details.append(&mut preamble);
    } else if !preamble.is_empty() {
        let failed = preamble.iter().any(|line| says(line, "error|fail"));
        entries.push(Entry {
            level: if failed { Level::Error } else { Level::Warning },
            text: lines[0].into(),
            details: lines[1..].iter().map(|&line| line.into()).collect(),
            line: None,
            column: None,
            stage: None,
        });
    }
    if entries.iter().any(|entry| entry.level == Level::Error) {
        entries.retain(|entry| entry.level == Level::Error);
    }
    entries
}

fn entry(line: &str, stage: Option<Stage>) -> Option<Entry> {
    let found = SHAPES.iter().find_map(|shape| shape.captures(line))?;
    let number = |name| found.name(name)?.as_str().parse().ok().filter(|&n| n > 0);
    let level = match found["level"].eq_ignore_ascii_case("error") {
        true => Level::Error,
        false if says(line, HARMLESS) => Level::Note,
        false => Level::Warning,
    };
    // NVIDIA reports an `#extension` once it has read past the end of the line.
    let late = usize::from(says(line, "c7508: extension|c0202: extension"));
    let (line, column) = (number("line").map(|line: usize| line - late), number("column"));
    Some(Entry { level, text: found["text"].into(), details: Vec::new(), line, column, stage })
}
