//! # A selection circle
//!
//! You will see a green ring draped over hills, such as a strategy game draws round the unit that
//! you picked. Beside it, the same shader makes a mess of a cube.
//!
//! ## Why it works
//!
//! A ring made of triangles would sink into the hills and float over the hollows. So there is no
//! ring: the ground paints it on itself. The vertex shader passes on each vertex's position, and
//! the fragment shader measures how far that is from the centre as on a map, with x and z alone.
//! From 3.0 to 3.5 it writes green, and anywhere else the texture.
//!
//! Leaving out the height makes the ring really a tube, which runs up and down for ever and
//! colours all that it passes through. Ground crosses it just once. The cube shows it for what it
//! is: stripes down the walls, and a second ring underneath. The position is in model space, so
//! each model has a tube of its own, which goes where the model goes.
//!
//! These shaders are in the style of WebGL 1, whose GLSL ES is close to GLSL 1.10 but has no
//! built-in attributes or matrices. Everything comes in under names that the author chose; these
//! are the ones that the Babylon.js engine uses.
//!
//! ## Try it
//!
//! In `selection.frag`, set `from_center` to `length(vPosition)`, and the tube becomes a hollow
//! ball, which leaves a spot on each face of the cube. Or look from above, where the ring is a true
//! circle, and then from below:
//!
//! ```sh
//! glprimer run 11 --set cube=0 --eye 0,28,0 --look-at 0,0,0
//! glprimer run 11 --eye 9,-13,22
//! ```

use glprimer::prelude::*;

pub struct SelectionCircle {
    program: Program,
    terrain: Model,
    cube: Model,
    ground: Texture,
    bricks: Texture,
}

impl Lesson for SelectionCircle {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        // The ring is measured before any matrix, so it is the mesh that must be large enough.
        let mut cube = shapes::cube();
        cube.positions.iter_mut().for_each(|position| *position *= 3.2);

        let lesson = Self {
            program: files.program(&[
                "11_selection_circle/selection.vert",
                "11_selection_circle/selection.frag",
            ])?,
            terrain: Model::new(gl, files.mesh("terrain.obj")?)?,
            cube: Model::new(gl, files.mesh_or(cube)?)?,
            ground: files.texture("ground.png")?,
            bricks: files.texture("bricks.png")?,
        };
        lesson.ground.set_wrap(glow::CLAMP_TO_EDGE);
        Ok(lesson)
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // At an outline, two faces can have the same depth. This lets the later one win.
        frame.gl.depth_func(glow::LEQUAL);

        self.draw_ringed(frame, &self.terrain, &self.ground)?;

        if frame.switch("cube", true) {
            let aside = Mat4::from_translation(vec3(7.7, 0.6, 0.6))
                * Mat4::from_rotation_y(0.45)
                * Mat4::from_scale(Vec3::splat(0.37));
            self.draw_ringed(&frame.placed(aside), &self.cube, &self.bricks)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(4.5, 15.5, 20.0), vec3(1.7, -0.1, 0.5)).with_fov(24.5)
    }
}

impl SelectionCircle {
    fn draw_ringed(&self, frame: &Frame, model: &Model, texture: &Texture) -> Result<()> {
        // A vector meets the rightmost matrix first: the model matrix, here called "world", then
        // the view, then the projection. That is the lens, and leads from eye space to clip space.
        self.program.set("worldViewProjection", frame.projection * frame.view * frame.model)?;
        self.program.set_texture("textureSampler", 0, texture)?;
        frame.draw(&self.program, model)
    }
}

fn main() -> ExitCode {
    glprimer::run::<SelectionCircle>()
}
