//! # Environment maps
//!
//! You will see a ball of chrome and a ball of glass, afloat over a lake at sunset. Drag to look
//! around: the scenery goes all the way round.
//!
//! ## Why it works
//!
//! What is far enough away looks the same from anywhere in the scene, so its colour depends only
//! on the direction in which you look. A cube map stores that: six square images on a box around
//! you. It is sampled with a direction in place of a uv. The largest of x, y and z picks the
//! face, and the other two, divided by it, pick the texel.
//!
//! Everything here is one question: which way does the line of sight go in the end? For the sky it
//! goes straight on. Off chrome it bounces, and `reflect` gives the new direction. Into glass it
//! bends, by an amount that depends on the index of refraction, and `refract` gives that. It bends
//! again on the way out, far enough to turn the world upside down. Real glass also reflects a
//! little, and most at its rim, by the law of lesson 25.
//!
//! The scenery is fixed to the world, so the directions must be in world space. And there are two
//! cheats: the map holds only the scenery, so neither ball shows in the other, and where the ray
//! leaves the glass is a guess that is right only for a ball.
//!
//! ## Try it
//!
//! Give each face a plain colour to see where the rays end up. Then set the index to that of water
//! (1.33), diamond (2.42) or air (1), or try another shape:
//!
//! ```sh
//! glprimer run environment_map --set show_faces=true
//! glprimer run environment_map --set refractive_index=1.05 --mesh knot
//! ```

use glprimer::picture::Picture;
use glprimer::prelude::*;

pub struct EnvironmentMap {
    shiny: Program,
    sky: Program,
    ball: Model,
    quad: Model,
    scenery: Texture,
    faces: Texture,
}

/// Papers the four walls with one picture. Mirroring every other wall makes the corners match.
fn scenery(gl: &Gl, picture: &Picture) -> Result<Texture> {
    let side = picture.width.min(picture.height);
    let last = side - 1;
    // Unlike every other texture, a face of a cube map starts with its top row.
    let wall = Picture::from_fn(side, side, |x, y| picture.pixel(x, last - y)).pixels;
    let mirrored = Picture::from_fn(side, side, |x, y| picture.pixel(last - x, last - y)).pixels;
    let [ceiling, floor] = [last, 0].map(|y| picture.pixel(0, y).repeat((side * side) as usize));

    // +X, -X, +Y, -Y, +Z, -Z.
    let faces = [&wall[..], &wall, &ceiling, &floor, &mirrored, &mirrored];
    let map = Texture::cube_map(gl, side, &faces.concat())?;
    // The rim of a ball squeezes half the world into a few pixels, and would sparkle.
    map.generate_mipmaps();
    map.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
    Ok(map)
}

fn plain_faces(gl: &Gl) -> Result<Texture> {
    const SIDE: u32 = 256;
    let face = |color: Vec3| {
        let texel = color.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8);
        texel.repeat((SIDE * SIDE) as usize)
    };
    Ok(Texture::cube_map(gl, SIDE, &[CORAL, TEAL, PAPER, VIOLET, AMBER, BLUE].map(face).concat())?)
}

impl Lesson for EnvironmentMap {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            shiny: files
                .program(&["32_environment_map/shiny.vert", "32_environment_map/shiny.frag"])?,
            sky: files.program(&["32_environment_map/sky.vert", "32_environment_map/sky.frag"])?,
            ball: Model::new(gl, files.mesh_or(shapes::sphere(48, 24))?)?,
            quad: Model::new(gl, shapes::quad())?,
            scenery: scenery(gl, &*files.picture("landscape.png")?)?,
            faces: plain_faces(gl)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let (shiny, sky) = (&self.shiny, &self.sky);
        let map = if frame.switch("show_faces", false) { &self.faces } else { &self.scenery };

        // This lets a filter reach from one face into the next, as it always does in OpenGL ES.
        if frame.gl.profile() != Profile::Es {
            frame.gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        }
        frame.gl.enable(glow::CULL_FACE);
        shiny.set_texture("environment", 0, map)?;
        shiny.set("view_projection", frame.projection * frame.view)?;
        shiny.set("eye_world", frame.eye())?;
        shiny.set("refractive_index", frame.slider("refractive_index", 1.5, 1.0..=2.5))?;
        for (x, is_glass) in [(-0.78, false), (0.78, true)] {
            let frame = frame.placed(self.ball.arranged(Vec3::X * x, Vec3::splat(0.66)));
            shiny.set("model", frame.model)?;
            shiny.set("normal_to_world", frame.normal_matrix())?;
            shiny.set("is_glass", is_glass)?;
            frame.draw(shiny, &self.ball)?;
        }

        // The sky comes last, so that the depth test spares it the pixels that are taken. It lies
        // exactly on the far plane, at the depth that the clear left, so "less" would drop it.
        frame.gl.depth_func(glow::LEQUAL);

        // Only the camera's turning counts. However far you walk, the horizon comes no closer.
        let turn = Mat4::from_mat3(Mat3::from_mat4(frame.view));
        sky.set("inverse_view_projection", (frame.projection * turn).inverse())?;
        sky.set_texture("environment", 0, map)?;
        frame.draw(sky, &self.quad)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.2, 3.1), Vec3::ZERO).with_fov(41.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<EnvironmentMap>()
}
