//! A name as the words that it is made of, whatever its author's habits of spelling.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each line is a word, then the other ways in which it gets written.
const SYNONYMS: &str = "
    position pos posn positions location loc xyz
    vertex vert vtx vertices
    normal normals norm nrm nor nml
    uv uvs st texcoord texcoords tc
    coord coords coordinate coordinates
    color colour col colors colours clr rgb rgba
    tangent tangents tang tan
    bitangent binormal bitang bitan binorm bitangents
    direction dir directions vector vec
    world ws worldspace global
    eye ec es eyespace viewspace cameraspace
    local object obj os mc modelspace objectspace
    camera cam viewer observer
    light lights lamp sun lighting
    projection proj project projective perspective persp ortho orthographic
    inverse inv inverted invert reverse reversed reciprocal rcp
    transpose transposed
    texture tex textures map maps sampler image img
    matrix mat mtx matrices
    material mtl materials
    fragment frag
    ambient amb ambi ambience
    diffuse diff albedo
    specular spec
    emission emissive emit emittance
    shininess shine shiny gloss glossiness
    metallic metal metalness
    roughness rough
    attenuation atten att falloff
    quadratic quad
    constant const
    resolution res
    dimensions dimension dim dims
    count num number nb nr
    bone bones joint joints skin skinning palette
    weight weights
    index indices id ids idx indexes
    instance instanced inst
    offset offsets
    previous prev last old
    rotation rot rotate
    translation translate trans
    scale scaling zoom
    shadow shadows
    environment env
    amount amt
    center centre
    exponent exp
    iterations iteration iter iters
    opacity alpha
";

/// More words to look for in a name that runs its words together, such as `modelviewproj`.
const VOCABULARY: &str = "model view clip screen time delta frame mouse near far size width height \
    fog depth noise sky box cube bump base spot point cut off in out to from texel pixel step \
    speed power intensity aspect ratio port window mvp wvp mv vp wv max min blur use";

static USUAL: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = SYNONYMS.lines().chain(VOCABULARY.split_whitespace());
    let spellings = lines.flat_map(|line| {
        let usual = line.split_whitespace().next().unwrap_or_default();
        line.split_whitespace().map(move |spelling| (spelling, usual))
    });
    spellings.collect()
});

/// The words of a name: `aTexCoords0`, `a_texcoord` and `ATEXCOORD` all hold `uv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(pub Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut words: Vec<String> = Vec::new();
        for run in split_words(name).iter().map(String::as_str) {
            // A one-letter prefix is often run in too: `vnormal`, `znear`, `Kdiff`.
            let prefixed = || {
                let (prefix, rest) = run.split_at_checked(1).filter(|_| run.len() > 3)?;
                let rest = known_words(rest).filter(|_| "afgikltuvxyz".contains(prefix))?;
                Some([vec![prefix], rest].concat())
            };
            for word in known_words(run).or_else(prefixed).unwrap_or(vec![run]) {
                let joined = match (words.last().map(String::as_str), word) {
                    (Some("texture"), "coord") => "uv",
                    (Some("bi"), "tangent" | "normal") => "bitangent",
                    (Some("cut"), "off") => "cutoff",
                    (Some("view"), "port") => "viewport",
                    (Some("view" | "camera" | "eye"), "space") => "eye",
                    (Some("model"), "space") => "local",
                    _ => "",
                };
                words.truncate(words.len() - usize::from(!joined.is_empty()));
                words.push(if joined.is_empty() { word } else { joined }.into());
            }
        }
        Self(words)
    }

    /// Whether it fits a pattern such as `light|spot position !color`: each of the terms must hold,
    /// `|` is "or", and `!` is "none of".
    pub fn is(&self, pattern: &str) -> bool {
        pattern.split(' ').all(|term| {
            let mut words = term.trim_start_matches('!').split('|');
            words.any(|word| self.0.iter().any(|own| own == word)) != term.starts_with('!')
        })
    }

    /// Whether it has no word but these, apart from short ones such as a prefix or a number.
    pub fn has_only(&self, words: &str) -> bool {
        self.0.iter().all(|own| own.len() < 3 || words.split('|').any(|word| word == own))
    }

    /// What goes with the first pattern that it fits.
    pub fn look_up<T: Clone>(&self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(pattern, _)| self.is(pattern)).map(|(_, value)| value.clone())
    }
}

/// `["pbr", "vertex", "2"]`, for `PBRVertex2` or `pbr_vertex-2`. A run of characters outside ASCII
/// is one word, since many scripts have no capitals to split at.
pub fn split_words(name: &str) -> Vec<String> {
    let (mut spaced, mut before) = (String::new(), ' ');
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let starts_word = character.is_ascii_uppercase()
            && (!before.is_ascii_uppercase()
                || characters.peek().is_some_and(char::is_ascii_lowercase));
        let kind = |c: char| (c.is_ascii(), c.is_ascii_digit());
        if starts_word || kind(character) != kind(before) {
            spaced.push(' ');
        }
        spaced.push(if character.is_ascii_punctuation() { ' ' } else { character });
        before = character;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The usual spellings of the words that make up all of `run`, if known words do.
fn known_words(run: &str) -> Option<Vec<&'static str>> {
    if let Some(word) = USUAL.get(run) {
        return Some(vec![word]);
    }
    (2..run.len().min(32).saturating_sub(1)).rev().filter(|_| run.len() <= 32).find_map(|end| {
        let (first, rest) = run.split_at_checked(end)?;
        // Short words turn up by chance: `cost` is not about `st`.
        let is_sure = |word: &str| word.len() > 2 || matches!(word, "in" | "to" | "uv" | "mv");
        let first = USUAL.get(first).filter(|_| is_sure(first) && is_sure(rest))?;
        Some([vec![*first], known_words(rest)?].concat())
    })
}
