//! `glprimer view`: draws whatever it is given.

use std::f32::consts::{PI, TAU};
use std::rc::Rc;

use anyhow::Result;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles};

use super::plain::Plain;
use super::sky::Sky;
use crate::camera::Camera;
use crate::lesson::{Asset, Frame};
use crate::mesh::{Mesh, box_around, shapes};
use crate::tools::bind::{Primitive, Shape, StandIns, Subject};
use crate::tools::glsl::upgrade::POINT_SIZE;
use crate::tools::glsl::{Shader, Source, Stage};
use crate::tools::passes::{Passes, has_shadow_map};
use crate::tools::session::{Draw, Drawable, Geometry, LinkedProgram, Session, Variation};

const FROM_ABOVE: Vec3 = Vec3::new(0.0, 2.0, 2.5);

pub struct View {
    session: Rc<Session>,
    linked: Rc<LinkedProgram>,
    /// With none, the shader gets what its bindings ask for.
    meshes: Vec<Rc<Geometry>>,
    /// The last copies that were asked for, with the factors for their size and their colours.
    adjusted: ([f32; 2], Vec<Rc<Geometry>>),
    camera: Camera,
    sky: Option<Sky>,
    blends: bool,
    /// The size of the user's image, for a shader that counts its texels.
    image_size: Option<Vec2>,
}

impl View {
    pub fn load(session: &Rc<Session>) -> Result<Passes> {
        let mut sources = Self::sources(session)?;
        let plain = sources.is_empty().then(|| Plain::new(session)).transpose()?;
        sources.extend(plain.iter().flat_map(Plain::sources));
        let blends = plain.is_some_and(|plain| plain.needs_blending());
        Passes::load(session, sources, |linked| Self::of_program(session, linked, blends))
    }

    /// The same with no pass but the one program, which is all that a port has.
    pub fn load_one_pass(session: &Rc<Session>) -> Result<Passes> {
        let linked = session.build(Self::sources(session)?)?;
        Ok(Self::of_program(session, linked, false)?.into())
    }

    fn sources(session: &Session) -> Result<Vec<Source>> {
        let source = |(stage, path): &(Stage, _)| session.source(*stage, &Asset::on_disk(path));
        Ok(session.inputs.files.shaders.iter().map(source).collect::<Result<_, _>>()?)
    }

