//! What kind of image a sampler expects, and what kind a file holds.

use super::*;
use crate::tools::bind::{Plane, Sampler};

const KINDS: &[(&str, Image)] = &[
    ("noise|random|perlin|dither|dudv|mask", Image::Noise),
    ("shadow|ssao|lightmap", Image::White),
    ("light texture !projection", Image::White),
    ("orm|arm", Image::MetallicRoughness),
    ("metallic roughness", Image::MetallicRoughness),
    ("ao|occlusion", Image::Occlusion),
    ("emission|glow|ke", Image::Emission),
    ("specular|shininess !diffuse", Image::Specular),
    ("normal|bump", Image::NormalMap),
    ("diffuse|color|base", Image::Color),
    ("opacity|transparency", Image::Opacity),
    ("position", Image::Positions),
    ("height|displacement|disp|parallax|elevation", Image::Height),
    ("depth", Image::Depths),
    ("roughness|pr", Image::Roughness),
    ("metallic|pm", Image::Metallic),
    ("brdf", Image::Brdf),
    ("velocity|motion", Image::Grey),
    ("matcap", Image::Matcap),
    ("ramp|gradient|lut|lookup|toon", Image::Ramp),
    ("sky|skybox|environment|equirectangular|equirect|panorama|irradiance|reflection", Image::Sky),
];

const LETTERS: &[(&str, Image)] =
    &[("n", Image::NormalMap), ("p", Image::Positions), ("z", Image::Depths)];

/// What the name of a sampler or of an image file says. A letter counts only where it is all that
/// the name has, since it may be part of an engine's prefix.
pub fn image_named(name: &Name) -> Option<Image> {
    let is_letter = name.0.iter().filter(|word| *word != "texture" && *word != "u").count() == 1;
    // MTL's `map_d` is opacity, while `d_tex` and `wall_d.png` are diffuse.
    if name.0 == ["texture", "d"] {
        return Some(Image::Opacity);
    }
    name.look_up(KINDS).or(name.look_up(LETTERS).filter(|_| is_letter))
}

impl Input<'_> {
    /// Whether its name is that of a colour image, or says nothing.
    pub(super) fn may_be_picture(&self) -> bool {
        matches!(image_named(&self.leaf), None | Some(Image::Color))
    }

    /// Whether it is a sampler from which a deferred pass learns where the surface is.
    pub(super) fn stores_places(&self) -> bool {
        self.variable.ty.is_sampler()
            && matches!(image_named(&self.leaf), Some(Image::Positions | Image::Depths))
    }
}

