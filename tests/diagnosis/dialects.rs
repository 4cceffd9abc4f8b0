//! One mistake, written in each dialect.

/// One way of writing a fragment shader.
pub struct Dialect {
    pub name: &'static str,
    pub head: &'static str,
    /// What stands for `IN`, `OUT` and `TEX` in a case.
    pub words: [&'static str; 3],
}

pub const CLASSIC: [&str; 3] = ["varying", "gl_FragColor", "texture2D"];
const MODERN: [&str; 3] = ["in", "result", "texture"];
pub const DIALECTS: [Dialect; 6] = [
    Dialect { name: "110", head: "#version 110\n", words: CLASSIC },
    Dialect { name: "120", head: "#version 120\n", words: CLASSIC },
    Dialect { name: "100", head: "#version 100\nprecision highp float;\n", words: CLASSIC },
    Dialect {
        name: "300",
        head: "#version 300 es\nprecision highp float;\nout vec4 result;\n",
        words: MODERN,
    },
    Dialect { name: "330", head: "#version 330 core\nout vec4 result;\n", words: MODERN },
    Dialect { name: "toy", head: "", words: ["uniform", "result", "texture"] },
];
pub const ALL: &str = "110 120 100 300 330 toy";

impl Dialect {
    /// A case is the globals, a `|`, and the body of `main`, where `uv` and `image` are at hand.
    pub fn shader(&self, case: &str) -> String {
        let (globals, body) = case.split_once(" | ").unwrap_or(("", case));
        let main = match self.name {
            "toy" => {
                "void mainImage(out vec4 result, in vec2 at) {\n    vec2 uv = at / iResolution.xy;"
            }
            _ => "IN vec2 uv;\nvoid main() {",
        };
        let [input, output, lookup] = self.words;
        format!("{}uniform sampler2D image;\n{globals}\n{main}\n    {body}\n}}\n", self.head)
            .replace("IN ", &format!("{input} "))
            .replace("OUT", output)
            .replace("TEX", lookup)
    }
}

/// The case in each of the dialects named.
pub fn variants(dialects: &str, case: &str) -> Vec<String> {
    let chosen = DIALECTS.iter().filter(|dialect| dialects.contains(dialect.name));
    chosen.map(|dialect| dialect.shader(case)).collect()
}