    fn of_program(
        session: &Rc<Session>,
        linked: Rc<LinkedProgram>,
        blends: bool,
    ) -> Result<Box<dyn Drawable>> {
        let given = &session.inputs.files;

        let mut files = given.meshes.clone();
        let needs_mesh = files.is_empty() && linked.bindings.subject == Subject::Sphere;
        let is_marked = session.inputs.staging.is_some();
        let StandIns { shape, has_colors, has_uvs_in_texels, .. } = linked.bindings.stand_ins;
        let made = match shape {
            _ if !needs_mesh => None,
            _ if is_marked => Some(telling_mesh()),
            Shape::Sparse => Some(colored(shapes::sphere(7, 5), has_colors)),
            Shape::Plane(normal) => Some(facing(normal, colored(grid(64), has_colors))),
            Shape::Open => Some(colored(open_sphere(), has_colors)),
            Shape::Tiles => Some(facing(Vec3::Y, grid(4))),
            Shape::Square | Shape::Ground => Some(grid(64)),
            Shape::Cube => {
                // Three faces show.
                let turn = Mat3::from_rotation_x(0.45) * Mat3::from_rotation_y(-0.6);
                Some(turned(turn, colored(shapes::cube(), has_colors)))
            }
            Shape::Billboard => Some(quad(Vec2::splat(-0.5), Vec2::splat(0.5), has_colors)),
            Shape::Sphere if has_colors => Some(colored(shapes::sphere(64, 32), true)),
            Shape::Sphere => {
                files.push(session.assets.find("models", "sphere.obj"));
                None
            }
        };
        let mut meshes =
            files.iter().map(|file| session.geometry_at(file)).collect::<Result<Vec<_>>>()?;
        meshes.extend(made.map(|mesh| session.geometry_of(&mesh.into())));
        let counts_texels = has_uvs_in_texels || linked.bindings.subject == Subject::Pixels;
        let named = session.inputs.textures.iter().map(|(_, file)| file);
        let image = given.images.iter().chain(named).next().filter(|_| counts_texels);
        let size_of = |file: &Asset| Some(session.raster(file).ok()?.size().as_vec2());
        let image_size = image.and_then(|file| size_of(&Asset::on_disk(file)));
        for geometry in meshes.iter_mut().filter(|_| has_uvs_in_texels) {
            let size = image_size.or_else(|| size_of(&session.assets.find("models", "grid.png")));
            let mesh = with_uvs_to(size.unwrap_or(Vec2::ONE), geometry.mesh.with_uvs());
            *geometry = session.geometry_of(&mesh.into());
        }
        let mut side = best_side(&meshes);
        if shape == Shape::Ground {
            side = FROM_ABOVE;
        } else if needs_mesh && !is_marked && has_shadow_map(session, &linked) {
            meshes.push(session.geometry_of(&floor().into()));
            side = FROM_ABOVE;
        } else if needs_mesh && !is_marked && shape == Shape::Plane(Vec3::Z) {
            // From the front, a move along z would hardly show.
            side = Vec3::new(1.6, 0.9, 2.6);
        }
        // A sphere around the square's corners would leave it small.
        let inscribed = || vec![session.geometry_of(&shapes::sphere(4, 2).into())];
        let is_square = needs_mesh && !is_marked && shape == Shape::Square;
        let framed = if is_square { inscribed() } else { meshes.clone() };
        session.record().framed = framed;
        let camera = Camera::new(side, Vec3::ZERO).with_min_aspect(0.0);
        let sky = if meshes.is_empty() { None } else { Sky::of(session, &linked)? };
        Ok(Box::new(Self {
            session: session.clone(),
            linked,
            meshes,
            adjusted: ([1.0; 2], Vec::new()),
            sky,
            blends,
            camera,
            image_size,
        }))
    }

    /// A shader sees the size of its vertices, so the model matrix cannot do this.
    fn adjusted_meshes(&mut self, factors: [f32; 2]) -> Vec<Rc<Geometry>> {
        if factors == [1.0; 2] {
            return self.meshes.clone();
        } else if factors != self.adjusted.0 {
            let adjust = |geometry: &Rc<Geometry>| {
                self.session.geometry_of(&scaled(factors, Mesh::clone(&geometry.mesh)).into())
            };
            self.adjusted = (factors, self.meshes.iter().map(adjust).collect());
        }
        self.adjusted.1.clone()
    }
}