impl Guesser<'_> {
    pub(super) fn sampler(&self, input: &Input) -> Guess {
        let is = |usage| self.flow().is(&input.key, usage);
        let has_light_matrix = self.has(|role| matches!(role, Role::LightMatrix { .. }));
        let has_lights =
            has_light_matrix || self.has(|role| matches!(role, Role::LightPosition(_)));
        let is_on_mesh = self.reads_normals();
        let is_alone = self.uniforms.iter().filter(|u| u.variable.ty.is_sampler()).count() == 1;
        let is_decoded =
            || self.flow().facts(&input.key, Usage::Dotted).any(|it| it.own.scale == 2.0);
        let carves = || {
            self.has(|role| *role == Role::Attribute(Attribute::Tangent)) && !has_light_matrix
                || self.flow().facts(&input.key, Usage::Coordinate).next().is_some()
        };
        if let Some(plane) = Plane::named(&input.leaf).filter(|_| self.shows_video()) {
            return by_name(Role::Image(Image::Video(plane)));
        } else if !is_on_mesh && let Some(table) = self.table_of_colors(input) {
            return by_use(Role::Image(table));
        }
        let image = match image_named(&input.leaf) {
            // On a mesh, a depth map either carves it or shades it from a light.
            Some(Image::Depths) if is_on_mesh && carves() => Image::Height,
            Some(Image::Depths) if is_on_mesh && has_lights => Image::White,
            Some(Image::NormalMap)
                if !is_on_mesh
                    && (self.uniforms.iter().any(Input::stores_places)
                        || input.leaf.is("g|gbuffer|depth")) =>
            {
                Image::Normals
            }
            // A shader that samples nothing else is there to show this one.
            Some(Image::White) if !is_on_mesh && is_alone && !has_light_matrix => Image::Height,
            Some(Image::Color) if self.is_second_of_its_name(input) => Image::SecondColor,
            Some(image) => image,
            // What is looked up through a light's matrix and compared is a shadow map.
            None if has_light_matrix && is(Usage::Compared) && !is(Usage::Multiplied) => {
                return by_use(Role::Image(Image::White));
            }
            None if self.mentions("xyww") && self.mentions("atan") => {
                return by_use(Role::Image(Image::Sky));
            }
            None if self.mentions("normalize")
                && input.variable.ty.scalar != Scalar::Sampler(glow::SAMPLER_1D)
                && (is(Usage::Normalized) || is_on_mesh && is_decoded())
                && is(Usage::Dotted)
                && !is(Usage::Output) =>
            {
                return by_use(Role::Image(Image::NormalMap));
            }
            None if is_on_mesh && self.is_read_by_light(input) => {
                return by_use(Role::Image(Image::Ramp));
            }
            None if !is_alone && self.is_mask(input) => return by_use(Role::Image(Image::Noise)),
            // A filter that joins two pictures would show nothing with the same one twice.
            None if self.is_second_picture(input) => {
                return by_use(Role::Image(Image::SecondColor));
            }
            None => Image::Color,
        };
        by_name(Role::Image(image))
    }

    pub(super) fn sampler_named(&self, key: &str) -> Option<&Input<'_>> {
        self.uniforms.iter().find(|it| it.key == key && it.variable.ty.is_sampler())
    }

    /// Whether the samplers are named for a video's luma and for its colour.
    pub(super) fn shows_video(&self) -> bool {
        let samplers = self.uniforms.iter().filter(|it| it.variable.ty.is_sampler());
        let planes: Vec<_> = samplers.filter_map(|it| Plane::named(&it.leaf)).collect();
        planes.contains(&Plane::Y) && (planes.contains(&Plane::Uv) || planes.contains(&Plane::V))
    }

    /// The table that a sampler reads, if only the colours of another image say where.
    fn table_of_colors(&self, input: &Input) -> Option<Image> {
        let samplers = || self.uniforms.iter().filter(|it| it.variable.ty.is_sampler());
        let is_picture = |it: &Input| it.may_be_picture() && !it.leaf.is("uv");
        samplers().nth(1).filter(|_| !Sampler::is_cube(input.variable.ty))?;
        let lookups = self.flow().facts(&input.key, Usage::Sampled);
        let places: Vec<_> = lookups.flat_map(|it| &it.others).map(|it| &*it.input).collect();
        let source = samplers().find(|it| it.key != input.key && places.contains(&&*it.key))?;
        let varies = |place: &&str| {
            place.starts_with("gl_") || self.attributes.iter().any(|it| it.key == *place)
        };
        if !is_picture(source) || places.iter().any(varies) {
            return None;
        }
        // The last index of a layer gives the side away.
        let side = [64, 32].into_iter().find(|side| {
            [".0", "."].iter().any(|end| self.mentions(&format!("{}{end}", side - 1)))
        });
        let is_volume = input.variable.ty.scalar == Scalar::Sampler(glow::SAMPLER_3D);
        let has_layers = is_volume || self.flow().is(&source.key, Usage::Rounded);
        Some(match image_named(&input.leaf) {
            _ if has_layers => Image::ColorTable(side.unwrap_or(16)),
            Some(Image::Ramp) => Image::Ramp,
            _ => Image::Curves,
        })
    }

    /// Whether it is looked up by how much light there is, as a toon shader's ramp is.
    fn is_read_by_light(&self, input: &Input) -> bool {
        let is_light = |it: &Dependency| self.role(&it.input).is_some_and(|it| it.locates_light());
        let places = || self.flow().facts(&input.key, Usage::Sampled).flat_map(|it| &it.others);
        input.variable.ty.scalar == Scalar::Sampler(glow::SAMPLER_2D)
            && places().any(is_light)
            && places().all(|it| !it.direct && !self.is_attribute(it, Attribute::Uv))
    }

    /// Whether it multiplies one image as `w`, and one as `1.0 - w`.
    pub fn fades_images(&self, input: &Input) -> bool {
        let is_image =
            |it: &Dependency| *it.input != *input.key && self.sampler_named(&it.input).is_some();
        [true, false].into_iter().all(|negated| {
            self.flow().facts(&input.key, Usage::Multiplied).any(|Fact { own, others, .. }| {
                !own.is_alpha && own.negated == negated && others.iter().any(is_image)
            })
        })
    }

    /// Whether it only says how much of another image shows.
    fn is_mask(&self, input: &Input) -> bool {
        let facts = |usage| self.flow().facts(&input.key, usage).filter(|it| !it.own.is_alpha);
        let blends =
            !self.flow().is(&input.key, Usage::Output) && facts(Usage::Blend).next().is_some();
        facts(Usage::Coordinate).next().is_none() && (blends || self.fades_images(input))
    }

    /// Whether it is the `diffuse2` that follows a `diffuse1`.
    fn is_second_of_its_name(&self, input: &Input) -> bool {
        let stem = |it: &Input| it.key.replace(|c: char| c.is_ascii_digit(), "");
        let alike = self.uniforms.iter().filter(|it| stem(it) == stem(input));
        alike.take_while(|it| it.key != input.key).count() % 2 == 1
    }

    /// Samplers whose names say nothing take the two test images in turn, by the alphabet. A
    /// blurred picture is the same one again.
    fn is_second_picture(&self, input: &Input) -> bool {
        let is_plain = |it: &&Input| {
            it.variable.ty == input.variable.ty
                && it.may_be_picture()
                && !it.leaf.is("blur|blurred|bloom")
                && self.table_of_colors(it).is_none()
                && !self.is_mask(it)
        };
        let mut plain: Vec<_> = self.uniforms.iter().filter(is_plain).collect();
        plain.sort_by_key(|it| image_named(&it.leaf).is_none());
        plain.iter().position(|it| it.key == input.key).is_some_and(|place| place % 2 == 1)
    }
}
