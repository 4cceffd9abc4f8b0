//! # Several textures at once
//!
//! You will see one picture put on a brick wall in three ways, each under the images that it is
//! made from: added like a slide from a projector, multiplied like a stain, and peeling like
//! old paint.
//!
//! ## Why it works
//!
//! A sampler is only the number of a texture unit, as in lesson 6. So reading three images takes
//! three textures on three units, and three samplers that each know their number. Leave the numbers
//! out and all of them read unit 0, which is why a second texture so often looks just like the
//! first.
//!
//! Adding can only brighten, so it suits light: glows, reflections, projectors. Multiplying can
//! only darken, so it suits what soaks light up: dye, dirt, shadows worked out in advance.
//!
//! The fixed-function pipeline passed a colour from unit to unit, and each did one sum from a
//! short menu, such as those two. The third panel is not on the menu. It reads one image to
//! decide *where* to read another, so the paint sags with the bricks, and it cuts a third image
//! at a threshold to choose between them. To a shader a texel is just numbers.
//!
//! ## Try it
//!
//! Strip more paint, or paint something else. Then change `wall * mural` in `combine.frag` to
//! `1.0 - (1.0 - wall) * (1.0 - mural)`, which image editors call "screen".
//!
//! ```sh
//! glprimer run multitexture --set wear=0.7
//! glprimer run multitexture --set wear=0 --set sag=0.1
//! ```

use glprimer::prelude::*;

pub struct Multitexture {
    combine: Program,
    plain: Program,
    quad: Model,
    /// The wall, the mural and the mask.
    images: [Texture; 3],
}

impl Lesson for Multitexture {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let vertex = "14_multitexture/place.vert";
        Ok(Self {
            combine: files.program(&[vertex, "14_multitexture/combine.frag"])?,
            plain: files.program(&[vertex, "14_multitexture/plain.frag"])?,
            quad: Model::new(gl, files.mesh("quad.obj")?)?,
            images: [
                files.texture("bricks.png")?,
                files.texture("landscape.png")?,
                files.texture("noise.png")?,
            ],
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        for (unit, sampler) in ["wall_map", "mural_map", "mask_map"].into_iter().enumerate() {
            self.images[unit].bind(unit as u32);
            self.combine.set(sampler, unit as i32)?;
        }
        self.combine.set("wear", frame.slider("wear", 0.3, 0.0..=1.0))?;
        self.combine.set("sag", frame.slider("sag", 0.015, 0.0..=0.1))?;

        for (method, pane) in frame.panes::<3>().into_iter().enumerate() {
            let tile = |x, y, size| {
                let place = Mat4::from_translation(vec3(x, y, 0.0));
                pane.flat().placed(place * Mat4::from_scale(Vec3::splat(size)))
            };
            self.combine.set("method", method as i32)?;
            tile(0.0, -0.34, 0.93).draw(&self.combine, &self.quad)?;

            // The textures stay where they are. Another number is all it takes to show another.
            let ingredients = if method == 2 { 3 } else { 2 };
            for unit in 0..ingredients {
                self.plain.set("image", unit)?;
                let x = 0.65 * (unit as f32 - (ingredients - 1) as f32 / 2.0);
                tile(x, 0.99, 0.28).draw(&self.plain, &self.quad)?;
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Multitexture>()
}
