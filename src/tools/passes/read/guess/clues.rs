//! The clues that a tab's code gives to what each channel reads. `weights.txt` says what they count.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::tools::glsl::names::{Name, split_words};
use crate::tools::glsl::syntax::{TokenKind, Type, item_length, tokens, with_depth};
use crate::tools::glsl::{Expanded, preprocessed};

pub const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
/// What shadertoy-to-video-with-FBO declares for the buffers.
const BUFFERS: [&str; 4] = ["u_channel0", "u_channel1", "u_channel2", "u_channel3"];
/// The uniforms and the words that tell one kind of pass from another.
const SIGNS: [&str; 7] = ["iFrame", "iMouse", "iTime", "iTimeDelta", "for", "normalize", "pow"];
/// The words around a lookup that say what it is for, as in a blur or a running average.
const SURROUNDINGS: [&str; 11] =
    ["for", "if", "else", "iFrame", "iMouse", "iTime", "mix", "max", "+=", "*=", "return"];
/// How far a channel is followed into functions, and a place back through variables.
const DEPTH: usize = 2;
/// Further lookups of a channel are like the first ones.
const MOST_LOOKUPS: usize = 32;

/// How one pass uses one channel.
#[derive(Clone, Default)]
pub struct Usage {
    pub sampler: String,
    /// The number in its name, or else its place among the samplers that are declared.
    pub channel: usize,
    pub clues: BTreeSet<String>,
    /// The words of the names and the comments at its lookups.
    pub words: BTreeSet<String>,
    /// The places that it is read at, as code.
    pub places: BTreeSet<String>,
    pub lookups: usize,
    /// The index of the token at which its first lookup is.
    pub first: usize,
}

/// What the code of one pass shows.
pub struct Tab {
    pub usages: Vec<Usage>,
    /// The words of the statements that write its colour, and of its first comments.
    pub words: BTreeSet<String>,
    /// Whether those statements all end in an alpha of 0 or 1.
    pub is_opaque: bool,
    /// The number of tokens in the functions that are called.
    pub length: usize,
    /// Those of [`SIGNS`] that it has.
    pub uses: Vec<&'static str>,
    /// The words of all names outside Common.
    pub vocabulary: BTreeSet<String>,
}

struct Function<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    body: Range<usize>,
}

/// A tab and its Common, after preprocessing, with the functions that are ever called.
struct Code<'a> {
    text: &'a str,
    tokens: &'a [Expanded<'a>],
    words: Vec<&'a str>,
    functions: Vec<Function<'a>>,
}

/// `own` is the text of a tab, and `before` is what its host puts before it.
pub fn read(before: &str, own: &str) -> Tab {
    let text = &format!("{before}\n{own}");
    let source = tokens(text);
    let tokens = preprocessed(&source);
    let words: Vec<_> = tokens.iter().map(|token| &*token.text).collect();
    let code = Code { text, tokens: &tokens, functions: called_functions(&words), words };
    let uses = |word: &&str| code.functions.iter().any(|it| code.body(it).contains(word));
    let inputs: Vec<_> = SIGNS.into_iter().filter(uses).collect();
    let (color, writes) = code.writes();
    let length = code.functions.iter().map(|it| it.body.len()).sum::<usize>();
    let usage = |(channel, sampler): (usize, &str)| {
        let mut usage = Usage { sampler: sampler.into(), channel, ..Usage::default() };
        if !CHANNELS.contains(&sampler) {
            Name::new(sampler).0.iter().for_each(|word| usage.note("name", word));
        }
        for function in &code.functions {
            code.follow(function, sampler, DEPTH, &mut usage);
        }
        usage.note("lookups", usage.lookups.checked_ilog2()?.min(3));
        let is_written = |write: &&[&str]| write.contains(&sampler);
        if writes.iter().any(is_written) {
            usage.note("goes", "out");
        }
        inputs.iter().for_each(|input| usage.note("uses", input));
        Some(usage)
    };
    let declared = code.words.windows(3).filter(|it| it[..2] == ["uniform", "sampler2D"]);
    let others =
        declared.map(|it| it[2]).filter(|name| !CHANNELS.contains(name) && !BUFFERS.contains(name));
    let samplers = [CHANNELS, BUFFERS].into_iter().flat_map(|all| all.into_iter().enumerate());
    let samplers = samplers.chain(others.take(8).enumerate());
    let usages = samplers.filter_map(usage).collect();
    let comments = own.lines().take(6).filter_map(|line| Some(line.split_once("//")?.1));
    let is_name = |it: &&str| *it != color && !it.starts_with("vec") && !it.starts_with("tex");
    let names = writes.concat().into_iter().filter(is_name);
    let words = comments.chain(names).flat_map(split_words).collect();
    let is_fixed = |alpha: &str| alpha.parse().is_ok_and(|it: f32| it == 0.0 || it == 1.0);
    let is_opaque = writes.iter().all(|it| matches!(it, [.., ",", alpha, ")"] if is_fixed(alpha)));
    let own_tokens = tokens.iter().filter(|it| it.span.start > before.len());
    let names: BTreeSet<_> = own_tokens.map(|it| &*it.text).collect();
    let vocabulary = names.into_iter().flat_map(split_words).collect();
    Tab { usages, words, is_opaque, length, uses: inputs, vocabulary }
}

