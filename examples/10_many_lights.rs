//! # Many lights
//!
//! You will see a white knot on a white floor. All the colour comes from eight lights: a low
//! moon, four bulbs that circle the knot, and three spotlights whose pools overlap.
//!
//! ## Why it works
//!
//! Light adds. Two lamps give the sum of what each gives alone, so the shader loops over an array
//! and keeps a total. Where pools of different colours cross, they add up towards white.
//!
//! One struct describes all three kinds. A directional light is so far off that only its direction
//! matters, which it says with a 0 as the fourth number of its position. A point light has a 1
//! there, and fades with the square of the distance. A spotlight is a point light that shines only
//! within a cone. Nothing here casts a shadow: each pixel knows the lights, but not what stands
//! between. That takes lesson 33.
//!
//! Eight was as many lights as the fixed-function pipeline promised. A shader is limited only by
//! room for uniforms and by time, since every light is worked out at every pixel. Early cards could
//! not jump, so a loop needed a count that the compiler knew, and WebGL 1 still asks for one.
//! Today's cards loop and branch freely; lesson 29 times a branch.
//!
//! ## Try it
//!
//! See each kind alone: the moon, a bulb and a spotlight. Then open up the cones:
//!
//! ```sh
//! glprimer run 10 --set solo=1
//! glprimer run 10 --set solo=2
//! glprimer run 10 --set solo=6
//! glprimer run 10 --set cone=30
//! ```

use std::f32::consts::{FRAC_PI_2, TAU};

use glprimer::prelude::*;

/// The same struct as in `lights.frag`, but in world space.
struct Light {
    position: Vec4,
    color: Vec3,
    aim: Vec3,
    /// Degrees from the middle of the beam to its edge.
    cone: f32,
}

pub struct ManyLights {
    lit: Program,
    glowing: Program,
    knot: Model,
    floor: Model,
    bulb: Model,
}

impl Lesson for ManyLights {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            lit: files.program(&["09_phong/phong.vert", "10_many_lights/lights.frag"])?,
            glowing: files.program(&["01_compile_link/place.vert", "10_many_lights/bulb.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
            floor: Model::new(gl, files.mesh("quad.obj")?)?,
            bulb: Model::new(gl, shapes::sphere(16, 8))?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // From 1 to 8, only that light is on.
        let solo = frame.steps("solo", 0, 0..=8);
        let cone = frame.slider("cone", 14.0, 5.0..=60.0);

        for (i, light) in (0..).zip(lights(frame.time(), cone)) {
            let is_on = solo == 0 || solo == i + 1;
            let member = |name| format!("lights[{i}].{name}");
            // A matrix moves a vector only as much as its fourth number says, so this one product
            // is right for a point and for a direction.
            self.lit.set(&member("position_eye"), frame.view * light.position)?;
            self.lit.set(&member("color"), if is_on { light.color } else { Vec3::ZERO })?;
            self.lit.set(&member("aim_eye"), frame.view.transform_vector3(light.aim))?;
            self.lit.set(&member("cone_cosine"), light.cone.to_radians().cos())?;

            // A light is only numbers. To be seen, it needs something drawn in its place.
            if is_on && light.position.w == 1.0 {
                let place = Mat4::from_translation(light.position.truncate())
                    * Mat4::from_scale(Vec3::splat(0.06));
                self.glowing.set("color", light.color)?;
                frame.placed(place).draw(&self.glowing, &self.bulb)?;
            }
        }

        // The depth test drops a fragment that lies behind what its pixel already shows. Drawing
        // near things first spares the shader the pixels that they hide.
        frame.draw(&self.lit, &self.knot)?;
        let under_knot = Mat4::from_translation(vec3(0.0, -1.1, 0.0))
            * Mat4::from_rotation_x(-FRAC_PI_2)
            * Mat4::from_scale(Vec3::splat(3.4));
        frame.placed(under_knot).draw(&self.lit, &self.floor)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 4.2, 10.6), vec3(0.0, -0.75, 0.3)).with_fov(30.0)
    }
}

fn lights(time: f32, cone: f32) -> [Light; 8] {
    let around = |turns: f32, radius: f32, height: f32| {
        let (sin, cos) = (turns * TAU).sin_cos();
        vec3(radius * sin, height, radius * cos)
    };
    let bare =
        |position: Vec4, color: Vec3| Light { position, color, aim: Vec3::ZERO, cone: 180.0 };
    let bulb = |turns: f32, color: Vec3| {
        bare(around(turns + 0.04 * time, 3.1, -0.65).extend(1.0), 1.3 * color)
    };
    let spot = |turns: f32, color: Vec3| {
        let position = around(turns, 2.0, 4.5) + Vec3::Z;
        let aim = (around(turns, 0.8, -1.1) + 0.7 * Vec3::Z - position).normalize();
        Light { position: position.extend(1.0), color: 20.0 * color, aim, cone }
    };
    [
        bare(vec4(0.2, 0.25, 1.0, 0.0), 0.7 * BLUE),
        bulb(0.125, AMBER),
        bulb(0.375, VIOLET),
        bulb(0.625, CORAL),
        bulb(0.875, TEAL),
        spot(0.17, CORAL),
        spot(0.5, BLUE),
        spot(0.83, TEAL),
    ]
}

fn main() -> ExitCode {
    glprimer::run::<ManyLights>()
}
