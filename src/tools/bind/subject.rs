//! What to draw with a program when the user names no mesh.

use glam::Vec3;

use super::guess::{Guesser, PIXEL};
use super::stand_ins::reads_texels_at;
use super::{Attribute, Image, Input, Primitive, Role, Sampler, Space};
use crate::gl::Variable;
use crate::tools::glsl::flow::{Dependency, Usage};
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{Expr, ExprKind, Type};
use crate::tools::glsl::{Shader, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Sphere,
    /// A box around the camera.
    Sky,
    /// A quad with no camera, whose corners are at these values of x and y.
    Quad(f32, f32),
    /// A quad whose corners are counted in pixels.
    Pixels,
    /// No mesh: the shader makes this many vertices out of `gl_VertexID`.
    Vertices(usize),
}

impl Subject {
    pub const FILL: Self = Self::Quad(-1.0, 1.0);

    pub(super) fn for_program(
        shaders: &[Shader],
        guesser: &Guesser,
        attributes: &[Input],
        uniforms: &[(Variable, Role)],
        primitive: Primitive,
    ) -> Self {
        let reads = |attribute| attributes.iter().any(|input| input.role == Some(attribute));
        let is_lit =
            guesser.has(|role| matches!(role, Role::LightPosition(_) | Role::CameraPosition(_)));
        let is_sky = |it: &Dependency| {
            uniforms.iter().any(|(sampler, role)| {
                *sampler.name == *it.input
                    && (Sampler::is_cube(sampler.ty) || *role == Role::Image(Image::Sky))
            })
        };
        let looks_out = |position: &str| {
            let mut lookups = guesser.flow().facts(position, Usage::Coordinate);
            lookups.any(|it| it.own.through.len() < 2 && it.others.iter().any(is_sky))
        };
        let mut own =
            shaders.iter().filter(|shader| shader.stage == Stage::Vertex && !shader.supplied);
        let Some(vertex) = own.next() else {
            // A supplied vertex shader has these only if the fragment shader asked for a place in space.
            let in_space =
                guesser.has(|role| matches!(role, Role::Matrix(m) if m.to != Space::Clip));
            let has_points = primitive == Primitive::Points;
            return if reads(Attribute::Normal) || in_space && is_lit || has_points {
                Self::Sphere
            } else if guesser
                .has(|role| *role == Role::Image(Image::Sky) || guesser.mentions("samplerCube"))
                && guesser.placed().is_some_and(|placed| looks_out(&placed.input))
            {
                Self::Sky
            } else {
                Self::FILL
            };
        };
        if !reads(Attribute::Position)
            && !reads(Attribute::PositionAndUv)
            && guesser.mentions("gl_VertexID")
        {
            // Without a table, a strip of four covers both usual formulas: the quad and the one big triangle.
            let usual = if primitive == Primitive::Triangles { 4 } else { 1000 };
            return Self::Vertices(table_length(vertex, "gl_VertexID").unwrap_or(usual));
        } else if guesser.mentions("gl_VertexID")
            && table_length(vertex, "gl_VertexID").is_some_and(|length| length < 8)
        {
            return Self::Quad(-0.5, 0.5);
        } else if guesser.billboard_corner().is_some() || lays_plane_down(vertex) {
            return Self::Sphere;
        }
        let Some(placed) = guesser.placed() else {
            let has_matrix = uniforms.iter().any(|(uniform, _)| uniform.ty.columns == 4);
            let solid = reads(Attribute::Normal)
                || has_matrix
                || guesser.mentions("gl_ModelViewProjectionMatrix");
            return if solid { Self::Sphere } else { Self::FILL };
        };
        let flow = guesser.flow();
        let is_flat = reads(Attribute::PositionAndUv)
            || attributes.iter().any(|input| *input.name == *placed.input && input.ty.rows == 2);
        let has_camera = placed.through.iter().any(|factor| {
            matches!(guesser.role(&factor.matrix), Some(Role::Matrix(m)) if m.from != m.to)
        });
        let named_sky = Name::new(&vertex.name).is("sky|skybox|cube texture|box")
            && guesser.mentions("samplerCube")
            && plane_normal(vertex).is_none();
        let shades_surface = reads(Attribute::Normal) || is_lit;
        let is_filter = || primitive != Primitive::Points && filters_a_picture(guesser, uniforms);
        let over_pixels =
            flow.facts(&placed.input, Usage::Clip).flat_map(|fact| &fact.others).any(|other| {
                !other.direct
                    && matches!(guesser.role(&other.input), Some(Role::Resolution | Role::Width))
            });
        let colors_it_flat =
            vertex.syntax().is_some_and(|it| it.outputs(Stage::Vertex).count() == 0)
                && !["gl_FragCoord", "gl_FrontColor", "gl_TexCoord"]
                    .iter()
                    .any(|it| guesser.mentions(it));
        match () {
            _ if !shades_surface && reads_texels_at(guesser, Attribute::Position) => Self::Pixels,
            _ if has_camera
                && !is_flat
                && !shades_surface
                && (looks_out(&placed.input) || named_sky || guesser.mentions("xyww")) =>
            {
                Self::Sky
            }
            _ if has_camera && !is_flat && (shades_surface || !is_filter()) => Self::Sphere,
            _ if has_camera && colors_it_flat => Self::Quad(-0.5, 0.5),
            _ if has_camera => Self::FILL,
            _ if over_pixels && placed.scale >= 2.0 && colors_it_flat => Self::Quad(30.0, 200.0),
            _ if over_pixels && placed.scale >= 2.0 => Self::Pixels,
            _ if placed.scale == 2.0 => Self::Quad(0.0, 1.0),
            // In the pixels of a window whose size is written into the shader.
            _ if placed.scale < 0.02 => Self::Quad(0.0, 2.0 / placed.scale as f32),
            _ if reads(Attribute::Normal) && !is_flat => Self::Sphere,
            // What is built on the corners must not fall outside the picture.
            _ if primitive != Primitive::Triangles => Self::Quad(-0.5, 0.5),
            // A shape of one colour must have an outline to show where it was moved to.
            _ if colors_it_flat && flow.clip.len() > 1 => Self::Quad(-0.5, 0.5),
            _ => Self::FILL,
        }
    }
}

