//! # Particles
//!
//! You will see a fountain of thousands of sparks. The CPU moves none of them: from one frame to
//! the next, only the time changes.
//!
//! ## Why it works
//!
//! A vertex shader remembers nothing from one frame to the next, so it cannot nudge a spark along.
//! It has no need to. A thing thrown with velocity v is at `v t + g t² / 2` after t seconds, where
//! g is gravity's downward pull. So a spark's whole life follows from how it was launched. That
//! goes in a buffer, once. When a spark lands, its clock wraps round and it is thrown again; each
//! starts at another point of its flight, which keeps the stream steady. The price is that sparks
//! cannot react to anything.
//!
//! Each spark is one vertex, drawn as `POINTS`. OpenGL makes a square of `gl_PointSize` pixels
//! round it, and `gl_PointCoord`, new in GLSL 1.20, tells a fragment where in the square it is.
//! Each needs a switch to be turned on first.
//!
//! Sparks give off light and hide nothing, so they are blended by adding. A sum is the same in
//! any order, which saves sorting them, provided that they write no depth: otherwise the dark
//! corners of a near square would cut holes in the sparks behind it.
//!
//! ## Try it
//!
//! Go to the Moon, or follow just a few sparks. Since any moment can be worked out directly, time
//! can also jump, or run backwards.
//!
//! ```sh
//! glprimer run particles --set gravity=1.6 --eye 0,10,58 --look-at 0,7,0 --set spark_size=0.2
//! glprimer run particles --set count=40 --set spark_size=0.3 --time 1000
//! ```

use std::f32::consts::TAU;

use glprimer::prelude::*;

const SPARKS: i32 = 9000;

pub struct Particles {
    program: Program,
    sparks: VertexArray,
}

/// The velocity of a spark, from one of 42 nozzles in three rings.
fn launch(spark: i32) -> Vec3 {
    let (outwards, upwards) = [(0.8, 7.2), (1.9, 5.8), (3.5, 3.9)][spark as usize % 3];
    let heading = Vec2::from_angle(TAU * (spark % 42) as f32 / 42.0) * outwards;
    // Sines of big, unrelated steps look random enough, and are the same on every run.
    let wobble = Vec3::from([12.9, 78.2, 37.7].map(|step| (step * spark as f32).sin().powi(5)));
    vec3(heading.x, upwards, heading.y) + 0.09 * wobble
}

/// How far through its flight a spark is at time 0. Steps of the golden ratio never bunch up.
fn head_start(spark: i32) -> f32 {
    (f64::from(spark) * 0.618_033_988_75).fract() as f32
}

impl Lesson for Particles {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["20_particles/spark.vert", "20_particles/spark.frag"])?;
        let velocities: Vec<_> = (0..SPARKS).map(launch).collect();
        let head_starts: Vec<_> = (0..SPARKS).map(head_start).collect();

        let mut sparks = VertexArray::new(gl)?;
        for (name, buffer) in [
            ("velocity", VertexBuffer::new(gl, &velocities)?),
            ("head_start", VertexBuffer::new(gl, &head_starts)?),
        ] {
            if let Some(location) = program.attribute_location(name) {
                sparks.attribute(location, &buffer);
            }
        }
        Ok(Self { program, sparks })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let program = &self.program;
        program.set("model_view_projection", frame.model_view_projection())?;
        program.set("time", frame.time())?;
        program.set("gravity", frame.slider("gravity", 9.8, 1.0..=20.0))?;
        program.set("spark_size", frame.slider("spark_size", 0.045, 0.01..=0.3))?;
        program.set("colors", [AMBER, CORAL, VIOLET])?;
        // How many pixels tall a thing of size 1 is, at a distance of 1.
        program.set("pixels_per_unit", frame.projection.y_axis.y * frame.size.y as f32 / 2.0)?;
        let count = frame.steps("count", SPARKS, 1..=SPARKS);

        // OpenGL ES always heeds gl_PointSize, and a core profile always has gl_PointCoord.
        let gl = frame.gl;
        if gl.profile() != Profile::Es {
            gl.enable(glow::PROGRAM_POINT_SIZE);
        }
        if gl.profile() == Profile::Compatibility {
            gl.enable(classic::POINT_SPRITE);
        }

        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE);
        gl.depth_mask(false);
        program.bind();
        Ok(self.sparks.draw_arrays(glow::POINTS, 0..count as usize)?)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 2.7, 10.0), vec3(0.0, 0.95, 0.0)).with_fov(23.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Particles>()
}
