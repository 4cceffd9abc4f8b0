//! A texture of the right kind for any sampler, from a picture or from a formula.

use std::cell::RefCell;
use std::f32::consts::{PI, TAU};
use std::rc::Rc;

use glam::{UVec2, UVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use rustc_hash::FxHashMap;

use super::Image;
use super::grade::linear;
use crate::camera::Camera;
use crate::gl::{self, Format, Gl, Scalar, Texture};
use crate::tools::driver::Sampling;
use crate::tools::formats::Raster;

/// For each target, the sampler types that read it as floats, ints, unsigned ints and depths.
#[rustfmt::skip]
const SAMPLERS: [(u32, [u32; 4]); 8] = {
    use glow::*;
    [
        (TEXTURE_1D, [SAMPLER_1D, INT_SAMPLER_1D, UNSIGNED_INT_SAMPLER_1D, SAMPLER_1D_SHADOW]),
        (TEXTURE_2D, [SAMPLER_2D, INT_SAMPLER_2D, UNSIGNED_INT_SAMPLER_2D, SAMPLER_2D_SHADOW]),
        (TEXTURE_3D, [SAMPLER_3D, INT_SAMPLER_3D, UNSIGNED_INT_SAMPLER_3D, NONE]),
        (TEXTURE_CUBE_MAP, [SAMPLER_CUBE, INT_SAMPLER_CUBE, UNSIGNED_INT_SAMPLER_CUBE, SAMPLER_CUBE_SHADOW]),
        (TEXTURE_RECTANGLE, [SAMPLER_2D_RECT, INT_SAMPLER_2D_RECT, UNSIGNED_INT_SAMPLER_2D_RECT, SAMPLER_2D_RECT_SHADOW]),
        (TEXTURE_1D_ARRAY, [SAMPLER_1D_ARRAY, INT_SAMPLER_1D_ARRAY, UNSIGNED_INT_SAMPLER_1D_ARRAY, SAMPLER_1D_ARRAY_SHADOW]),
        (TEXTURE_2D_ARRAY, [SAMPLER_2D_ARRAY, INT_SAMPLER_2D_ARRAY, UNSIGNED_INT_SAMPLER_2D_ARRAY, SAMPLER_2D_ARRAY_SHADOW]),
        (TEXTURE_CUBE_MAP_ARRAY, [SAMPLER_CUBE_MAP_ARRAY, INT_SAMPLER_CUBE_MAP_ARRAY, UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY, SAMPLER_CUBE_MAP_ARRAY_SHADOW]),
    ]
};
const FORMATS: [Format; 4] = [Format::RGBA8, Format::RGBA8I, Format::RGBA8UI, Format::DEPTH];

/// The kind of texture that a sampler reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    target: u32,
    /// An index into [`FORMATS`].
    format: usize,
    /// The target again, unless a port has made a 2D sampler of this one.
    pub storage: u32,
}

impl Sampler {
    pub const PLAIN: Self = Self { target: glow::TEXTURE_2D, format: 0, storage: glow::TEXTURE_2D };

    /// Buffer and multisample samplers and images have none: no picture fits them.
    pub fn of(ty: gl::Type) -> Option<Self> {
        let Scalar::Sampler(code) = ty.scalar else { return None };
        SAMPLERS.iter().find_map(|&(target, codes)| {
            let format = codes.iter().position(|&other| other == code)?;
            Some(Self { target, format, storage: target })
        })
    }

    /// The same texels, in a texture that a sampler of this type can read.
    pub fn stored_for(self, ty: gl::Type) -> Self {
        Self { storage: Self::of(ty).map_or(self.storage, |sampler| sampler.target), ..self }
    }

    /// The type of sampler that reads the same kind of texels from another target.
    pub fn type_for(self, target: u32) -> Option<gl::Type> {
        let (_, codes) = SAMPLERS.iter().find(|(other, _)| *other == target)?;
        Some(gl::Type::new(Scalar::Sampler(codes[self.format]), 1, 1))
    }

    /// What to ask `glGet` for the texture that it reads, for the kinds that lessons use.
    pub fn binding(self) -> Option<u32> {
        match self.target {
            glow::TEXTURE_2D => Some(glow::TEXTURE_BINDING_2D),
            glow::TEXTURE_3D => Some(glow::TEXTURE_BINDING_3D),
            glow::TEXTURE_CUBE_MAP => Some(glow::TEXTURE_BINDING_CUBE_MAP),
            glow::TEXTURE_2D_ARRAY => Some(glow::TEXTURE_BINDING_2D_ARRAY),
            _ => None,
        }
    }

    pub fn is_cube(ty: gl::Type) -> bool {
        Self::of(ty).is_some_and(|sampler| sampler.target == glow::TEXTURE_CUBE_MAP)
    }

