//! What an attribute or a uniform can mean.

use std::fmt;
use std::path::PathBuf;

use super::Plane;
use crate::gl::Type;
pub use crate::tools::glsl::varying::Space;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Attribute(Attribute),
    Matrix(Transform),
    /// Into the clip space of the light, or with `biased` into its shadow map's 0 to 1.
    LightMatrix {
        from: Space,
        biased: bool,
    },
    /// From normalised device coordinates to pixels.
    ViewportMatrix,
    CameraPosition(Space),
    /// The camera's right, up and forward directions are 0, 1 and 2.
    CameraAxis(usize),
    Near,
    Far,
    /// The centre of the mesh.
    Target(Space),
    LightPosition(Space),
    /// From the surface to the light.
    ToLight(Space),
    /// The way that the light travels.
    LightDirection(Space),
    /// Grey light, which the shader divides by this power of its distance.
    Light {
        strength: f64,
        falloff: u8,
    },
    /// The distance from the camera to the mesh's centre, times a factor, to a power.
    Distance {
        factor: f64,
        power: i32,
    },
    Diffuse,
    /// The same, but white for a mesh with no material.
    Tint,
    Specular,
    Emission,
    Shininess,
    Opacity,
    Roughness,
    Metallic,
    /// 1 for a material that no light affects.
    Unlit,
    /// The clock, in units of which there are this many to a second.
    Time(f64),
    /// How many frames came before this one, the seconds between two, and how many make a second.
    FrameNumber,
    TimeStep,
    FrameRate,
    /// The year, the month from 0, the day from 1, and the seconds since midnight.
    Date,
    Resolution,
    Width,
    Height,
    Aspect,
    /// Of the picture, in pixels.
    Middle,
    /// The size of the image of the sampler of that name, or of that name and an index.
    ImageSize(String),
    /// One over the size of the first sampler's image.
    ImageTexel,
    /// One over the resolution.
    Texel,
    /// The pointer in pixels from the bottom left, and from 0 to 1.
    Mouse,
    MouseFraction,
    /// Shadertoy's mouse: see [`super::Clock::drag`].
    MouseDrag,
    /// For an array: equal shares of 1, and small steps in all directions.
    Shares,
    Taps,
    Image(Image),
    /// An image on disk.
    File(PathBuf),
    Constant(Vec<f64>),
    /// What the shader's own initialiser says.
    Initializer(Vec<f64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Position,
    Normal,
    Uv,
    Color,
    Tangent,
    Bitangent,
    /// A 2D position in `xy` and its texture coordinate in `zw`.
    PositionAndUv,
    /// Numbers from 0 to 1 that differ from vertex to vertex.
    Random,
}

impl Attribute {
    /// What a mesh without it gives. Vertex colour is white.
    pub fn default_value(self) -> Vec<f64> {
        match self {
            Self::Color => vec![1.0; 4],
            Self::Normal => vec![0.0, 0.0, 1.0, 1.0],
            _ => vec![0.0, 0.0, 0.0, 1.0],
        }
    }
}

/// A matrix that carries points from one space to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub from: Space,
    pub to: Space,
    pub transposed: bool,
}

impl Transform {
    pub const IDENTITY: Self = Self::new(Space::Model, Space::Model);

    pub const fn new(from: Space, to: Space) -> Self {
        Self { from, to, transposed: false }
    }

    /// The matrix that carries normals into a space: the inverse, transposed.
    pub const fn normals(space: Space) -> Self {
        Self::new(Space::Model, space).inverted().transposed()
    }

