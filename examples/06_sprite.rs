//! # A tinted sprite
//!
//! You will see one picture of a fox drawn four times, each time multiplied by the colours in the
//! swatch below it.
//!
//! ## Why it works
//!
//! A texture is an image in the graphics card's memory, and its pixels are called texels. A sprite
//! is a texture on a quad: two triangles whose corners have the texture coordinates (0, 0) to
//! (1, 1). The shader reads it through a sampler. That is a uniform which holds, not the image,
//! but the number of a texture unit: a slot to which the image has been bound.
//!
//! Colours run from 0 to 1, so a product works like coloured glass: white changes nothing, and
//! anything else can only darken. Games use it to get many sprites out of one image.
//!
//! This program has no vertex shader. The compatibility profile lets the fixed-function pipeline
//! stand in for a missing stage, and that hands on each vertex's colour as `gl_Color` and its
//! texture coordinates as `gl_TexCoord[0]`.
//!
//! The fourth channel, alpha, is 0 round the fox. By itself that hides nothing. It takes OpenGL's
//! blending, which mixes what the shader wrote with what was there before, in the ratio that alpha
//! gives.
//!
//! ## Try it
//!
//! Pure blue leaves little of a red fox, since there is little blue in it to keep. Then turn off
//! blending, to see the whole quad:
//!
//! ```sh
//! glprimer run 6 --set tint=0,0,1
//! glprimer run 6 --set blend=0
//! ```

use glprimer::prelude::*;

pub struct Sprite {
    program: Program,
    fox: Texture,
    white: Texture,
}

impl Lesson for Sprite {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["06_sprite/sprite.frag"])?;
        let fox = files.texture("sprite.png")?;
        // A texture that repeats would let a little of each edge show at the opposite one.
        fox.set_wrap(glow::CLAMP_TO_EDGE);
        Ok(Self { program, fox, white: Texture::image(gl, UVec2::ONE, &[255; 4])? })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // The quads overlap at one depth, so let each simply cover the one before it.
        frame.gl.disable(glow::DEPTH_TEST);
        if frame.switch("blend", true) {
            frame.gl.enable(glow::BLEND);
            // What is kept is alpha * new + (1 - alpha) * old.
            frame.gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        }

        // For each quad, its corners: bottom left, bottom right, top left, top right.
        let tints = [
            [Vec3::ONE; 4],
            [frame.color("tint", AMBER); 4],
            [VIOLET.lerp(Vec3::ONE, 0.25); 4],
            [BLUE, BLUE, Vec3::ONE, Vec3::ONE],
        ];
        // Shrinks the row to fit a narrow window, and keeps the image in its own proportions.
        let fit = Mat4::from_scale(Vec3::splat((frame.aspect() / 1.6).clamp(0.625, 1.0)));
        let shape = self.fox.size().as_vec2() / self.fox.size().max_element() as f32;

        for (x, colors) in [-1.11, -0.37, 0.37, 1.11].into_iter().zip(tints) {
            let quad = Model::new(frame.gl, Mesh { colors: colors.to_vec(), ..shapes::quad() })?;
            // The same shader draws the swatch: white times a colour is that colour.
            for (texture, y, half_size) in
                [(&self.fox, 0.28, shape * 0.44), (&self.white, -0.46, Vec2::splat(0.22))]
            {
                let place = Mat4::from_translation(vec3(x, y, 0.0))
                    * Mat4::from_scale(half_size.extend(1.0));
                // Binds the texture to unit 0, and sets the sampler to 0.
                self.program.set_texture("texture", 0, texture)?;
                frame.flat().placed(fit * place).draw(&self.program, &quad)?;
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Sprite>()
}
