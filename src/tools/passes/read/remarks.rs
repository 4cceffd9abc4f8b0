//! What an author has written down about a tab's channels: in a comment, a name or a README.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Draft, Tab, stand_ins};
use crate::lesson::Asset;
use crate::tools::driver::Sampling;
use crate::tools::passes::{Channel, Input};
use crate::tools::session::Session;

/// `iChannel1: Buffer A` is the surest form. `#define BUF_A iChannel1` is the other.
static STATEMENTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let buffer = r"buf(?:f|fer)?[ _-]?(?<letter>[a-d])\b|self\b|itself\b|keyboard\b";
    let other = r"(?:[a-z]+ )?(?:texture|noise|cubemap|video|webcam|music|font)\b[^(]";
    let (channel, gap) = (r"i?channel ?(?<number>[0-3])", r#"(?:;\s*//)?[\s:=<>→"'`*|\[-]+"#);
    let verb = "(?:(?:is|to|as|should be|must be|reads) )?";
    [
        format!(r"(?i){channel}{gap}{verb}(?<what>{buffer}|{other})"),
        format!(r"(?i)(?<what>{buffer}){gap}(?:(?:in|on|to|as|into) |tex\w+\(\s*)?{channel}"),
    ]
    .map(|pattern| Regex::new(&pattern).expect("it is valid"))
});

/// The channels of a tab about which there is a remark. `buffers` are the names of those there are.
pub fn channels(session: &Session, draft: &Draft, buffers: &[String]) -> Vec<Channel> {
    let source = &draft.sources[0];
    let readme = Asset::on_disk(Path::new(&source.name).with_file_name("README.md"));
    let readme = session.assets.shader_text(&readme).unwrap_or_default();
    let lines = source.text.lines().chain(section(&readme, &draft.name));
    let lines: Vec<_> =
        lines.filter(|it| it.contains("hannel")).map(|it| format!("{it} ")).collect();
    let mut channels = Vec::<Channel>::new();
    for (statement, line) in
        STATEMENTS.iter().flat_map(|it| lines.iter().map(move |line| (it, line)))
    {
        for found in statement.captures_iter(line) {
            let (sampler, what) =
                (format!("iChannel{}", &found["number"]), found["what"].to_lowercase());
            if channels.iter().any(|channel| channel.sampler == sampler) {
                continue;
            }
            let input = if what.ends_with("self") {
                Input::Pass(draft.name.clone())
            } else if let Some(letter) = found.name("letter") {
                let letter = letter.as_str().to_uppercase();
                let Some(name) = buffers.iter().find(|name| name.ends_with(&letter)) else {
                    continue;
                };
                Input::Pass(name.clone())
            } else {
                let kinds = ["keyboard", "noise", "cubemap", "video", "webcam", "music", "font"];
                let kind = kinds.into_iter().find(|kind| what.contains(kind)).unwrap_or("texture");
                let address = line.split([' ', '(', ')']).find(|word| word.contains("/media/"));
                let (input, note) = stand_ins::of(&sampler, kind, address.unwrap_or_default());
                session.report(note.in_file(&source.name));
                input
            };
            let mut channel = Channel::new(sampler, input);
            let says = |word: &str| line.to_lowercase().contains(word);
            let filters = [("nearest", Sampling::NEAREST), ("mipmap", Sampling::IMAGE)];
            if let Some((_, filter)) = filters.into_iter().find(|(word, _)| says(word)) {
                channel.sampling = Sampling { wrap: channel.sampling.wrap, ..filter };
            }
            if says("repeat") {
                channel.sampling.wrap = Some(glow::REPEAT);
            }
            channels.push(channel);
        }
    }
    channels
}

/// The lines of a README from a heading that is this tab's name to one that is another's.
fn section<'a>(readme: &'a str, tab: &'a str) -> impl Iterator<Item = &'a str> {
    let mut is_inside = false;
    readme.lines().filter(move |line| {
        let heading = Tab::of(Path::new(line)).filter(|(_, rest)| rest.is_empty());
        is_inside = heading.map_or(is_inside, |(named, _)| named.to_string() == tab);
        is_inside
    })
}