    pub const fn inverted(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub const fn transposed(self) -> Self {
        Self { transposed: !self.transposed, ..self }
    }
}

/// What a sampler is given to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Image {
    /// The mesh's own colour map, or a test card.
    Color,
    /// Another colour picture, so that a blend of two shows.
    SecondColor,
    Specular,
    NormalMap,
    Height,
    /// The material's map of each of these, or else its one value.
    Opacity,
    Emission,
    Roughness,
    Metallic,
    Occlusion,
    /// Occlusion, roughness and metalness in red, green and blue, as glTF packs them.
    MetallicRoughness,
    Noise,
    /// A square of random texels, as Shadertoy has. Red is what green is 37 texels to the right and
    /// `rise` up, so that one lookup reads two layers of a volume.
    WhiteNoise {
        side: u16,
        rise: u8,
    },
    Ramp,
    /// A gentle change of each channel, for a filter to look its colours up in.
    Curves,
    /// The same for all three channels at once: a cube of this side, or its layers as tiles.
    ColorTable(u8),
    /// A plane of a video's picture.
    Video(Plane),
    Sky,
    /// The same in linear light, and what it casts on a matte surface that faces each way.
    LinearSky,
    Irradiance,
    /// The scale and the bias of a reflection, by the angle of view and the roughness.
    Brdf,
    /// A lit ball.
    Matcap,
    White,
    Grey,
    Black,
    /// What an earlier pass would have stored of a ball that is half sunk into a wall.
    Depths,
    Positions,
    EyePositions,
    Normals,
}

impl Image {
    /// A sampler is taken to be for colour when its name says nothing else.
    pub fn is_color(self) -> bool {
        matches!(self, Self::Color | Self::SecondColor)
    }

    /// Whether it is one colour all over, where no material has a map for it.
    pub fn is_uniform(self) -> bool {
        use Image::*;
        matches!(self, White | Grey | Black | Opacity | Emission | Occlusion)
            || matches!(self, Roughness | Metallic | MetallicRoughness)
    }
}

const MATRICES: [(&str, Space, Space); 6] = [
    ("model", Space::Model, Space::World),
    ("view", Space::World, Space::Eye),
    ("projection", Space::Eye, Space::Clip),
    ("model_view", Space::Model, Space::Eye),
    ("view_projection", Space::World, Space::Clip),
    ("model_view_projection", Space::Model, Space::Clip),
];

const SPACES: [(&str, Space); 3] =
    [("", Space::World), ("_eye", Space::Eye), ("_model", Space::Model)];

