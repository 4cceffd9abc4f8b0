//! A name as the words that it is made of, whatever the author's habits of spelling.

/// Each line is a word, then the other ways in which tutorials write it.
const SYNONYMS: &str = "
    position pos posn positions location loc vertex vert vtx point
    normal normals norm nrm nor nml
    uv uvs st texcoord texcoords tc coord coords coordinate coordinates
    color colour col colors colours clr rgb rgba
    tangent tangents tang tan
    bitangent binormal bitang bitan
    direction dir directions vector vec ray
    world ws worldspace global
    eye ec es vs eyespace viewspace cameraspace
    local object obj os mc modelspace objectspace
    camera cam viewer
    light lights lamp sun
    projection proj perspective persp
    inverse inv inverted reverse
    texture tex textures map sampler image img
    matrix mat mtx matrices
    fragment frag
";

/// The words of a name: `aTexCoords0`, `a_texcoord` and `ATEXCOORD` all hold `uv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(pub Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let characters: Vec<char> = name.chars().collect();
        let mut spaced = String::new();
        for (index, &character) in characters.iter().enumerate() {
            let before = index.checked_sub(1).map_or(' ', |index| characters[index]);
            let after = characters.get(index + 1).copied().unwrap_or(' ');
            let starts_word =
                character.is_uppercase() && (!before.is_uppercase() || after.is_lowercase());
            if starts_word || character.is_numeric() != before.is_numeric() {
                spaced.push(' ');
            }
            spaced.push(if character.is_alphanumeric() {
                character.to_ascii_lowercase()
            } else {
                ' '
            });
        }
        Self(spaced.split_whitespace().map(|word| usual(word).to_owned()).collect())
    }

    /// Whether it holds any of these words, which are separated by spaces.
    pub fn has(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.0.iter().any(|own| own == word))
    }
}

fn usual(word: &str) -> &str {
    let line = SYNONYMS.lines().find(|line| line.split_whitespace().any(|other| other == word));
    line.and_then(|line| line.split_whitespace().next()).unwrap_or(word)
}