    pub fn is_rectangle(self) -> bool {
        self.target == glow::TEXTURE_RECTANGLE
    }

    pub fn is_2d(self) -> bool {
        matches!(self.target, glow::TEXTURE_2D | glow::TEXTURE_RECTANGLE)
    }

    /// Whether a host that turns its images over would turn this one.
    pub fn has_rows(self) -> bool {
        self.is_2d() || self.target == glow::TEXTURE_2D_ARRAY
    }

    /// Without what would make the texture incomplete: a rectangle cannot repeat, and integers
    /// cannot be blended.
    pub fn allowed(self, Sampling { wrap, filter }: Sampling) -> Sampling {
        let is_whole = matches!(FORMATS[self.format], Format::RGBA8I | Format::RGBA8UI);
        let wrap = wrap.filter(|_| self.storage != glow::TEXTURE_RECTANGLE);
        Sampling { wrap, filter: filter.filter(|_| !is_whole) }
    }

    /// The image that suits this kind of sampler, where the name asked only for colour.
    pub fn suited(self, image: Image) -> Image {
        match (self.target, image) {
            _ if FORMATS[self.format] == Format::DEPTH => Image::White,
            (glow::TEXTURE_CUBE_MAP | glow::TEXTURE_CUBE_MAP_ARRAY, Image::Depths) => Image::White,
            (
                glow::TEXTURE_CUBE_MAP | glow::TEXTURE_CUBE_MAP_ARRAY,
                Image::Color | Image::SecondColor,
            ) => Image::Sky,
            (glow::TEXTURE_1D | glow::TEXTURE_1D_ARRAY, Image::Color | Image::SecondColor) => {
                Image::Ramp
            }
            (glow::TEXTURE_3D, Image::Color | Image::SecondColor) => Image::Noise,
            _ => image,
        }
    }

    /// A picture as this kind of texture. A cube map takes one that is twice as wide as high for a
    /// panorama, and shows any other on each face.
    pub fn of_raster(self, gl: &Gl, raster: &Raster) -> gl::Result<Texture> {
        let is_deep = self.format == 0 && !matches!(raster, Raster::Bytes(_));
        let format = if is_deep { Format::RGBA32F } else { FORMATS[self.format] };
        self.paint(gl, raster.size().extend(1), format, &|at, way| {
            let uv = match way {
                Some(way) if raster.is_panorama() => {
                    Vec2::new(way.z.atan2(way.x) / TAU, way.y.asin() / PI) + 0.5
                }
                Some(_) => Vec2::new(at.x, 1.0 - at.y),
                None => at.xy(),
            };
            raster.sample(uv)
        })
    }

    pub fn of_formula(self, gl: &Gl, image: Image, size: Option<UVec2>) -> gl::Result<Texture> {
        let size = match image {
            Image::WhiteNoise { .. } if self.target == glow::TEXTURE_3D => UVec3::splat(32),
            Image::WhiteNoise { side, .. } => UVec2::splat(side.into()).extend(1),
            Image::ColorTable(side) if self.is_2d() => (tiles(side) * u32::from(side)).extend(1),
            _ if let Some(size) = size => size.extend(1),
            _ if image.is_uniform() || image == Image::Specular => UVec3::ONE,
            _ if self.target == glow::TEXTURE_3D => UVec3::splat(16),
            _ => UVec3::new(64, 64, 1),
        };
        let format = match image {
            _ if self.format != 0 => FORMATS[self.format],
            Image::LinearSky => Format::RGBA32F,
            _ if image.is_of_a_pass() => Format::RGBA16F,
            _ => Format::RGBA8,
        };
        let stretch = Vec3::new(size.x as f32 / size.y as f32, 1.0, 1.0);
        let texture = self.paint(gl, size, format, &|at, way| match image {
            Image::ColorTable(side) if self.is_2d() => texel(image, in_cube(side, at.xy()), way),
            _ if image.is_of_a_pass() => texel(image, (at - 0.5) * stretch, way),
            _ => texel(image, at, way),
        })?;
        match image {
            Image::WhiteNoise { .. } => texture.set_wrap(glow::REPEAT),
            Image::ColorTable(_) | Image::Brdf => texture.set_wrap(glow::CLAMP_TO_EDGE),
            _ if image.is_of_a_pass() && !self.is_rectangle() => {
                texture.set_wrap(glow::CLAMP_TO_EDGE)
            }
            _ => {}
        }
        Ok(texture)
    }