const PLAIN: &[(&str, Role)] = &[
    ("position", Role::Attribute(Attribute::Position)),
    ("normal", Role::Attribute(Attribute::Normal)),
    ("uv", Role::Attribute(Attribute::Uv)),
    ("color", Role::Attribute(Attribute::Color)),
    ("tangent", Role::Attribute(Attribute::Tangent)),
    ("bitangent", Role::Attribute(Attribute::Bitangent)),
    ("position_and_uv", Role::Attribute(Attribute::PositionAndUv)),
    ("random", Role::Attribute(Attribute::Random)),
    ("identity", Role::Matrix(Transform::IDENTITY)),
    ("normal_matrix", Role::Matrix(Transform::normals(Space::Eye))),
    ("normal_matrix_world", Role::Matrix(Transform::normals(Space::World))),
    ("light_view_projection", Role::LightMatrix { from: Space::World, biased: false }),
    ("shadow_matrix", Role::LightMatrix { from: Space::World, biased: true }),
    ("viewport_matrix", Role::ViewportMatrix),
    ("camera_right", Role::CameraAxis(0)),
    ("camera_up", Role::CameraAxis(1)),
    ("camera_forward", Role::CameraAxis(2)),
    ("near", Role::Near),
    ("far", Role::Far),
    ("light_color", Role::Light { strength: 1.0, falloff: 0 }),
    ("diffuse", Role::Diffuse),
    ("tint", Role::Tint),
    ("specular", Role::Specular),
    ("emission", Role::Emission),
    ("shininess", Role::Shininess),
    ("opacity", Role::Opacity),
    ("roughness", Role::Roughness),
    ("metallic", Role::Metallic),
    ("unlit", Role::Unlit),
    ("time", Role::Time(1.0)),
    ("frame", Role::Time(60.0)),
    ("milliseconds", Role::Time(1000.0)),
    ("frame_number", Role::FrameNumber),
    ("time_step", Role::TimeStep),
    ("frame_rate", Role::FrameRate),
    ("date", Role::Date),
    ("resolution", Role::Resolution),
    ("width", Role::Width),
    ("height", Role::Height),
    ("aspect", Role::Aspect),
    ("middle", Role::Middle),
    ("texel", Role::Texel),
    ("image_texel", Role::ImageTexel),
    ("mouse", Role::Mouse),
    ("mouse_fraction", Role::MouseFraction),
    ("mouse_drag", Role::MouseDrag),
    ("equal_shares", Role::Shares),
    ("small_offsets", Role::Taps),
    ("color_map", Role::Image(Image::Color)),
    ("second_image", Role::Image(Image::SecondColor)),
    ("specular_map", Role::Image(Image::Specular)),
    ("normal_map", Role::Image(Image::NormalMap)),
    ("height_map", Role::Image(Image::Height)),
    ("opacity_map", Role::Image(Image::Opacity)),
    ("emission_map", Role::Image(Image::Emission)),
    ("roughness_map", Role::Image(Image::Roughness)),
    ("metallic_map", Role::Image(Image::Metallic)),
    ("occlusion_map", Role::Image(Image::Occlusion)),
    ("metallic_roughness_map", Role::Image(Image::MetallicRoughness)),
    ("noise", Role::Image(Image::Noise)),
    ("white_noise", Role::Image(Image::WhiteNoise { side: 256, rise: 17 })),
    ("white_noise_flipped", Role::Image(Image::WhiteNoise { side: 256, rise: 239 })),
    ("ramp", Role::Image(Image::Ramp)),
    ("curves", Role::Image(Image::Curves)),
    ("color_table_16", Role::Image(Image::ColorTable(16))),
    ("color_table_32", Role::Image(Image::ColorTable(32))),
    ("color_table_64", Role::Image(Image::ColorTable(64))),
    ("video_y", Role::Image(Image::Video(Plane::Y))),
    ("video_u", Role::Image(Image::Video(Plane::U))),
    ("video_v", Role::Image(Image::Video(Plane::V))),
    ("video_uv", Role::Image(Image::Video(Plane::Uv))),
    ("sky", Role::Image(Image::Sky)),
    ("brdf_table", Role::Image(Image::Brdf)),
    ("matcap", Role::Image(Image::Matcap)),
    ("white", Role::Image(Image::White)),
    ("grey", Role::Image(Image::Grey)),
    ("black", Role::Image(Image::Black)),
    ("depth_buffer", Role::Image(Image::Depths)),
    ("position_buffer", Role::Image(Image::Positions)),
    ("normal_buffer", Role::Image(Image::Normals)),
];

impl Role {
    /// The strength of ambient light.
    pub const AMBIENT: f64 = 0.2;

    /// Every role that `--bind` can name, with that name.
    pub fn all() -> Vec<(String, Self)> {
        let mut all: Vec<_> =
            PLAIN.iter().map(|(name, role)| (name.to_string(), role.clone())).collect();
        for (name, from, to) in MATRICES {
            let plain = Transform::new(from, to);
            let forms = [
                ("", plain),
                ("_inverse", plain.inverted()),
                ("_transpose", plain.transposed()),
                ("_inverse_transpose", plain.inverted().transposed()),
            ];
            all.extend(forms.map(|(form, matrix)| (format!("{name}{form}"), Self::Matrix(matrix))));
        }
        for (suffix, space) in SPACES {
            let vectors = [
                ("camera_position", Self::CameraPosition(space)),
                ("target", Self::Target(space)),
                ("light_position", Self::LightPosition(space)),
                ("to_light", Self::ToLight(space)),
                ("light_direction", Self::LightDirection(space)),
            ];
            all.extend(vectors.map(|(name, role)| (format!("{name}{suffix}"), role)));
        }
        all.push(("mvp".into(), Self::Matrix(Transform::new(Space::Model, Space::Clip))));
        all
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace('-', "_").replace("colour", "color");
        let same = |known: &str| known.replace('_', "") == name.replace('_', "");
        Self::all().into_iter().find(|(known, _)| same(known)).map(|(_, role)| role)
    }

