//! # Attributes
//!
//! You will see two paper flowers. The left one is handed to the driver a vertex at a time, in
//! every frame. The right one was handed over once, in buffers.
//!
//! ## Why it works
//!
//! A uniform has one value for a whole draw. An attribute has one for each vertex, and only the
//! vertex shader can read it. `gl_Vertex` and `gl_Normal` are built-in attributes; this shader
//! declares one of its own, `petal_color`. Like a uniform it has a location, which
//! `glGetAttribLocation` gives, and which is -1 if the shader does not use it.
//!
//! The first way to feed it is immediate mode. Between `glBegin` and `glEnd`, `glVertexAttrib4f`
//! sets the attribute's current value, and `glVertex3f` sends off a vertex with all the values
//! that are current. So the position comes last. It is easy to read, but it costs several calls
//! for each vertex in each frame, and the core profile has dropped it.
//!
//! The second way is a buffer, which is an array in the graphics card's own memory. A vertex array
//! object records which buffer feeds which location, and then one call draws it all. The shader
//! cannot tell the two ways apart. From here on we use buffers: `Model::new` fills them, and
//! `frame.draw` makes the vertex array and the draw call.
//!
//! ## Try it
//!
//! A current value stays until it is replaced. Send a colour only for the first corner of each
//! triangle, and on the left the other two corners inherit it:
//!
//! ```sh
//! glprimer run 4 --set every_corner=0
//! ```

use std::f32::consts::TAU;

use glprimer::prelude::*;

pub struct Attributes {
    program: Program,
    location: Option<u32>,
    positions: Vec<Vec3>,
    colors: Vec<Vec4>,
    array: VertexArray,
}

impl Lesson for Attributes {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let vertex = Shader::compile(gl, Stage::Vertex, &files.text("04_attributes/petals.vert")?)?;
        let fragment =
            Shader::compile(gl, Stage::Fragment, &files.text("04_attributes/petals.frag")?)?;
        let program = Program::link(gl, &[vertex, fragment])?;

        let location = program.attribute_location("petal_color");
        let (positions, colors) = flower();

        let mut array = VertexArray::new(gl)?;
        // A built-in attribute has no location. It has a call of its own: glVertexPointer.
        let buffer = VertexBuffer::new(gl, &positions)?;
        gl.classic()?.client_array(&mut array, ClientArray::Vertex, &buffer);
        if let Some(location) = location {
            // glVertexAttribPointer and glEnableVertexAttribArray.
            array.attribute(location, &VertexBuffer::new(gl, &colors)?);
        }
        Ok(Self { program, location, positions, colors, array })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let every_corner = frame.switch("every_corner", true);
        let fixed = frame.gl.classic()?;
        let [left, right] = frame.panes();

        // All else is set first: after glBegin, only vertices may be described.
        self.program.bind();
        fixed.load_matrix(classic::PROJECTION, left.projection);
        fixed.load_matrix(classic::MODELVIEW, left.view);

        left.bind();
        fixed.begin(glow::TRIANGLES);
        for (corner, (&position, &color)) in self.positions.iter().zip(&self.colors).enumerate() {
            if let Some(location) = self.location
                && (every_corner || corner % 3 == 0)
            {
                frame.gl.vertex_attrib(location, color);
            }
            fixed.vertex(position);
        }
        fixed.end();

        right.bind();
        Ok(self.array.draw_arrays(glow::TRIANGLES, 0..self.positions.len())?)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.0, 2.65), Vec3::ZERO)
    }
}

/// A position and a colour for each corner of each triangle.
fn flower() -> (Vec<Vec3>, Vec<Vec4>) {
    const PETALS: u8 = 12;
    // Each ring of petals: its radius, its colour at the heart and its colour at the tips.
    let rings = [(1.0, BLUE, TEAL), (0.72, VIOLET, CORAL), (0.42, CORAL, AMBER)];

    let mut corners = Vec::new();
    for (ring, (radius, heart, tip)) in (0_u8..).zip(rings) {
        for petal in 0..PETALS {
            // Each ring lies a little above the last, turned by half a petal.
            let point = |reach: f32, aside: f32| {
                let turns = (f32::from(petal) + f32::from(ring) / 2.0 + aside) / f32::from(PETALS);
                (Vec2::from_angle(turns * TAU) * radius * reach).extend(f32::from(ring) * 0.05)
            };
            // A petal is two triangles. One is darker, which makes it look folded.
            for (side, shade) in [(-0.5, 1.0), (0.5, 0.72)] {
                corners.push((point(1.0, 0.0), tip * shade));
                corners.push((point(0.74, side), heart.lerp(tip, 0.5) * shade));
                corners.push((point(0.0, 0.0), heart * shade));
            }
        }
    }
    corners.into_iter().map(|(position, color)| (position, color.extend(1.0))).unzip()
}

fn main() -> ExitCode {
    glprimer::run::<Attributes>()
}