    /// `color` gets each texel's place from 0 to 1, and on a cube map its direction too.
    fn paint(
        self,
        gl: &Gl,
        size: UVec3,
        format: Format,
        color: &dyn Fn(Vec3, Option<Vec3>) -> Vec4,
    ) -> gl::Result<Texture> {
        let is_cube = matches!(self.target, glow::TEXTURE_CUBE_MAP | glow::TEXTURE_CUBE_MAP_ARRAY);
        let size = match self.target {
            glow::TEXTURE_1D | glow::TEXTURE_1D_ARRAY => size.with_y(1),
            _ if is_cube => UVec3::splat(size.y.min(512)).with_z(6),
            _ => size,
        };
        let (mut bytes, mut floats) = (Vec::new(), Vec::new());
        for index in 0..size.element_product() {
            let texel =
                UVec3::new(index % size.x, index / size.x % size.y, index / size.x / size.y);
            let at = (texel.as_vec3() + 0.5) / size.as_vec3();
            let color = color(at, is_cube.then(|| cube_direction(texel.z, at.xy() * 2.0 - 1.0)));
            match format {
                Format::RGBA32F => floats.extend(color.to_array()),
                Format::RGBA16F => bytes.extend(bytemuck::bytes_of(&color)),
                Format::DEPTH => bytes.extend(((color.x * u32::MAX as f32) as u32).to_ne_bytes()),
                Format::RGBA8I => bytes.extend((color * 127.0).to_array().map(|c| c as u8)),
                _ => bytes.extend((color * 255.0).round().to_array().map(|c| c as u8)),
            }
        }
        if format == Format::RGBA32F {
            return Texture::of_floats(gl, self.storage, size, &floats);
        }
        let texture = Texture::new(gl, self.storage, format, size, Some(&bytes))?;
        match format {
            Format::DEPTH => {
                texture.set_parameter(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE)
            }
            // Integers cannot be blended, and a stored position is not to be.
            Format::RGBA8I | Format::RGBA8UI | Format::RGBA16F => {
                texture.set_filter(glow::NEAREST, glow::NEAREST)
            }
            _ if self.target == glow::TEXTURE_3D => texture.set_wrap(glow::REPEAT),
            _ => {}
        }
        Ok(texture)
    }
}

/// The way through a point of a face, as the OpenGL specification lays the six out.
fn cube_direction(face: u32, Vec2 { x: s, y: t }: Vec2) -> Vec3 {
    let ways =
        [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    Vec3::from(ways[face as usize % 6]).normalize()
}

fn texel(image: Image, at: Vec3, way: Option<Vec3>) -> Vec4 {
    let grey = |level: f32| Vec3::splat(level).extend(1.0);
    let direction = || {
        let (around, up) = ((at.x - 0.5) * TAU, (at.y - 0.5) * PI);
        way.unwrap_or(Vec3::new(around.cos() * up.cos(), up.sin(), around.sin() * up.cos()))
    };
    match image {
        Image::White | Image::Opacity | Image::Occlusion => Vec4::ONE,
        Image::Black | Image::Emission | Image::Metallic => Vec4::W,
        Image::MetallicRoughness => Vec4::new(1.0, 0.5, 0.0, 1.0),
        Image::Grey | Image::Video(_) | Image::Specular | Image::Roughness => grey(0.5),
        Image::NormalMap => {
            way.map_or(Vec3::Z, |way| way).mul_add(Vec3::splat(0.5), Vec3::splat(0.5)).extend(1.0)
        }
        Image::Ramp | Image::Color | Image::SecondColor => {
            Vec3::new(at.x.sqrt(), at.x * at.x, 0.3 + 0.4 * at.x).extend(1.0)
        }
        Image::Curves => graded(Vec3::splat(at.x)),
        Image::ColorTable(_) => graded(at),
        Image::Noise | Image::Height => {
            // Waves that fit the box a whole number of times, so that it tiles.
            let wave = |a: f32, b: f32, c: f32| (TAU * at.dot(Vec3::new(a, b, c))).sin();
            let channel = |k: f32| {
                0.5 + 0.25 * wave(k, 2.0, -1.0) * wave(-1.0, k, 2.0) + 0.2 * wave(2.0, -k, 3.0)
            };
            Vec4::from_array([1.0, 2.0, 3.0, 4.0].map(channel))
        }
        Image::WhiteNoise { side, rise } => {
            let (side, layer) = (u32::from(side), (at.z * 32.0) as u32);
            let random = |x: u32, y: u32, channel: u32| {
                let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
                let seed = (x % side) | (y % side) << 12 | channel << 24 | layer << 25;
                (mix(mix(mix(seed))) >> 24) as f32 / 255.0
            };
            let [x, y] = [at.x, at.y].map(|along| (along * side as f32) as u32);
            let (next_x, next_y) = (x + 37, y + u32::from(rise));
            let [red, blue] = [0, 1].map(|channel| random(next_x, next_y, channel));
            Vec4::new(red, random(x, y, 0), blue, random(x, y, 1))
        }
        Image::Sky => sky(direction()),
        Image::LinearSky => linear(sky(direction())),
        Image::Irradiance => {
            let (ground, zenith) = (Vec3::new(0.1, 0.11, 0.07), Vec3::new(0.35, 0.5, 0.85));
            ground.lerp(zenith, 0.5 + 0.5 * direction().y).extend(1.0)
        }
        Image::Brdf => {
            // Schlick's Fresnel term, which roughness weakens, and what the facets do not hide.
            let fresnel = (1.0 - at.x).powi(5) * (1.0 - at.y).powi(2);
            let visible = 1.0 - 0.6 * at.y * at.y;
            Vec4::new(visible * (1.0 - fresnel), visible * fresnel, 0.0, 1.0)
        }
        Image::Matcap => {
            let flat = at.xy() * 2.0 - 1.0;
            let normal = flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt());
            let lit = normal.dot(Vec3::new(0.48, 0.6, 0.64)).max(0.0);
            (Vec3::new(0.8, 0.45, 0.3) * (0.2 + 0.8 * lit) + 0.5 * lit.powi(40)).extend(1.0)
        }
        Image::Positions => ball(at).0.extend(1.0),
        Image::EyePositions => (ball(at).0 - Camera::default().eye).extend(1.0),
        Image::Normals => ball(at).1.extend(1.0),
        Image::Depths => grey(0.9 - 0.8 * ball(at).0.z),
    }
}

