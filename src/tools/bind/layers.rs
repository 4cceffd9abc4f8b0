//! What a sampler sees of a material: one of its maps, several packed together, or a plain value.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};

use super::{Bindings, Image, Role};
use crate::mesh::{Channel, Map, MapKind, Material, Wrap};
use crate::picture::Picture;
use crate::tools::formats::Raster;

/// How high a white texel of a bump map is above a black one, as a share of the image's width.
/// The MTL specification gives no unit.
const BUMP_HEIGHT: f32 = 0.01;

/// One property of a material on its way into a texture.
pub struct Layer {
    pub map: Option<Map>,
    /// What multiplies the map, or stands for it where there is none.
    pub factor: Vec3,
}

impl Bindings {
    fn has(&self, wanted: Role) -> bool {
        self.has_any(|role| *role == wanted)
    }

    /// What goes into the texture of a sampler. Nothing does where a test image suits it better.
    pub fn layers(&self, image: Image, material: &Material) -> Vec<Layer> {
        // A factor goes into the texture only if the shader does not read it from a uniform.
        let layer = |kind, role, factor: Vec3| {
            let is_read = factor != Vec3::ZERO && self.has(role);
            Layer { map: material.map(kind), factor: if is_read { Vec3::ONE } else { factor } }
        };
        let alone = |kind| Layer { map: material.map(kind), factor: Vec3::ONE };
        let roughness =
            || layer(MapKind::Roughness, Role::Roughness, [material.roughness; 3].into());
        let metallic = || layer(MapKind::Metallic, Role::Metallic, [material.metallic; 3].into());
        let reads_alpha = |(uniform, role): &(crate::gl::Variable, Role)| {
            matches!(role, Role::Diffuse | Role::Tint) && uniform.ty.rows == 4
        };
        match image {
            Image::Color => {
                let mut layers = vec![alone(MapKind::Diffuse), alone(MapKind::Opacity)];
                // A shader with no sampler for opacity looks for it in the colour's alpha.
                if layers[1].map.is_none() || self.has(Role::Image(Image::Opacity)) {
                    layers.pop();
                }
                layers
            }
            Image::Opacity if self.uniforms.iter().any(reads_alpha) => {
                vec![alone(MapKind::Opacity)]
            }
            Image::Opacity => {
                vec![layer(MapKind::Opacity, Role::Opacity, Vec3::splat(material.opacity))]
            }
            Image::Specular => vec![alone(MapKind::Specular)],
            Image::NormalMap => vec![alone(MapKind::Normal)],
            Image::Height if material.map(MapKind::Height).is_some() => {
                vec![alone(MapKind::Height)]
            }
            Image::Height => vec![alone(MapKind::Normal)],
            Image::Emission => vec![layer(MapKind::Emission, Role::Emission, material.emission)],
            Image::Roughness => vec![roughness()],
            Image::Metallic => vec![metallic()],
            Image::Occlusion => vec![alone(MapKind::Occlusion)],
            Image::MetallicRoughness => vec![alone(MapKind::Occlusion), roughness(), metallic()],
            _ => Vec::new(),
        }
    }

    /// Whether a sampler gets the material's plain value where the material has no map for it.
    pub fn takes_factor(&self, image: Image) -> bool {
        match image {
            Image::Color => self.has(Role::Diffuse) || self.has(Role::Tint),
            Image::Specular => self.has(Role::Specular),
            _ => image.is_uniform(),
        }
    }

    /// The material as this program should see it, if it has a map that no sampler reads.
    pub fn without_unread_maps(&self, material: &Material) -> Option<Material> {
        let reads = |image| self.has(Role::Image(image));
        let is_read = |kind: &MapKind| match kind {
            MapKind::Emission => reads(Image::Emission),
            MapKind::Roughness => reads(Image::Roughness) || reads(Image::MetallicRoughness),
            MapKind::Metallic => reads(Image::Metallic) || reads(Image::MetallicRoughness),
            _ => true,
        };
        let read: Vec<_> = material.maps.iter().map(|map| map.kind).filter(is_read).collect();
        (read.len() < material.maps.len()).then(|| material.clone().with_only_maps(&read))
    }
}

/// A layer with its image, if it has one that could be read.
pub struct Source<'a> {
    layer: &'a Layer,
    raster: Option<&'a Raster>,
    channel: Channel,
}

impl<'a> Source<'a> {
    pub fn new(layer: &'a Layer, raster: Option<&'a Raster>) -> Self {
        let channel = match &layer.map {
            Some(Map { channel: Some(channel), .. }) => *channel,
            // The specification says luminance, but a mask that has an alpha channel means that.
            Some(Map { kind: MapKind::Opacity, .. }) if !raster.is_none_or(Raster::is_opaque) => {
                Channel::Alpha
            }
            _ => Channel::Luminance,
        };
        Self { layer, raster, channel }
    }

    fn adjusted(&self, texel: Vec3) -> Vec3 {
        let (base, gain) = self.layer.map.as_ref().map_or((0.0, 1.0), |map| (map.base, map.gain));
        (base + gain * texel) * self.layer.factor
    }

    fn color(&self, uv: Vec2) -> Vec4 {
        let Some(raster) = self.raster else { return self.layer.factor.extend(1.0) };
        let texel = raster.sample(uv);
        let alpha = if self.channel == Channel::Color { 1.0 } else { texel.w };
        self.adjusted(texel.truncate()).extend(alpha)
    }