/// Whether this is a post-process pass, whose engine draws a quad through an ordinary camera.
fn filters_a_picture(guesser: &Guesser, uniforms: &[(Variable, Role)]) -> bool {
    let is_screen = |(uniform, role): &(Variable, Role)| match role {
        Role::Image(image) if image.is_of_a_pass() => true,
        Role::Image(Image::Curves | Image::ColorTable(_) | Image::Video(_)) => true,
        Role::Image(_) if guesser.has_rectangle_texture() => !guesser.moves_vertices(),
        Role::Image(_) => {
            Name::new(&uniform.name)
                .is("t|screen|scene|frame|framebuffer|fbo|render|rendered|buffer|source|src|input")
                || guesser.flow().facts(&uniform.name, Usage::Sampled).count() > 2
                || guesser.flow().is(&uniform.name, Usage::Dotted) && !guesser.moves_vertices()
        }
        _ => matches!(role, Role::Resolution | Role::Texel | Role::Width | Role::Height),
    };
    let color = &guesser.flow().color;
    let paints_by_pixel = color.iter().any(|it| &*it.input == PIXEL && !it.only_in_alpha)
        && color.iter().all(|it| {
            !matches!(guesser.role(&it.input), Some(Role::Attribute(_) | Role::Image(_)))
        });
    uniforms.iter().any(is_screen) || paints_by_pixel && !guesser.moves_vertices()
}

/// Which way the plane faces that a vertex shader was written for, if it was: terrain and water
/// raise y by a wave or a height map, a flag does that to z, and a floor takes its uv from `xz`.
pub(super) fn plane_normal(vertex: &Shader) -> Option<Vec3> {
    fn axes_of_position(expr: &Expr) -> Option<&str> {
        let ExprKind::Field(vector, axes) = &expr.kind else { return None };
        let name = vector.name().filter(|name| !name.starts_with("gl_"))?;
        Name::new(name).is("position|vertex|p").then_some(axes)
    }
    let (mut moved, mut reads_xz, mut calls) = (String::new(), false, false);
    for expr in vertex.syntax()?.expressions() {
        match &expr.kind {
            ExprKind::Assign(_, target, value) => moved
                .extend(axes_of_position(target).filter(|it| axes_of_position(value) != Some(it))),
            ExprKind::Call { .. } => calls = true,
            // In `vec3(p.x, height, p.z)` y is replaced.
            ExprKind::Construct(parts) if let [x, y, z, ..] = &parts[..] => {
                let is_height = !matches!(y.kind, ExprKind::Float(_))
                    && y.children().into_iter().chain([y]).all(|it| axes_of_position(it).is_none());
                let is_wave =
                    |it: &Expr| it.walk().any(|it| matches!(it.kind, ExprKind::Call { .. }));
                match [x, y, z].map(axes_of_position) {
                    [Some("x"), None, Some("z")] => reads_xz |= is_height || is_wave(y),
                    [Some("x"), Some("y"), None] if is_wave(z) => moved.push('z'),
                    _ => {}
                }
            }
            _ => reads_xz |= axes_of_position(expr) == Some("xz"),
        }
    }
    let moves_only = |axis| !moved.is_empty() && moved.chars().all(|it| it == axis) && calls;
    match () {
        _ if moves_only('y') || moved.is_empty() && reads_xz => Some(Vec3::Y),
        _ => moves_only('z').then_some(Vec3::Z),
    }
}

/// Whether a vertex shader makes `vec3(p.x, height, p.y)` of a 2D attribute.
pub(super) fn lays_plane_down(vertex: &Shader) -> bool {
    let Some(syntax) = vertex.syntax() else { return false };
    let is_axis = |expr: &Expr, axis: &str| {
        matches!(&expr.kind, ExprKind::Field(vector, name) if name == axis && vector.ty == Type::VEC2
            && syntax.inputs(Stage::Vertex).any(|it| Some(it.id) == vector.variable()))
    };
    syntax.expressions().any(|expr| {
        matches!(&expr.kind, ExprKind::Construct(parts)
            if matches!(&parts[..], [x, _, z, ..] if is_axis(x, "x") && is_axis(z, "y")))
    })
}

/// The length of the array that `gl_VertexID` or `gl_PrimitiveID` indexes.
pub(super) fn table_length(shader: &Shader, id: &str) -> Option<usize> {
    // `gl_PrimitiveID / 2` is the number of a face of two triangles.
    let is_id = |index: &Expr| match &index.kind {
        ExprKind::Binary("/", index, _) => id != "gl_VertexID" && index.name() == Some(id),
        _ => index.name() == Some(id),
    };
    let expressions = shader.syntax().into_iter().flat_map(|syntax| syntax.expressions());
    let lengths = expressions.filter_map(|expr| match &expr.kind {
        ExprKind::Index(array, index) if is_id(index) => match array.ty {
            Type::Array(_, length) => length,
            _ => None,
        },
        _ => None,
    });
    lengths.min()
}