impl Drawable for View {
    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let Variation { model, adjustments, .. } = **self.session.variation.borrow();
        let is_dimmed = self.linked.bindings.stand_ins.adds_to_vertex_color;
        let brightness = if is_dimmed { adjustments.color_brightness } else { 1.0 };
        let meshes = self.adjusted_meshes([adjustments.mesh_size, brightness]);
        let projection = adjustments.projection(&frame.camera, frame.projection);
        let frame = &frame.placed(model).seen_through(frame.view, projection);
        let (gl, linked) = (frame.gl, &self.linked);
        let v_runs_down = linked.bindings.host.is_some_and(|host| host.v_runs_down);
        let submit = |frame: &Frame, mesh: Rc<Mesh>| {
            let draw = Draw { v_runs_down, ..Draw::new(frame.into(), Some(mesh)) };
            self.session.submit(&draw, Some(linked))
        };
        self.sky.iter().try_for_each(|sky| sky.draw(frame))?;
        if self.blends {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        }
        linked.program.bind();
        gl.enable_usual_features();
        if let (Primitive::Points, Ok(classic)) = (linked.bindings.primitive, gl.classic())
            && gl.profile() != crate::gl::Profile::Es
            && !linked.shaders.iter().any(|shader| shader.text.contains("gl_PointSize"))
        {
            // The core profile has kept this call.
            gl.disable(glow::PROGRAM_POINT_SIZE);
            classic.point_size(POINT_SIZE);
        }
        if !self.meshes.is_empty() {
            // A sky that a shader puts exactly on the far plane still shows.
            gl.depth_func(glow::LEQUAL);
            // The transparent corners of one sprite must not hide another.
            if linked.bindings.primitive == Primitive::Points && gl.is_enabled(glow::BLEND) {
                gl.depth_func(glow::ALWAYS);
                if adjustments.adds {
                    gl.blend_func(glow::SRC_ALPHA, glow::ONE);
                }
            }
            return meshes.iter().try_for_each(|geometry| submit(frame, geometry.mesh.clone()));
        }
        // Nothing else is drawn, and a sky or a quad often puts itself on the far plane.
        gl.depth_func(glow::ALWAYS);
        let flat = frame.seen_through(Mat4::IDENTITY, Mat4::IDENTITY);
        let StandIns { has_colors, has_uvs_in_texels, counts_texels, .. } =
            linked.bindings.stand_ins;
        let texels = self.image_size.filter(|_| counts_texels).unwrap_or(frame.size.as_vec2());
        let last_uv = if has_uvs_in_texels { texels } else { Vec2::ONE };
        let quad = |least, most| {
            Rc::new(with_uvs_to(last_uv, scaled([1.0, brightness], quad(least, most, has_colors))))
        };
        match linked.bindings.subject {
            Subject::Sphere => submit(&flat, quad(Vec2::NEG_ONE, Vec2::ONE)),
            // p5.js's rectangle has uv equal to its position. With no camera to turn it over, its
            // top edge is at the bottom of the picture.
            Subject::Quad(0.0, 1.0) if v_runs_down => {
                let mut rectangle = Rc::unwrap_or_clone(quad(Vec2::ZERO, Vec2::ONE));
                rectangle.uvs.iter_mut().for_each(|uv| uv.y = 1.0 - uv.y);
                submit(&flat, rectangle.into())
            }
            Subject::Quad(least, most) => {
                submit(&flat, quad(Vec2::splat(least), Vec2::splat(most)))
            }
            Subject::Pixels => {
                let scale = Mat4::from_scale((2.0 / texels).extend(1.0));
                let projection = Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0)) * scale;
                submit(&frame.seen_through(Mat4::IDENTITY, projection), quad(Vec2::ZERO, texels))
            }
            Subject::Sky => {
                let turned = Mat4::from_mat3(Mat3::from_mat4(frame.view));
                let size = adjustments.mesh_size;
                let cube = scaled([size, 1.0], shapes::cube());
                let shrunk = frame.projection * Mat4::from_scale(Vec3::splat(size.recip()));
                submit(&frame.seen_through(turned, shrunk), cube.into())
            }
            Subject::Vertices(count) => {
                let mode = if count == 4 && linked.bindings.primitive.mode() != glow::PATCHES {
                    glow::TRIANGLE_STRIP
                } else {
                    linked.bindings.primitive.mode()
                };
                let array = self.session.array_without_mesh(linked, count)?;
                let call = || _ = array.draw_arrays(mode, 0..count);
                self.session.submit(
                    &Draw { mode, call: Some(&call), ..Draw::new(frame.into(), None) },
                    Some(linked),
                )
            }
        }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn has_edges(&self) -> bool {
        let supplied = |shader: &Shader| shader.supplied || shader.stage == Stage::Fragment;
        !self.meshes.is_empty() || !self.linked.shaders.iter().all(supplied)
    }
}