    fn value(&self, uv: Vec2) -> f32 {
        self.raster.map_or(self.layer.factor.x, |raster| self.value_of(raster.sample(uv)))
    }

    fn value_of(&self, texel: Vec4) -> f32 {
        let value = match self.channel {
            Channel::Red => texel.x,
            Channel::Green => texel.y,
            Channel::Blue => texel.z,
            Channel::Alpha => texel.w,
            Channel::Luminance | Channel::Color => {
                texel.dot(Vec4::new(0.2126, 0.7152, 0.0722, 0.0))
            }
        };
        self.adjusted(Vec3::splat(value)).x
    }

    /// The normal of the surface whose heights the image holds, by central differences.
    fn normal_of_heights(&self, raster: &Raster, at: UVec2) -> Vec3 {
        let (size, at) = (raster.size().as_ivec2(), at.as_ivec2());
        let repeats = self.layer.map.as_ref().is_none_or(|map| map.wrap == [Wrap::Repeat; 2]);
        let height = |at: IVec2| {
            let at = if repeats { at.rem_euclid(size) } else { at.clamp(IVec2::ZERO, size - 1) };
            self.value_of(raster.texel(at.as_uvec2()))
        };
        let rise = [IVec2::X, IVec2::Y].map(|step| (height(at + step) - height(at - step)) / 2.0);
        (-Vec2::from(rise) * BUMP_HEIGHT * size.x as f32).extend(1.0)
    }
}

/// What [`compose`] makes.
pub enum Composed<'a> {
    AsItIs(&'a Raster),
    New(Raster),
}

impl Composed<'_> {
    pub fn raster(&self) -> &Raster {
        match self {
            Self::AsItIs(raster) => raster,
            Self::New(raster) => raster,
        }
    }
}

/// The texels for a sampler, from its [`Bindings::layers`]. Normals give no heights.
pub fn compose<'a>(image: Image, sources: &[Source<'a>]) -> Option<Composed<'a>> {
    let rasters = sources.iter().filter_map(|source| source.raster);
    let size = rasters.clone().map(Raster::size).fold(UVec2::ONE, UVec2::max);
    let paint = |color: &dyn Fn(UVec2, Vec2) -> Vec4| {
        let color = |at: UVec2| color(at, (at.as_vec2() + 0.5) / size.as_vec2());
        Some(Composed::New(match rasters.clone().next() {
            Some(_) => Raster::from_fn(size, rasters.clone(), color),
            None => Raster::Floats(size, color(UVec2::ZERO).to_array().into()),
        }))
    };
    let first = sources.first()?;
    let is_plain = [Vec3::ZERO, Vec3::ONE].iter().all(|it| first.adjusted(*it) == *it);
    let encode = |normal: Vec3| (normal.normalize_or(Vec3::Z) * 0.5 + 0.5).extend(1.0);
    match (image, sources, first.raster) {
        (Image::NormalMap, _, Some(raster)) if !holds_normals(raster) => {
            paint(&|at, _| encode(first.normal_of_heights(raster, at)))
        }
        (Image::NormalMap, _, Some(raster)) if !is_plain => {
            let gain = first.layer.map.as_ref()?.gain;
            let scale = Vec3::new(gain, gain, 1.0);
            paint(&|at, _| encode((raster.texel(at).truncate() * 2.0 - 1.0) * scale))
        }
        (Image::Height, _, Some(raster)) if holds_normals(raster) => None,
        (
            Image::Color | Image::Specular | Image::Emission | Image::NormalMap,
            [_],
            Some(raster),
        ) if is_plain && (first.channel != Channel::Color || raster.is_opaque()) => {
            Some(Composed::AsItIs(raster))
        }
        (Image::Color, [color, opacity], _) => {
            paint(&|_, uv| color.color(uv).with_w(opacity.value(uv)))
        }
        (Image::Color | Image::Specular | Image::Emission, ..) => paint(&|_, uv| first.color(uv)),
        (_, [red, green, blue], _) => {
            paint(&|_, uv| Vec4::new(red.value(uv), green.value(uv), blue.value(uv), 1.0))
        }
        // Shaders differ in which channel they read.
        (Image::Opacity, ..) => paint(&|_, uv| Vec4::splat(first.value(uv))),
        _ => paint(&|_, uv| Vec3::splat(first.value(uv)).extend(1.0)),
    }
}

/// The image of a normal map, as the normals that it stands for, unless it is those already.
pub fn normals_of(map: &Map, picture: Picture) -> Option<Picture> {
    let (layer, raster) =
        (Layer { map: Some(map.clone()), factor: Vec3::ONE }, Raster::Bytes(picture));
    match compose(Image::NormalMap, &[Source::new(&layer, Some(&raster))])? {
        Composed::New(Raster::Bytes(normals)) => Some(normals),
        _ => None,
    }
}

/// Whether an image is a normal map: it is not grey, and most of its texels are directions.
fn holds_normals(raster: &Raster) -> bool {
    const SIDE: u32 = 32;
    let is_direction = |index: &u32| {
        let uv = (UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5) / SIDE as f32;
        let normal = raster.sample(uv).truncate() * 2.0 - 1.0;
        let is_grey = normal.max_element() - normal.min_element() < 0.1;
        // Many are longer than 1, because their blue is simply full.
        !is_grey && normal.z > 0.3 && normal.length() > 0.85
    };
    // The gaps between the pieces of an atlas are often black.
    (0..SIDE * SIDE).filter(is_direction).count() as u32 > SIDE * SIDE / 4
}
