//! # Shifting hue
//!
//! You will see one landscape six times, each 60° further round the colour wheel than the last.
//! The first is the image as it was painted.
//!
//! ## Why it works
//!
//! The last lesson's product could only take colour away. To turn red into green, describe the
//! colour in another way. Hue is its angle on the colour wheel, with red at 0°, green at 120° and
//! blue at 240°. Saturation is how far it is from grey, and value is how bright it is. In those
//! terms the change is one addition, so the shader converts to HSV, adds, and converts back. No
//! switch of the fixed-function pipeline could do that.
//!
//! The conversions are of use to any shader, so they have a file of their own. As in C, a stage may
//! be made of several shader objects, of which just one has a `main`. Each is compiled alone, so
//! `hue_shift.frag` declares the functions that it calls, and the linker finds their bodies in
//! `hsv.frag`. OpenGL ES, for phones, and WebGL, for browsers, allow only one object to a stage;
//! there, you join the texts.
//!
//! ## Try it
//!
//! Take `hsv.frag` out of the list below, and rebuild with `cargo run --example 07_hue_shift`: the
//! other file still compiles, but the link fails. Or take smaller steps, and then drain the colour
//! until hue has little left to act on:
//!
//! ```sh
//! glprimer run 7 --set step=15
//! glprimer run 7 --set saturation=-0.5
//! ```

use glprimer::prelude::*;

pub struct HueShift {
    program: Program,
    landscape: Texture,
    quad: Model,
}

impl Lesson for HueShift {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["07_hue_shift/hue_shift.frag", "07_hue_shift/hsv.frag"])?;
        let landscape = files.texture("landscape.png")?;
        landscape.set_wrap(glow::CLAMP_TO_EDGE);
        // Mipmaps are smaller copies of a texture, for when it is drawn small. Reading only the
        // nearest copy is half the work of blending two, and does for a picture that stands still.
        landscape.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
        Ok(Self { program, landscape, quad: Model::new(gl, files.mesh("quad.obj")?)? })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let hue = frame.slider("hue", 0.0, 0.0..=360.0);
        let step = frame.slider("step", 60.0, 0.0..=120.0);
        let saturation = frame.slider("saturation", 0.0, -1.0..=1.0);
        let value = frame.slider("value", 0.0, -1.0..=1.0);
        self.program.set_texture("Texture", 0, &self.landscape)?;

        // Three tiles across and two down, as large as will fit.
        let pitch = 0.96 * (frame.aspect() / 1.5).clamp(2.0 / 3.0, 1.0);
        let size = self.landscape.size().as_vec2();
        let half_size = 0.48 * pitch * size / size.max_element();

        for tile in 0..6_u8 {
            let shift = vec4(hue + step * f32::from(tile), saturation, value, 0.0);
            self.program.set("HSVShift", shift)?;

            let center = pitch * vec2(f32::from(tile % 3) - 1.0, 0.5 - f32::from(tile / 3));
            let place = Mat4::from_translation(center.extend(0.0))
                * Mat4::from_scale(half_size.extend(1.0));
            frame.flat().placed(place).draw(&self.program, &self.quad)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<HueShift>()
}
