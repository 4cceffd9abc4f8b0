//! # Branches, and timing them
//!
//! You will see the same pixel-art fox twice. The left one is drawn with `if` and `discard`, and
//! the right one with `step`, `mix` and blending. The terminal says how long each shader took.
//!
//! ## Why it works
//!
//! A GPU shades a few dozen pixels together, with one instruction for all. If they agree at an
//! `if`, as they do on a uniform, the other side is skipped. If they disagree, both sides run, and
//! each pixel keeps the result that it wanted. The first programmable cards could not skip at all,
//! hence the old advice to write every choice as arithmetic: `mix(a, b, step(edge, x))`, where
//! `step` is 0 below the edge and 1 from there on.
//!
//! But that always works out both `a` and `b`, and a compiler turns a small `if` into much the same
//! thing. So write what reads best. The real gain of the arithmetic is that `step` can become
//! `smoothstep`, and the edge soft.
//!
//! `discard` has a cost of its own. A GPU likes to test and write depth before it shades, and it
//! cannot write early for a fragment that may yet vanish; phones mind this most. An alpha of 0
//! hides a fragment too. It still writes depth, though, so blended things must be drawn last, from
//! far to near, while cut-outs can come in any order.
//!
//! Which is faster depends on the GPU, so measure. A clock in Rust will not do, since a draw call
//! only joins a queue and returns. A timer query joins the same queue, and reads the GPU's clock
//! before and after. Asking for the answer waits for the GPU, so a game asks a frame or two later.
//! OpenGL ES has timer queries only as an extension, and there this lesson goes without. Mesa's
//! software renderer has them, but its figures mean little.
//!
//! ## Try it
//!
//! Put something slow on one side of `if.frag`, such as a loop of sines, and the same in
//! `step.frag`. Each save times them again. Run twice before you trust a small difference, and give
//! the GPU enough to do:
//!
//! ```sh
//! glprimer run branches --size 1920x1080 --set blocks=128
//! ```

use glprimer::prelude::*;

const SHADERS: [&str; 4] = ["if.frag", "discard.frag", "step.frag", "blend.frag"];

pub struct Branches {
    programs: Vec<Program>,
    sprite: Texture,
    is_timed: bool,
}

impl Lesson for Branches {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let load =
            |name| files.program(&["29_branches/blocks.vert", &format!("29_branches/{name}")]);
        let programs = SHADERS.into_iter().map(load).collect::<Result<_>>()?;
        let sprite = files.texture("sprite.png")?;
        sprite.set_filter(glow::NEAREST, glow::NEAREST);
        Ok(Self { programs, sprite, is_timed: false })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let [left, right] = frame.cards(1);
        let cards = [left, left, right, right];
        // This is lesson 6's blending, which only blend.frag has turned on.
        frame.gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);

        for ((name, program), card) in SHADERS.into_iter().zip(&self.programs).zip(cards) {
            program.set("blocks", frame.steps("blocks", 64, 16..=256) as f32)?;
            program.set("dark_color", frame.color("dark_color", INK.lerp(BLUE, 0.4)))?;
            program.set("light_color", frame.color("light_color", INK.lerp(BLUE, 0.65)))?;
            program.set("cutoff", frame.slider("cutoff", 0.5, 0.0..=1.0))?;
            program.set_texture("sprite", 0, &self.sprite)?;

            match name {
                "blend.frag" => frame.gl.enable(glow::BLEND),
                _ => frame.gl.disable(glow::BLEND),
            }
            card.fill(program)?;

            // Never time a first draw: drivers put off some of their compiling until then.
            if !self.is_timed && frame.gl.profile() != Profile::Es {
                frame.note(format!("{name} took {:.3} ms", milliseconds(&card, program)?));
            }
        }
        self.is_timed = true;
        Ok(())
    }
}

/// How long the GPU takes to fill a card.
fn milliseconds(card: &Frame, program: &Program) -> Result<f64> {
    const DRAWS: u32 = 4;
    // Earlier work could otherwise overlap with ours, and be counted.
    card.gl.finish();
    let draws = || (0..DRAWS).try_for_each(|_| card.fill(program));
    let (query, drawn) = Query::measure(card.gl, glow::TIME_ELAPSED, draws)?;
    drawn?;
    Ok(f64::from(query.result()) / 1e6 / f64::from(DRAWS))
}

fn main() -> ExitCode {
    glprimer::run::<Branches>()
}
