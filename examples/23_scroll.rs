//! # Scrolling
//!
//! You will see a wallpaper of foxes drift by. On the left, dashed seams run between the tiles.
//! On the right there are none.
//!
//! ## Why it works
//!
//! Nothing moves but the place where each pixel looks: add speed times time to `uv`, and the image
//! slides the other way. Rivers, clouds and conveyor belts are all made so. Use the time since the
//! start, and not a little step added in each frame. Steps run faster on a faster machine and
//! gather rounding errors, while a clock gives the same picture at any frame rate.
//!
//! The coordinate soon leaves 0..1, and the obvious way to bring it back is `fract()`. That is what
//! draws the seams. The mipmaps of lesson 7 go on halving down to one texel, and `texture()`
//! chooses among them by how far the coordinate moves from one pixel to the next: the derivatives
//! of lesson 21. Across the jump from 1 to 0 it seems to move by a whole image, so those pixels get
//! the last mipmap, the average of the whole fox. The seam is dashed because derivatives are taken
//! within blocks of 2x2 pixels, and a jump that falls between two blocks goes unseen.
//!
//! The cure is to do less: set the texture to repeat, and leave the coordinate alone.
//!
//! ## Try it
//!
//! Where you must wrap by hand, as in one corner of a larger image, hand over the derivatives of
//! the smooth coordinate. Mend `fract.frag` with
//! `textureGrad(tex, fract(moved), dFdx(moved), dFdy(moved))`. Or let the foxes fall:
//!
//! ```sh
//! glprimer run scroll --set scroll_speed=0,0.5 --set tiles=6
//! ```

use glprimer::prelude::*;

pub struct Scroll {
    with_fract: Program,
    with_repeat: Program,
    image: Texture,
}

impl Lesson for Scroll {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let image = files.texture("sprite.png")?;
        image.set_wrap(glow::REPEAT);
        // The wall is flat, so the nearest mipmap will do.
        image.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
        Ok(Self {
            with_fract: files.program(&["23_scroll/wallpaper.vert", "23_scroll/fract.frag"])?,
            with_repeat: files.program(&["23_scroll/wallpaper.vert", "23_scroll/repeat.frag"])?,
            image,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let speed = Vec2::from(frame.sliders("scroll_speed", [0.2, 0.0], -1.0..=1.0));
        let tiles = frame.slider("tiles", 3.0, 1.0..=12.0);
        let [left, right] = frame.panes();

        // The space between the foxes is clear, so they are blended as in lesson 6.
        frame.gl.enable(glow::BLEND);
        frame.gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        for (pane, side, program) in
            [(left, -1.0, &self.with_fract), (right, 1.0, &self.with_repeat)]
        {
            let reach = vec2(pane.aspect(), 1.0) * tiles / 2.0;
            program.set("center", vec2(side * reach.x, 0.0))?;
            program.set("reach", reach)?;
            program.set_texture("tex", 0, &self.image)?;
            program.set("scroll_speed", speed)?;
            program.set("time", frame.time())?;
            pane.fill(program)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Scroll>()
}