    /// The space that a place, a direction or a normal matrix is given in.
    pub fn space(&self) -> Option<Space> {
        let spaces = [Space::Model, Space::World, Space::Eye];
        let is_it = |space: &Space| self.in_space(*space) == *self;
        spaces.into_iter().find(is_it).filter(|_| !spaces.iter().all(is_it))
    }

    /// The same role in another space, if it has a space.
    pub fn in_space(&self, space: Space) -> Self {
        match *self {
            Self::CameraPosition(_) => Self::CameraPosition(space),
            Self::Target(_) => Self::Target(space),
            Self::LightPosition(_) => Self::LightPosition(space),
            Self::ToLight(_) => Self::ToLight(space),
            Self::LightDirection(_) => Self::LightDirection(space),
            Self::Matrix(matrix) if matrix == Transform::normals(matrix.from) => {
                Self::Matrix(Transform::normals(space))
            }
            _ => self.clone(),
        }
    }

    /// The same role in the space of another, if that has one.
    pub fn in_space_of(&self, other: &Self) -> Self {
        other.space().map_or_else(|| self.clone(), |space| self.in_space(space))
    }

    pub fn is_same_in_any_space(&self, other: &Self) -> bool {
        self.in_space(Space::World) == other.in_space(Space::World)
    }

    /// Whether it says where a light is, by a position or a direction.
    pub fn locates_light(&self) -> bool {
        matches!(self, Self::LightPosition(_) | Self::ToLight(_) | Self::LightDirection(_))
    }

    /// Whether it changes from one part of a mesh to the next.
    pub fn is_of_material(&self) -> bool {
        matches!(
            self,
            Self::Diffuse
                | Self::Tint
                | Self::Specular
                | Self::Emission
                | Self::Shininess
                | Self::Opacity
        ) || matches!(self, Self::Roughness | Self::Metallic | Self::Unlit)
    }

    /// Whether an attribute, or else a uniform, of this type can have the role.
    pub fn suits(&self, ty: Type, is_attribute: bool) -> bool {
        match self {
            Self::Attribute(_) => is_attribute && ty.columns == 1,
            Self::Matrix(Transform::IDENTITY) => ty.columns > 1,
            _ if is_attribute => false,
            Self::Matrix(_) | Self::LightMatrix { .. } | Self::ViewportMatrix => ty.columns > 1,
            Self::Image(_) | Self::File(_) => ty.is_sampler(),
            _ => ty.columns == 1 && !ty.is_sampler(),
        }
    }

    pub fn constant(numbers: &[f64]) -> Self {
        Self::Constant(numbers.to_vec())
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant(numbers) => {
                let numbers: Vec<_> = numbers.iter().map(|&n| (n as f32).to_string()).collect();
                f.write_str(&numbers.join(","))
            }
            Self::File(path) => path.display().fmt(f),
            Self::Initializer(_) => f.write_str("its initialiser"),
            Self::ImageSize(sampler) => write!(f, "the size of {sampler}"),
            Self::Light { .. } => f.write_str("light_color"),
            Self::LightMatrix { biased, .. } => {
                f.write_str(if *biased { "shadow_matrix" } else { "light_view_projection" })
            }
            Self::Distance { .. } => f.write_str("to the scale of the scene"),
            _ => {
                let known = Self::all().into_iter().find(|(_, role)| role == self);
                f.write_str(known.as_ref().map_or("identity", |(name, _)| name))
            }
        }
    }
}
