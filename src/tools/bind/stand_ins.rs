//! What the stand-in mesh and images must be like for a program's effect to show.

use std::path::Path;

use glam::Vec3;

use super::guess::Guesser;
use super::open::TILING;
use super::subject::{lays_plane_down, plane_normal, table_length};
use super::{Attribute, Image, Input, Primitive, Role, Subject};
use crate::gl::Variable;
use crate::tools::glsl::flow::{DEPTH, Dependency, Usage};
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{ExprKind, Syntax};
use crate::tools::glsl::{Shader, Stage};

const TEXT: &str = "text|font|glyph|glyphs|sdf";

#[derive(Clone, Copy, Debug)]
pub struct StandIns {
    /// What is drawn for [`Subject::Sphere`].
    pub shape: Shape,
    /// Whether vertex colour is all that colours the program. Elsewhere it is a tint, and white.
    pub has_colors: bool,
    /// Whether its images stand for what an earlier pass drew, and so do not repeat.
    pub is_post_process: bool,
    /// The colour image that must have transparent parts, and what it shows.
    pub cutout: Option<(Image, Cutout)>,
    /// Whether it counts the texels of its images, which must then have the picture's size.
    pub counts_texels: bool,
    /// Whether its uvs count texels, as those of a rectangle texture do.
    pub has_uvs_in_texels: bool,
    /// Whether it chooses among the mipmaps itself.
    pub reads_mipmaps: bool,
    /// Whether it needs blending: it draws particles, or something shows in its alpha alone.
    pub blends: bool,
    /// Whether its points fade to black, and so are meant to be added to each other.
    pub glows: bool,
    /// Whether it turns v over, as for images that are loaded top row first.
    pub flips_v: bool,
    /// Whether its vertex or geometry shader may take the mesh out of the picture.
    pub moves_vertices: bool,
    /// Whether a larger mesh would give another picture.
    pub depends_on_size: bool,
    /// Whether the near and far planes may have a say in its colour.
    pub shows_depth: bool,
    /// Whether it encodes for the screen what it has not decoded, and so expects linear light.
    pub expects_linear_light: bool,
    /// Whether it does that to a picture whose highlights it compresses.
    pub maps_tones: bool,
    /// Whether it adds one image to another.
    pub adds_images: bool,
    /// Whether it adds something to the colour of a vertex.
    pub adds_to_vertex_color: bool,
    /// Whether it looks an image up more than once, or has a number to set.
    pub does_more_than_copy: bool,
    /// Whether it takes a point that it has unprojected for a direction, as if the eye were at 0.
    pub looks_at_sky: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Sphere,
    /// A sphere of so few vertices that what is drawn at each stands apart.
    Sparse,
    /// A sphere that lacks a slice, so that back faces show.
    Open,
    /// Of twelve triangles, for a shader that has a table of its faces or vertices.
    Cube,
    /// With its normal.
    Plane(Vec3),
    /// A level plane of a few cells, for tessellation to refine.
    Tiles,
    /// A plane in x and y, which the shader lays on the ground. It is seen from above.
    Ground,
    /// Upright, and nearly as high as the picture.
    Square,
    /// A square of side 1, whose corners the shader lays out along the camera's axes.
    Billboard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cutout {
    Sprite,
    /// The usual test image with a few holes, which leaves most of a lit surface.
    Holes,
    /// A soft disc.
    Particle,
    /// Letters.
    Font,
}

impl StandIns {
    pub(super) fn for_program(
        shaders: &[Shader],
        guesser: &Guesser,
        attributes: &[Input],
        uniforms: &[(Variable, Role)],
        (subject, primitive): (Subject, Primitive),
    ) -> Self {
        let mentions = |words: &str| words.split(' ').any(|word| guesser.mentions(word));
        let is_color_map = |role: &Role| matches!(role, Role::Image(image) if image.is_color());
        let is_pattern = |role: &Role| {
            *role == Role::Attribute(Attribute::Uv)
                || *role == Role::Diffuse && guesser.reads_normals()
        };
        let mut color_maps = uniforms.iter().filter(|(_, role)| is_color_map(role));
        let is_flat = !matches!(subject, Subject::Sphere | Subject::Sky);
        // `texelFetch` multiplies its coordinates to count texels, and never repeats an image.
        let only_fetches = mentions("texelFetch") && !mentions("texture textureLod textureGrad");
        let cutout = color_maps.clone().find_map(|(sampler, role)| {
            let Role::Image(image) = role else { return None };
            Some((*image, cutout(shaders, guesser, sampler)?))
        });
        let mut vertex = shaders.iter().filter(|it| it.stage == Stage::Vertex && !it.supplied);
        let has_table = |shader| {
            let mut ids = ["gl_PrimitiveID", "gl_VertexID"].into_iter().filter(|id| mentions(id));
            ids.any(|id| table_length(shader, id).is_some_and(|length| (6..=36).contains(&length)))
        };
        let is_sparse = matches!(primitive, Primitive::Points | Primitive::Patches(_))
            && (!mentions("EmitVertex") || mentions("triangle_strip gl_PointCoord"));
        // A batch of sprites has a colour at each vertex, which tints their image.
        let has_colors = attributes.iter().any(|input| input.role == Some(Attribute::Color));
        let is_sprite =
            (cutout.is_some() || has_colors && guesser.has(is_color_map)) && !mentions("gl_Color");
        let glows = mentions("gl_PointCoord")
            && !mentions("discard")
            && guesser
                .flow()
                .color
                .iter()
                .any(|it| &*it.input == "gl_PointCoord" && !it.only_in_alpha && !it.direct);
        let shape = match () {
            _ if matches!(primitive, Primitive::Patches(_))
                && shaders.iter().any(|it| plane_normal(it) == Some(Vec3::Y)) =>
            {
                Shape::Tiles
            }
            _ if is_sparse => Shape::Sparse,
            _ if subject == Subject::Sphere && shaders.iter().any(has_table) => Shape::Cube,
            _ if vertex.clone().any(lays_plane_down) => Shape::Ground,
            _ if subject == Subject::Sphere
                && mentions("gl_FrontFacing")
                && !guesser.moves_vertices() =>
            {
                Shape::Open
            }
            _ if subject != Subject::Sphere || guesser.reads_normals() => Shape::Sphere,
            _ if guesser.billboard_corner().is_some() => Shape::Billboard,
            _ if let Some(normal) = vertex.find_map(plane_normal) => Shape::Plane(normal),
            _ if is_raised_by_a_map(guesser) => Shape::Plane(Vec3::Y),
            _ if is_sprite => Shape::Square,
            _ if !guesser.moves_vertices() && paints_by_uv(guesser) => Shape::Square,
            _ => Shape::Sphere,
        };
        let expects_linear_light = guesser.has(|role| matches!(role, Role::Image(_)))
            && !mentions("mainImage")
            && guesser.flow().encodes_gamma
            && !guesser.flow().decodes_gamma;
        let is_picture = |name: &str| guesser.role(name).is_some_and(|it| is_color_map(&it));
        let is_added = |(sampler, _): &(Variable, Role)| {
            let mut sums = guesser.flow().meetings(&sampler.name, Usage::Summed);
            sums.any(|(own, it)| own.negated == it.negated && is_picture(&it.input))
        };
        Self {
            expects_linear_light,
            adds_to_vertex_color: attributes.iter().any(|it| {
                it.role == Some(Attribute::Color) && guesser.flow().is(&it.name, Usage::Summed)
            }),
            maps_tones: expects_linear_light
                && is_flat
                && color_maps.clone().any(|(sampler, _)| {
                    mentions("exp exposure") || guesser.flow().is(&sampler.name, Usage::Divisor)
                }),
            adds_images: color_maps.clone().nth(1).is_some() && color_maps.clone().any(is_added),
            shape,
            cutout,
            has_colors: has_colors
                && !guesser.has(|role| is_color_map(role) || is_pattern(role))
                && !mentions("gl_TexCoord"),
            // Shadertoy's textures repeat.
            is_post_process: is_flat
                && !mentions("mainImage")
                && (only_fetches || !color_maps.any(|(sampler, _)| is_repeated(guesser, sampler))),
            counts_texels: mentions("texelFetch texelFetchOffset textureSize")
                || guesser.has_rectangle_texture()
                || guesser.has(|role| matches!(role, Role::ImageSize(_))),
            has_uvs_in_texels: reads_texels_at(guesser, Attribute::Uv),
            reads_mipmaps: mentions("textureLod texture2DLod texture2DLodEXT textureGrad"),
            blends: matches!(cutout, Some((_, Cutout::Particle)))
                || cutout.is_some()
                    && !guesser.reads_normals()
                    && !mentions("discard")
                    && passes_alpha_on(guesser)
                || shows_in_alpha(shaders, guesser),
            glows,
            flips_v: !shaders.iter().filter_map(|it| it.host).any(|host| host.v_runs_down)
                && flips_v(guesser),
            depends_on_size: !is_flat
                && (guesser.moves_vertices()
                    || paints_by_position(guesser)
                    || guesser.flow().read.contains(DEPTH)),
            shows_depth: guesser.has(|role| *role == Role::Image(Image::Depths))
                || subject == Subject::Sphere
                    && (guesser.flow().read.contains(DEPTH) || paints_by_position(guesser)),
            does_more_than_copy: uniforms.iter().any(|(uniform, role)| match role {
                Role::Image(_) => guesser.flow().facts(&uniform.name, Usage::Sampled).count() > 1,
                Role::Initializer(_) => true,
                _ => matches!(role, Role::Constant(numbers) if numbers != &[1.0]),
            }),
            looks_at_sky: is_flat && unprojects_to_sky(guesser),
            moves_vertices: subject == Subject::Sphere && guesser.moves_vertices(),
        }
    }
}

fn is_raised_by_a_map(guesser: &Guesser) -> bool {
    let mut maps = guesser.roles().filter(|(_, role)| **role == Role::Image(Image::Height));
    maps.any(|(name, _)| guesser.flow().facts(name, Usage::Clip).next().is_some())
}

/// Whether a program does more with its uv than look up an image once. A sphere would hide half of
/// such a pattern, and bend the rest.
fn paints_by_uv(guesser: &Guesser) -> bool {
    let flow = guesser.flow();
    let is = |attribute| move |it: &Dependency| guesser.is_attribute(it, attribute);
    let uvs = guesser.roles().filter(|(_, role)| **role == Role::Attribute(Attribute::Uv));
    let mut uvs = uvs.map(|(name, _)| name).chain(["gl_MultiTexCoord0"]);
    let is_worked_on = |uv| {
        let lookups = flow.facts(uv, Usage::Coordinate);
        [Usage::Summed, Usage::Compared, Usage::Rounded].into_iter().any(|it| flow.is(uv, it))
            || lookups.into_iter().any(|it| !it.own.direct)
    };
    !flow.color.iter().any(is(Attribute::Position))
        && (flow.color.iter().any(is(Attribute::Uv)) || uvs.any(is_worked_on))
}

/// Whether a program looks up a rectangle texture at an attribute, which must then count texels.
pub(super) fn reads_texels_at(guesser: &Guesser, attribute: Attribute) -> bool {
    let flow = || guesser.flow();
    let is_raw = |it: &Dependency| {
        let mut factors = flow().facts(&it.input, Usage::Multiplied).flat_map(|fact| &fact.others);
        guesser.is_attribute(it, attribute)
            && it.scale < 16.0
            && !factors.any(|it| guesser.is_size(&it.input))
    };
    let mut lookups =
        guesser.rectangle_textures().flat_map(|name| flow().facts(name, Usage::Sampled));
    lookups.any(|lookup| lookup.others.iter().any(is_raw))
}

/// What a colour image should show, if the program needs parts of it to be transparent.
fn cutout(shaders: &[Shader], guesser: &Guesser, sampler: &Variable) -> Option<Cutout> {
    let facts = |usage| guesser.flow().facts(&sampler.name, usage);
    let places: Vec<_> = facts(Usage::Sampled).flat_map(|fact| &fact.others).collect();
    let is_text = |name| Name::new(name).is(TEXT);
    let colors_text = |(name, role): (_, &Role)| matches!(role, Role::Constant(_)) && is_text(name);
    let is_for_text = |shader: &Shader| {
        Path::new(&shader.name)
            .file_name()
            .is_some_and(|it| Name::new(&it.to_string_lossy()).is(TEXT))
    };
    let mut outputs = facts(Usage::Output).peekable();
    // A bright-pass filter tests the colour, and then the alpha that it has itself set to 0.
    let tests_color = facts(Usage::Compared).any(|it| !it.own.is_alpha && it.own.scale < 1.0);
    let shows_alpha = outputs.peek().is_some()
        && outputs.all(|it| it.own.is_alpha)
        && !tests_color
        && guesser.roles().filter(|(_, role)| matches!(role, Role::Image(_))).count() == 1
        && places.iter().any(|it| guesser.is_place(it));
    let is_named = is_text(&sampler.name)
        || guesser.roles().any(colors_text)
        || shaders.iter().any(is_for_text);
    if places.iter().any(|place| &*place.input == "gl_PointCoord") {
        Some(Cutout::Particle)
    } else if (is_named || shows_alpha) && !guesser.reads_normals() {
        Some(Cutout::Font)
    } else {
        let mut tests = facts(Usage::Compared).chain(facts(Usage::Blend));
        let is_surface = guesser.reads_normals() && facts(Usage::Blend).next().is_none();
        let cutout = if is_surface { Cutout::Holes } else { Cutout::Sprite };
        (tests.any(|fact| fact.own.is_alpha) && !tests_color).then_some(cutout)
    }
}

/// Whether a colour image reaches the output whole, and not through a mix with another.
fn passes_alpha_on(guesser: &Guesser) -> bool {
    let is_image = |it: &&Dependency| matches!(guesser.role(&it.input), Some(Role::Image(it)) if it.is_color());
    guesser.flow().color.iter().filter(is_image).count() == 1
}

/// Whether something that varies over the picture or in time reaches only the output's alpha. So
/// does a fade, which is known by its first value of 0.5.
fn shows_in_alpha(shaders: &[Shader], guesser: &Guesser) -> bool {
    let varies = |it: &Dependency| {
        matches!(guesser.role(&it.input), Some(Role::Attribute(_) | Role::Image(_) | Role::Time(_)))
            || matches!(&*it.input, "gl_FragCoord" | "gl_PointCoord" | DEPTH)
            || matches!(guesser.role(&it.input), Some(Role::Constant(it)) if it == [0.5])
    };
    // Most shaders end in `vec4(color, 1.0)`, and a long one is then spared the analysis.
    let computes_alpha = |syntax: &Syntax| {
        let outputs: Vec<_> = syntax.outputs(Stage::Fragment).map(|it| &*it.name).collect();
        let is_output = |name| name == "gl_FragColor" || outputs == [name];
        syntax.expressions().any(|expr| match &expr.kind {
            ExprKind::Assign(_, target, value) if target.root().name().is_some_and(is_output) => {
                !matches!(&value.kind, ExprKind::Construct(parts)
                    if parts.last().is_some_and(|last| syntax.constant(last).is_some()))
            }
            _ => false,
        })
    };
    let fragment = shaders.iter().filter(|it| it.stage == Stage::Fragment && !it.supplied);
    !guesser.mentions("mainImage")
        && fragment.filter_map(Shader::syntax).any(computes_alpha)
        && guesser.flow().color.iter().any(|it| it.only_in_alpha && varies(it))
}

/// Whether every lookup of a colour image has v turned over.
fn flips_v(guesser: &Guesser) -> bool {
    let images = guesser.roles().filter(|(_, role)| **role == Role::Image(Image::Color));
    let lookups = images.flat_map(|(name, _)| guesser.flow().facts(name, Usage::Sampled));
    let places = lookups.flat_map(|it| &it.others).filter(|it| it.direct && guesser.is_place(it));
    places.map(|it| it.flips_y).reduce(|a, b| a && b) == Some(true)
}

fn unprojects_to_sky(guesser: &Guesser) -> bool {
    let unprojects = |role: &Role| matches!(role, Role::Matrix(it) if it.from > it.to);
    guesser.mentions("samplerCube")
        && guesser.has(unprojects)
        && !guesser.has(|role| matches!(role, Role::CameraPosition(_) | Role::Image(Image::Depths)))
}

/// Whether the colour depends on where a point of the mesh is.
fn paints_by_position(guesser: &Guesser) -> bool {
    let Some(placed) = guesser.placed() else { return false };
    guesser.flow().color.iter().any(|it| it.input == placed.input)
        || [Usage::Coordinate, Usage::Compared]
            .into_iter()
            .any(|usage| guesser.flow().facts(&placed.input, usage).next().is_some())
}

/// Whether an image is tiled or scrolled.
fn is_repeated(guesser: &Guesser, sampler: &Variable) -> bool {
    let flow = guesser.flow();
    let leaves_the_image = |it: &Dependency| match guesser.role(&it.input) {
        Some(Role::Attribute(_)) => it.direct && it.scale > 1.0,
        Some(Role::Time(_)) => it.direct || !flow.is(&it.input, Usage::Angle),
        Some(Role::Constant(_) | Role::Initializer(_)) => {
            Name::new(&it.input).is(TILING) || Name::new(&it.input).is("uv|texture scale|offset")
        }
        _ => false,
    };
    flow.facts(&sampler.name, Usage::Sampled).flat_map(|fact| &fact.others).any(leaves_the_image)
}

impl Image {
    /// Whether it is a part of a G-buffer.
    pub fn is_of_a_pass(self) -> bool {
        matches!(self, Self::Positions | Self::EyePositions | Self::Normals | Self::Depths)
    }
}
