//! # Making texture coordinates
//!
//! You will see two turning knots that wear the same sunset, and neither uses the uvs of its
//! mesh. The left one looks carved out of the picture. The right one mirrors it, like chrome.
//!
//! ## Why it works
//!
//! Texture coordinates are only numbers that leave the vertex shader, so it can make them up.
//!
//! *Planar* coordinates come from the position. Each is the distance from a plane, which is one dot
//! product. The image goes straight through the model, like a projector's beam that nothing stops,
//! and smears wherever the surface runs along the beam. It suits terrain, and meshes with no uvs.
//!
//! *Sphere-map* coordinates come from the direction in which the line of sight bounces off. The
//! image is taken to be a photograph of a mirror ball, which shows every direction somewhere,
//! and the shader finds the spot on the ball that bounces the same way. The picture then slides
//! over the surface as it turns, as a reflection does.
//!
//! The fixed-function pipeline had both recipes, behind `glTexGen`. `draw_fixed` below orders
//! them the old way, and `texgen.vert` is all that they ever did.
//!
//! ## Try it
//!
//! Turn on `fixed_function`, and see that nothing changes. Then turn it off and try what `glTexGen`
//! could not do: wrap the image round a cylinder, with `atan(gl_Vertex.x, gl_Vertex.z) / 3.14` in
//! place of `dot(s_plane, gl_Vertex)`.
//!
//! ```sh
//! glprimer run texgen --set fixed_function=true
//! glprimer run texgen --mesh sphere --set s_plane=0.5,0.5,0,0.5
//! ```

use glprimer::prelude::*;

pub struct Texgen {
    program: Program,
    knot: Model,
    image: Texture,
}

impl Lesson for Texgen {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["16_texgen/texgen.vert", "16_texgen/texgen.frag"])?;
        let image = files.texture("landscape.png")?;
        image.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
        image.set_wrap(glow::MIRRORED_REPEAT);
        Ok(Self { program, knot: Model::new(gl, files.mesh_or(shapes::knot(150, 16))?)?, image })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let s_plane = frame.sliders("s_plane", [0.4, 0.0, 0.0, 0.5], -1.0..=1.0).into();
        let t_plane = frame.sliders("t_plane", [0.0, 0.36, 0.0, 0.52], -1.0..=1.0).into();
        let fixed_function = frame.switch("fixed_function", false);
        let turn = Mat4::from_rotation_y(0.6 * (0.7 * frame.time()).sin());

        self.program.set_texture("image", 0, &self.image)?;
        self.program.set("s_plane", s_plane)?;
        self.program.set("t_plane", t_plane)?;
        frame.gl.enable(glow::CULL_FACE);
        let [left, right] = frame.placed(turn).panes();
        for (pane, mode) in [(left, classic::OBJECT_LINEAR), (right, classic::SPHERE_MAP)] {
            if fixed_function {
                self.draw_fixed(&pane, mode, [s_plane, t_plane])?;
            } else {
                self.program.set("sphere_map", mode == classic::SPHERE_MAP)?;
                pane.draw(&self.program, &self.knot)?;
            }
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.1, 5.4), vec3(0.0, 0.1, 0.0)).with_fov(30.0)
    }
}

impl Texgen {
    fn draw_fixed(&self, frame: &Frame, mode: u32, planes: [Vec4; 2]) -> Result<()> {
        let (gl, fixed) = (frame.gl, frame.gl.classic()?);
        gl.use_no_program();
        for (coordinate, plane) in [classic::S, classic::T].into_iter().zip(planes) {
            fixed.tex_gen_mode(coordinate, mode);
            fixed.tex_gen_plane(coordinate, classic::OBJECT_PLANE, plane);
        }
        for switch in [glow::TEXTURE_2D, classic::TEXTURE_GEN_S, classic::TEXTURE_GEN_T] {
            gl.enable(switch);
        }

        // The shader's one line of lighting, as in lesson 2.
        for switch in [classic::LIGHTING, classic::LIGHT0, classic::NORMALIZE] {
            gl.enable(switch);
        }
        fixed.load_matrix(classic::MODELVIEW, Mat4::IDENTITY);
        fixed.light(classic::LIGHT0, classic::POSITION, vec4(0.36, 0.48, 0.8, 0.0));
        fixed.light(classic::LIGHT0, classic::DIFFUSE, Vec3::ONE);
        fixed.material(classic::EMISSION, Vec3::splat(0.4));
        fixed.material(classic::DIFFUSE, Vec3::splat(0.7));
        fixed.material(classic::AMBIENT, Vec3::ZERO);
        fixed.material(classic::SPECULAR, Vec3::ZERO);

        frame.bind();
        frame.load_matrices()?;
        self.knot.draw_classic()
    }
}

fn main() -> ExitCode {
    glprimer::run::<Texgen>()
}
