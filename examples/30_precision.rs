//! # Precision
//!
//! You will see a scrolling landscape as a phone might draw it after 4 minutes, 20 minutes and 10
//! hours. In the upper row it crumbles into strips, and at last into a smear. The lower row has the
//! same shader at the same ages, with the time wrapped.
//!
//! ## Why it works
//!
//! A float has a fixed number of significant bits, so the gap from one value to the next grows with
//! the value. GLSL ES lets you choose how many: `highp` is the usual 32-bit float, and `mediump`
//! may be a 16-bit half float, which is faster on a phone.
//!
//! | Near | Gap in `highp` | Gap in a half float |
//! |---|---|---|
//! | 1 | 0.0000001 | 0.001 |
//! | 100 | 0.000008 | 0.06 |
//! | 36,000 | 0.004 | 32 |
//!
//! After 20 minutes this image has scrolled by 120 widths. Up there a half float can tell only 16
//! places apart within one width, so there are 16 strips. They move in jerks as well, for the clock
//! itself now ticks in whole seconds. Desktop GLSL accepts the word `mediump` and ignores it, which
//! is how such bugs get shipped. This shader rounds its numbers by hand, so that you can see one.
//!
//! There are two cures, and you want both. Keep time and coordinates in `highp`, and leave
//! `mediump` to colours. And keep the numbers small: the motion repeats, so take the remainder of
//! the time by its period. Do that on the CPU, in an `f64`. In the shader it is too late, because
//! the bits were lost on the way in.
//!
//! ## Try it
//!
//! Full floats hold at 10 hours, but only put the trouble off. See them hold, and then crumble
//! after two months:
//!
//! ```sh
//! glprimer run precision --set half_floats=false
//! glprimer run precision --set half_floats=false --time 5200000
//! ```

use glprimer::prelude::*;

/// How long each column has been running at the start, in seconds.
const AGES: [f64; 3] = [4.0 * 60.0, 20.0 * 60.0, 10.0 * 3600.0];

/// In widths of the image for each second.
const SPEED: f64 = 0.1;

/// The image and its mirror image take turns, so the motion repeats after two widths.
const PERIOD: f64 = 2.0 / SPEED;

pub struct Precision {
    program: Program,
    image: Texture,
}

impl Lesson for Precision {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let image = files.texture("landscape.png")?;
        image.set_wrap(glow::MIRRORED_REPEAT);
        // A coordinate that moves in jumps would also pick wrong mipmaps, as in lesson 23.
        image.set_filter(glow::LINEAR, glow::LINEAR);
        Ok(Self {
            program: files.program(&["22_tint/quad.vert", "30_precision/scroll.frag"])?,
            image,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set_texture("tex", 0, &self.image)?;
        self.program.set("speed", SPEED)?;
        self.program.set("half_floats", frame.switch("half_floats", true))?;

        let raw = AGES.map(|age| age + frame.exact_time());
        let wrapped = raw.map(|time| time.rem_euclid(PERIOD));

        for (card, time) in frame.cards::<6>(2).iter().zip([raw, wrapped].concat()) {
            self.program.set("time", time as f32)?;
            card.fill(&self.program)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Precision>()
}
