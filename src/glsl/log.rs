//! A driver's info log as findings, each at the user's file and line.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Shader;
use crate::finding::{Finding, Level};

/// One line of a log, in each driver's shape.
static SHAPES: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        // Mesa: 0:12(5): error: text
        r"^\d+:(?<line>\d+)\((?<column>\d+)\): (?:preprocessor )?(?<level>error|warning): (?<text>.*)",
        // NVIDIA: 0(12) : error C1503: text
        r"^\d*\((?<line>\d+)\) ?: (?:fatal )?(?<level>error|warning) (?<text>.*)",
        // AMD, Intel, Apple and ANGLE: ERROR: 0:12: text
        r"^(?<level>ERROR|WARNING): \d+:(?<line>\d+): *(?:'' *: *)?(?<text>.*)",
        // A link error, with no line.
        r"^(?<level>(?i:error|warning)): *(?<text>.*)",
    ]
    .map(|shape| Regex::new(shape).expect("the patterns are valid"))
});

/// The banners and counts around the messages.
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    let lines = r"\d+ compilation errors?|^\w+ shader (failed to|was successfully) compile|^\w+ info$|^-+$|^No errors";
    Regex::new(lines).expect("the pattern is valid")
});

/// The findings in a compile log.
pub fn read(log: &str, shader: &Shader) -> Vec<Finding> {
    let locate = |entry: Entry| match entry.line {
        Some(line) => shader.locate(line, entry.column, entry.finding),
        None => entry.finding.in_file(&shader.name),
    };
    entries(log).into_iter().map(locate).collect()
}

/// The findings in a link log. Each goes to the shader whose stage it names, if any.
pub fn read_link(log: &str, shaders: &[Shader]) -> Vec<Finding> {
    let place = |Entry { finding, .. }| {
        let message = finding.message.to_lowercase();
        let named = shaders.iter().filter(|shader| !shader.supplied).filter_map(|shader| {
            Some((message.find(&format!("{} shader", shader.stage))?, shader))
        });
        match named.min_by_key(|(at, _)| *at) {
            Some((_, shader)) => finding.in_file(&shader.name),
            None => finding,
        }
    };
    entries(log).into_iter().map(place).collect()
}

struct Entry {
    finding: Finding,
    line: Option<usize>,
    column: Option<usize>,
}

fn entries(log: &str) -> Vec<Entry> {
    let lines = log.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\0'));
    let mut entries: Vec<Entry> = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !FILLER.is_match(line)) {
        if let Some(found) = SHAPES.iter().find_map(|shape| shape.captures(line)) {
            let number = |name| found.name(name)?.as_str().parse().ok().filter(|&n| n > 0);
            let is_error = found["level"].eq_ignore_ascii_case("error");
            let level = if is_error { Level::Error } else { Level::Warning };
            let finding = Finding::new(level, &found["text"]);
            entries.push(Entry { finding, line: number("line"), column: number("column") });
        } else if let Some(last) = entries.last_mut() {
            last.finding.message += &format!("\n{line}");
        } else {
            let is_error = ["error", "fail"].iter().any(|word| log.to_lowercase().contains(word));
            let level = if is_error { Level::Error } else { Level::Warning };
            entries.push(Entry { finding: Finding::new(level, line), line: None, column: None });
        }
    }
    entries
}
