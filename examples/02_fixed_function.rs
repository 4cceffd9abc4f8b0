//! # The fixed-function pipeline
//!
//! You will see the same knot twice, under a warm light and a cool one. No shader draws the left
//! one. The right one comes from a shader that does the same sums.
//!
//! ## Why it works
//!
//! Before shaders, OpenGL had one recipe built in, and a wall of switches to adjust it: lighting on
//! or off, up to eight lights, a material, textures, fog. That is the fixed-function pipeline, and
//! `glUseProgram(0)` still brings it back. It lights each vertex by its normal, which is an arrow
//! of length 1 that points straight out of the surface. Lesson 8 explains how.
//!
//! OpenGL is a state machine: a call such as `glLightfv` draws nothing, but stores a value that
//! holds until it is changed. GLSL 1.x can read those values, as `gl_LightSource`,
//! `gl_FrontMaterial` and the matrices, so one setup serves both knots. What a shader cannot see
//! is the switches. It replaces the recipe, and `glEnable(GL_LIGHTING)` is then a message to
//! nobody: there is light if the shader works it out, and not otherwise.
//!
//! Since version 3.2, OpenGL comes in two profiles. The core profile has dropped all this. The
//! compatibility profile keeps it, and many tutorials still take it for granted.
//!
//! ## Try it
//!
//! Turn off one light, and then lighting as a whole. Only the left knot takes any notice:
//!
//! ```sh
//! glprimer run 2 --set light1=0
//! glprimer run 2 --set lighting=0
//! ```

use classic::{AMBIENT, DIFFUSE, LIGHT0, POSITION, SHININESS, SPECULAR};
use glprimer::prelude::*;

const LIGHT1: u32 = LIGHT0 + 1;

pub struct FixedFunction {
    program: Program,
    knot: Model,
}

impl Lesson for FixedFunction {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files
                .program(&["02_fixed_function/lights.vert", "02_fixed_function/lights.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // The switches are thrown once, for both knots. `frame.switch` gives you each as a tick
        // box in the window, and as a name for --set. Later lessons get their sliders the same way.
        for (name, switch) in
            [("lighting", classic::LIGHTING), ("light0", LIGHT0), ("light1", LIGHT1)]
        {
            if frame.switch(name, true) {
                frame.gl.enable(switch);
            }
        }

        // The depth test keeps, at each pixel, the triangle that is nearest to the camera. At an
        // outline two can be equally near, and "less or equal" then keeps the one drawn later.
        frame.gl.depth_func(glow::LEQUAL);

        // A pane is a column of the picture, with the whole scene in view.
        let [left, right] = frame.panes();

        left.bind();
        frame.gl.use_no_program();
        self.light_and_draw(&left)?;

        right.bind();
        self.program.bind();
        self.light_and_draw(&right)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.06, 0.1, 3.6), vec3(0.06, 0.1, 0.0))
    }
}

impl FixedFunction {
    fn light_and_draw(&self, frame: &Frame) -> Result<()> {
        let fixed = frame.gl.classic()?;

        // The model-view matrix carries things to eye space, where x is to the viewer's right, y is
        // up, and z is towards the viewer. A light's position goes through it on being stored. Ours
        // are in eye space already, so load the identity, the matrix that changes nothing.
        fixed.load_matrix(classic::MODELVIEW, Mat4::IDENTITY);
        // A fourth number of 0 makes a position a direction: a light as far off as the sun.
        for (light, direction_eye, color) in [
            (LIGHT0, vec4(0.7, 0.7, 0.55, 0.0), CORAL.lerp(AMBER, 0.4)),
            (LIGHT1, vec4(-0.9, -0.45, 0.2, 0.0), TEAL),
        ] {
            fixed.light(light, POSITION, direction_eye);
            fixed.light(light, DIFFUSE, color);
            fixed.light(light, SPECULAR, PAPER);
        }
        fixed.light_model(classic::LIGHT_MODEL_AMBIENT, VIOLET * 0.25);

        // The material says how much of each kind of light the surface sends back.
        fixed.material(AMBIENT, PAPER);
        fixed.material(DIFFUSE, PAPER);
        fixed.material(SPECULAR, Vec3::splat(0.35));
        fixed.material(SHININESS, 20.0);

        fixed.load_matrix(classic::PROJECTION, frame.projection);
        fixed.load_matrix(classic::MODELVIEW, frame.view);
        // A model holds the buffers that lesson 1 made by hand, and this draws them in the same way.
        self.knot.draw_classic()
    }
}

fn main() -> ExitCode {
    glprimer::run::<FixedFunction>()
}
