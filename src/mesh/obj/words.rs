//! The words of a line of OBJ or MTL, as exporters, locales and web pages spell them.

use std::borrow::Cow;
use std::ops::Range;

/// A line's first word in lower case, and the rest of it.
pub fn keyword(line: &str) -> (Cow<'_, str>, &str) {
    let line = line.trim_matches(is_blank);
    let (keyword, rest) = line.split_once(is_blank).unwrap_or((line, ""));
    let upper = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
    let keyword = if upper { keyword.to_ascii_lowercase().into() } else { keyword.into() };
    (keyword, rest.trim_start_matches(is_blank))
}

/// Spaces of any kind, and what else cannot be seen, such as the byte order mark of a file that
/// was joined to another.
pub fn is_blank(c: char) -> bool {
    c <= ' ' || (!c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')))
}

pub fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before).trim_end_matches(is_blank)
}

/// The words before any comment, less the commas or semicolons of someone who wrote a list.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let words = without_comment(text).split(is_blank).map(|word| word.trim_end_matches([',', ';']));
    words.filter(|word| !word.is_empty())
}

/// The numbers of a line, or else the first word that is not one.
pub fn numbers(text: &str) -> Result<Vec<f64>, &str> {
    let mut words: Vec<_> = split(text).collect();
    // `1,5` is a number with a decimal comma, but `1,5,0` and `0.5,1` are lists.
    if let [list] = words[..]
        && list.matches([',', '.']).count() > 1
    {
        words = list.split(',').collect();
    }
    words.into_iter().map(|word| number(word).ok_or(word)).collect()
}

pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let word = word.to_ascii_lowercase().replace(MINUS_SIGNS, "-").replace(',', ".");
        // Microsoft's C library prints `-nan(ind)`, and once printed `1.#QNAN`, which `unhash`
        // has dealt with. Fortran writes its exponents with a D.
        if word.trim_start_matches(['+', '-']).starts_with("nan(") {
            return Some(f64::NAN);
        }
        word.replace('d', "e").parse().ok()
    })
}

/// Respells `1.#QNAN`, `-1.#IND00` and `1.#INF`, whose `#` starts no comment.
pub fn unhash(text: &str) -> Cow<'_, str> {
    if !text.contains("1.#") {
        return text.into();
    }
    let is_nan = |word: &str| ["1.#QN", "1.#SN", "1.#I"].iter().any(|nan| word.contains(nan));
    let words = text.split(is_blank).map(|word| if is_nan(word) { "nan" } else { word });
    words.collect::<Vec<_>>().join(" ").into()
}

pub const MINUS_SIGNS: [char; 3] = ['\u{2212}', '\u{2013}', '\u{2011}'];

/// How many words there are, if they are made of nothing but what plain numbers are made of.
pub fn count_plain_numbers(text: &[u8]) -> Option<usize> {
    const DIGIT: u8 = 1;
    const OTHER: u8 = 2;
    static KINDS: [u8; 256] = {
        let mut kinds = [OTHER; 256];
        let mut byte = 0;
        while byte < 128 {
            match byte as u8 {
                b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E' => kinds[byte] = DIGIT,
                b' ' | b'\t' => kinds[byte] = 0,
                _ => {}
            }
            byte += 1;
        }
        kinds
    };
    // Half of a large file passes through here, so there is no branch, and no iterator for a
    // debug build to call.
    let (mut rest, mut words, mut seen, mut previous) = (text, 0, 0, 0);
    while let [byte, after @ ..] = rest {
        let kind = KINDS[*byte as usize];
        words += (kind & !previous) as usize;
        (rest, seen, previous) = (after, seen | kind, kind);
    }
    if seen & OTHER == 0 { Some(words) } else { None }
}

/// Where to put the caret in a line: under `word`, or failing that under all of it.
pub fn span(line: &str, word: &str) -> Range<usize> {
    let found = split(line).skip(1).find(|other| *other == word);
    let start = found.map(|found| found.as_ptr().addr() - line.as_ptr().addr());
    start.map_or(0..line.len(), |start| start..start + word.len())
}