/// Something for the sphere to cast its shadow on.
fn floor() -> Mesh {
    let mut mesh = facing(Vec3::Y, shapes::quad());
    mesh.positions.iter_mut().for_each(|at| *at = *at * 1.7 - Vec3::Y);
    mesh
}

/// A sphere that lacks a slice, on the side of it that is away from the light.
fn open_sphere() -> Mesh {
    shapes::sheet(64, 32, |uv| {
        let turn =
            Mat3::from_rotation_y((0.94 * uv.x - 0.03) * TAU) * Mat3::from_rotation_x(-PI * uv.y);
        (turn * Vec3::NEG_Y, turn * Vec3::NEG_Y)
    })
}

/// A quad of so many cells each way.
fn grid(cells: u32) -> Mesh {
    shapes::sheet(cells, cells, |uv| ((uv * 2.0 - 1.0).extend(0.0), Vec3::Z))
}

/// Turns a mesh that faces +Z about the X axis, so that it faces along `normal`.
fn facing(normal: Vec3, mesh: Mesh) -> Mesh {
    turned(Mat3::from_cols(Vec3::X, normal.cross(Vec3::X), normal), mesh)
}

fn turned(turn: Mat3, mut mesh: Mesh) -> Mesh {
    mesh.positions.iter_mut().chain(&mut mesh.normals).for_each(|at| *at = turn * *at);
    mesh
}

/// A mesh with no colours is white.
fn scaled([size, brightness]: [f32; 2], mut mesh: Mesh) -> Mesh {
    mesh.positions.iter_mut().for_each(|at| *at *= size);
    if brightness != 1.0 {
        mesh.colors.resize(mesh.positions.len(), Vec3::ONE);
        mesh.colors.iter_mut().for_each(|color| *color *= brightness);
    }
    mesh
}

fn with_uvs_to(last: Vec2, mut mesh: Mesh) -> Mesh {
    mesh.uvs.iter_mut().for_each(|uv| *uv *= last);
    mesh
}

/// A mesh for marking. On the white sphere, a position would pass for a normal and a colour could
/// be left out. This one is also coarse, so that it shows what is worked out only at the vertices.
fn telling_mesh() -> Mesh {
    let mut mesh = shapes::torus(18, 10);
    mesh.colors = mesh.positions.iter().map(|place| 0.65 + 0.25 * place.zxy()).collect();
    mesh
}

/// A shape that is red, green, blue and yellow towards its four corners, if it is to have colours.
fn colored(mut mesh: Mesh, has_colors: bool) -> Mesh {
    let color = |position: &Vec3| {
        let Vec2 { x, y } = position.truncate() * 0.5 + 0.5;
        let mixed = Vec3::X.lerp(Vec3::Y, x).lerp(Vec3::Z.lerp(Vec3::X + Vec3::Y, x), y);
        mixed / mixed.max_element()
    };
    if has_colors {
        mesh.colors = mesh.positions.iter().map(color).collect();
    }
    mesh
}

/// A quad whose corners are at `least` and `most`.
fn quad(least: Vec2, most: Vec2, has_colors: bool) -> Mesh {
    let mut mesh = colored(shapes::quad(), has_colors);
    for position in &mut mesh.positions {
        *position = Vec2::select(position.truncate().cmpgt(Vec2::ZERO), most, least).extend(0.0);
    }
    mesh
}

/// From the front, unless that would show something flat edge-on.
fn best_side(meshes: &[Rc<Geometry>]) -> Vec3 {
    let corners = meshes.iter().filter_map(|mesh| mesh.corners()).flat_map(<[Vec3; 2]>::from);
    let extent = box_around(corners).map_or(Vec3::ZERO, |(least, most)| most - least);
    if extent.x.min(extent.y) >= 0.5 * extent.z {
        Vec3::Z * 3.2
    } else if extent.y <= extent.x {
        FROM_ABOVE
    } else {
        Vec3::new(2.8, 0.8, 1.4)
    }
}
