//! # Colour grading
//!
//! You will see one sunset six times. Above: as painted, brighter, and with more contrast. Below:
//! with less saturation, through a lookup table that makes it night, and with all four at once.
//!
//! ## Why it works
//!
//! Grading sets the mood of a finished picture by changing each colour, without regard to its
//! neighbours. In a game it is a second pass, like the vignette. Brightness adds the same to every
//! channel. Contrast moves a colour away from middle grey. Saturation moves it away from its own
//! grey, the one that looks equally light. Each has a neutral value that changes nothing, and
//! their order matters: brightness added first is stretched by the contrast.
//!
//! However many such steps you chain, the result is just a function from one colour to another. So
//! it can be worked out ahead of time, for a grid of colours, and kept in a 3D texture whose axes
//! are red, green and blue. The shader uses a colour as a coordinate, and linear filtering fills in
//! between the grid's points. One sample then does the work of any recipe, and an artist can
//! change the look without touching a shader.
//!
//! ## Try it
//!
//! Rewrite `moonlight` below and rebuild: `1.0 - color` gives a negative. With everything neutral
//! the six are alike, and a saturation below 0 turns each hue into its opposite:
//!
//! ```sh
//! glprimer run color_grading --set brightness=0 --set contrast=1 --set saturation=1 --set lookup=0
//! glprimer run color_grading --set saturation=-1
//! ```

use glprimer::prelude::*;

/// The lookup table's texels along each axis.
const SIDE: u32 = 16;

pub struct ColorGrading {
    program: Program,
    image: Texture,
    table: Texture,
}

/// The look that the table holds: deep blue for the shadows, and silver for the lights.
fn moonlight(color: Vec3) -> Vec3 {
    let luma = color.dot(vec3(0.2126, 0.7152, 0.0722));
    let night = INK.lerp(BLUE, luma).lerp(PAPER, luma.powi(4));
    night.lerp(color, 0.1)
}

fn bake(gl: &Gl, look: fn(Vec3) -> Vec3) -> Result<Texture> {
    let mut texels = Vec::new();
    // Red is the texture's x, which changes fastest in memory.
    for blue in 0..SIDE {
        for green in 0..SIDE {
            for red in 0..SIDE {
                let color = vec3(red as f32, green as f32, blue as f32) / (SIDE - 1) as f32;
                let graded = look(color).extend(1.0) * 255.0;
                texels.extend(graded.round().to_array().map(|channel| channel as u8));
            }
        }
    }
    Ok(Texture::new(gl, glow::TEXTURE_3D, Format::RGBA8, [SIDE; 3].into(), Some(&texels))?)
}

impl Lesson for ColorGrading {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let image = files.texture("landscape.png")?;
        image.set_wrap(glow::CLAMP_TO_EDGE);
        image.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
        Ok(Self {
            program: files.program(&["22_tint/quad.vert", "28_color_grading/grade.frag"])?,
            image,
            table: bake(gl, moonlight)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set_texture("tex", 0, &self.image)?;
        self.program.set_texture("lookup_table", 1, &self.table)?;

        // Each uniform, with its neutral value and the chosen one.
        let steps = [
            ("brightness", 0.0, frame.slider("brightness", 0.18, -0.5..=0.5)),
            ("contrast", 1.0, frame.slider("contrast", 1.7, 0.0..=3.0)),
            ("saturation", 1.0, frame.slider("saturation", 0.2, -1.0..=3.0)),
            ("lookup", 0.0, frame.slider("lookup", 1.0, 0.0..=1.0)),
        ];
        for (number, card) in frame.cards::<6>(2).iter().enumerate() {
            for (own_card, (name, neutral, chosen)) in (1..).zip(steps) {
                let applies = number == own_card || number == 5;
                self.program.set(name, if applies { chosen } else { neutral })?;
            }
            card.fill(&self.program)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<ColorGrading>()
}