fn called_functions<'a>(words: &[&'a str]) -> Vec<Function<'a>> {
    let (mut waiting, mut start, mut open) = (Vec::new(), 0, 0);
    for (at, (word, depth)) in with_depth(words, "{").enumerate() {
        match (*word, depth) {
            ("{", 1) => open = at,
            ("}" | ";", 0) => {
                if let Some([head @ .., ")"]) = words.get(start..open)
                    && let Some(bracket @ 1..) = head.iter().position(|word| *word == "(")
                {
                    let parameters = head[bracket + 1..].split(|word| *word == ",");
                    let parameters = parameters.flat_map(|it| it.last().copied()).collect();
                    waiting.push(Function { name: head[bracket - 1], parameters, body: open..at });
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    let mut called: Vec<_> = waiting.extract_if(.., |it| it.name.starts_with("main")).collect();
    let mut done = 0;
    while let Some(caller) = called.get(done) {
        let calls = words[caller.body.clone()].windows(2).filter(|pair| pair[1] == "(");
        let calls: BTreeSet<_> = calls.map(|pair| pair[0]).collect();
        called.extend(waiting.extract_if(.., |it| calls.contains(it.name)));
        done += 1;
    }
    called
}

impl<'a> Code<'a> {
    fn body(&self, function: &Function) -> &[&'a str] {
        &self.words[function.body.clone()]
    }

    /// The name of the colour that `mainImage` gives, and the statements that start with it.
    fn writes(&self) -> (&'a str, Vec<&[&'a str]>) {
        let Some(main) = self.functions.first() else { return ("", Vec::new()) };
        let color = main.parameters.first().copied().unwrap_or("gl_FragColor");
        let statements = self.body(main).split(|word| matches!(*word, ";" | "{" | "}"));
        (color, statements.filter(|it| it.first() == Some(&color)).collect())
    }

    /// Notes each call in a function that takes this sampler.
    fn follow(&self, function: &Function, sampler: &str, depth: usize, usage: &mut Usage) {
        for at in function.body.clone().filter(|at| self.words[*at] == sampler) {
            if usage.lookups == MOST_LOOKUPS {
                return;
            }
            let before = &self.words[function.body.start..at];
            let mut outwards = with_depth(before.iter().rev(), "(");
            let Some(inside) = outwards.position(|(_, depth)| depth > 0) else { continue };
            let call = at - inside - 2;
            let (mut arguments, mut end) = (Vec::new(), call + 1);
            while matches!(self.words.get(end), Some(&("(" | ","))) {
                let start = end + 1;
                end = start + item_length(&self.words[start..]);
                arguments.push(start..end);
            }
            // A lookup that was left over from debugging would take a buffer from one that counts.
            if let [.., ";" | "{" | "}", ty, variable, "="] = self.words[function.body.start..call]
                && Type::named(ty).is_some()
                && !self.words[call..function.body.end].contains(&variable)
            {
                continue;
            }
            if usage.lookups == 0 {
                usage.first = call;
            }
            usage.lookups += 1;
            self.note_names(function, call, usage);
            note_surroundings(&self.words[function.body.start..call], usage);
            let index = arguments.iter().position(|it| it.contains(&at)).unwrap_or_default();
            for called in self.functions.iter().filter(|it| it.name == self.words[call]) {
                if let (Some(sampler), 1..) = (called.parameters.get(index), depth) {
                    self.follow(called, sampler, depth - 1, usage);
                }
            }
            usage.note("call", self.words[call].replace("2D", ""));
            if let Some(place) = arguments.get(index + 1) {
                usage.places.insert(self.words[place.clone()].concat());
                self.note_place(function, place.clone(), DEPTH, usage);
                match self.words[place.clone()] {
                    [_] => usage.note("place", "variable"),
                    [_, "(", x, ",", _, ")"] if x.parse().is_ok_and(|x: u8| x >= 32) => {
                        usage.note("place", "key")
                    }
                    _ => {}
                }
            }
            let is_above_0 = |word: &&str| word.parse::<f64>().map_or(true, |level| level > 0.0);
            if let [0, 3] = [index, arguments.len()]
                && matches!(self.words[call], "texture" | "textureLod" | "texelFetch")
                && self.words[arguments[2].clone()].first().is_some_and(is_above_0)
            {
                usage.note("reads", "mipmaps");
            }
            match self.words.get(end + 1..end + 3) {
                Some([".", swizzle]) => usage.note("swizzle", swizzle),
                _ => usage.note("swizzle", "none"),
            }
        }
    }

    /// Notes the names of the function and the macro that a call is in, and of what it is assigned to.
    fn note_names(&self, function: &Function, call: usize, usage: &mut Usage) {
        let before = &self.words[function.body.start..call];
        let statement = before.rsplit(|word| matches!(*word, ";" | "{" | "}")).next();
        let assigned = statement.unwrap_or_default().windows(2).rfind(|pair| pair[1] == "=");
        let span = self.tokens[call].span.clone();
        let written =
            self.text[span.clone()].split('(').next().filter(|it| *it != self.words[call]);
        usage.note("in", if function.name.starts_with("main") { "main" } else { "function" });
        let names = [Some(function.name).filter(|it| !it.starts_with("main")), written];
        for name in names.into_iter().chain([assigned.map(|pair| pair[0])]).flatten() {
            Name::new(name).0.iter().for_each(|word| usage.note("name", word));
            usage.words.extend(split_words(name));
        }
        let lines = self.text[..span.start].rsplit('\n').take(2);
        let comments = lines.chain(self.text[span.end..].lines().take(1));
        for comment in comments.filter_map(|line| line.split_once("//")) {
            let words = split_words(comment.1);
            words.iter().for_each(|word| usage.note("comment", word));
            let named = words.windows(2).filter(|pair| pair[0].starts_with("buf"));
            usage.words.extend(named.map(|pair| pair[1].clone()));
        }
    }

    /// Notes what a place is worked out from.
    fn note_place(
        &self,
        function: &Function,
        place: Range<usize>,
        depth: usize,
        usage: &mut Usage,
    ) {
        let is_variable = |at: &usize| {
            self.tokens[*at].kind == TokenKind::Word
                && self.words[at - 1] != "."
                && self.words.get(at + 1) != Some(&"(")
        };
        if !place.clone().any(|at| is_variable(&at)) {
            usage.note("place", if depth == DEPTH { "constant" } else { "offset" });
        }
        for at in place.take(48) {
            let word = self.words[at];
            if word == "gl_FragCoord"
                || function.name == "mainImage" && function.parameters.last() == Some(&word)
            {
                usage.note("from", "pixel");
            } else if let Ok(number) = word.parse::<f64>() {
                usage.note("number", number);
            } else if self.tokens[at].kind == TokenKind::Word {
                usage.note(if depth == DEPTH { "at" } else { "from" }, word);
            }
            let is_set = |set: &usize| self.words[*set..].starts_with(&[word, "="]);
            if depth > 0
                && is_variable(&at)
                && let Some(set) = (function.body.start..at).rfind(is_set)
            {
                if depth == DEPTH
                    && self.words[set - 1] == "vec3"
                    && self.words.get(at + 1) != Some(&".")
                {
                    usage.note("place", "direction");
                }
                let value = set + 2..set + 2 + item_length(&self.words[set + 2..]);
                self.note_place(function, value, depth - 1, usage);
            }
        }
    }
}

/// Notes the statement, the loops and the conditions that a lookup is in, from the code before it.
fn note_surroundings(before: &[&str], usage: &mut Usage) {
    let is_brace = |word: &&str| matches!(*word, "{" | "}");
    let statement = before.rsplit(|word| is_brace(word) || *word == ";").next();
    let (mut heads, mut deepest) = (Vec::from_iter(statement), 0);
    for (back, (_, depth)) in with_depth(before.iter().rev(), "{").enumerate() {
        if depth > deepest {
            deepest = depth;
            heads.extend(before[..before.len() - back - 1].rsplit(is_brace).next());
        }
    }
    let words = heads.into_iter().flatten().filter(|word| SURROUNDINGS.contains(word));
    words.for_each(|word| usage.note("under", word));
}

impl Usage {
    pub fn note(&mut self, kind: &str, what: impl std::fmt::Display) {
        self.clues.insert(format!("{kind}.{what}"));
    }
}