/// How many layers of a colour table lie across its image, and how many up.
fn tiles(side: u8) -> UVec2 {
    if side == 64 { UVec2::splat(8) } else { UVec2::new(side.into(), 1) }
}

/// The colour that a place in such an image stands for.
fn in_cube(side: u8, at: Vec2) -> Vec3 {
    let tiles = tiles(side).as_vec2();
    let tile = (at * tiles).floor();
    (at * tiles - tile).extend((tile.y * tiles.x + tile.x) / f32::from(side - 1))
}

/// A warmer colour.
fn graded(color: Vec3) -> Vec4 {
    Vec4::new(color.x.powf(0.75), color.y, color.z.powf(1.4), 1.0)
}

/// A blue sky with a sun, over a chequered plain.
fn sky(way: Vec3) -> Vec4 {
    let haze = Vec3::new(0.85, 0.85, 0.8);
    let color = if way.y > 0.0 {
        let sun = way.dot(Vec3::new(0.38, 0.51, 0.77)).max(0.0).powi(200);
        haze.lerp(Vec3::new(0.2, 0.4, 0.85), way.y.sqrt()) + sun
    } else {
        let is_odd = (way.xz() / way.y).floor().element_sum() % 2.0 != 0.0;
        haze.lerp(
            Vec3::new(0.3, 0.35, 0.2) * if is_odd { 1.0 } else { 0.5 },
            (-2.0 * way.y).min(1.0),
        )
    };
    color.extend(1.0)
}

/// The position and normal that the default camera sees of a unit ball that is half sunk into a
/// wall. `at` is measured from the middle of the picture, whose height is 1.
fn ball(at: Vec3) -> (Vec3, Vec3) {
    let Camera { eye, fov, .. } = Camera::default();
    let ray = (at.xy() * 2.0 * (fov / 2.0).to_radians().tan()).extend(-1.0).normalize();
    let nearest = eye - ray * eye.dot(ray);
    if nearest.length() < 1.0 {
        let hit = nearest - ray * (1.0 - nearest.length_squared()).sqrt();
        (hit, hit)
    } else {
        (eye - ray * eye.z / ray.z, Vec3::Z)
    }
}

/// The textures that were made for one program.
#[derive(Default)]
pub struct Textures(RefCell<FxHashMap<(Sampler, String), Rc<Texture>>>);

impl Textures {
    pub fn get_or_make<E>(
        &self,
        sampler: Sampler,
        name: String,
        make: impl FnOnce() -> Result<Texture, E>,
    ) -> Result<Rc<Texture>, E> {
        self.get_or_remake(sampler, name, None, make)
    }

    /// The same for one that must have a certain size.
    pub fn get_or_remake<E>(
        &self,
        sampler: Sampler,
        name: String,
        size: Option<UVec2>,
        make: impl FnOnce() -> Result<Texture, E>,
    ) -> Result<Rc<Texture>, E> {
        let key = (sampler, name);
        let fits = |texture: &&Rc<Texture>| size.is_none_or(|size| size == texture.size());
        if let Some(texture) = self.0.borrow().get(&key).filter(fits) {
            return Ok(texture.clone());
        }
        let texture = Rc::new(make()?);
        self.0.borrow_mut().insert(key, texture.clone());
        Ok(texture)
    }
}
