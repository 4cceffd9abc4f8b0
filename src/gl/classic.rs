//! The calls of OpenGL 1.x, which glow leaves out: matrices, lights, material, fog, client
//! arrays, and `glBegin`.
//!
//! They set the state of the fixed-function pipeline. GLSL 1.x reads that same state through its
//! built-ins: `gl_ModelViewMatrix`, `gl_LightSource[0]`, `gl_FrontMaterial`, `gl_Fog`.

use std::ffi::{CStr, c_void};

use glam::{Mat4, Vec2, Vec3, Vec4};

/// Finds a function of the driver by its C name, as `glXGetProcAddress` and its kin do.
pub(crate) type Loader<'a> = &'a dyn Fn(&CStr) -> *const c_void;

// Matrix stacks.
pub const MODELVIEW: u32 = 0x1700;
pub const PROJECTION: u32 = 0x1701;

// Switches for `glEnable`. The other seven lights follow `LIGHT0`.
pub const LIGHTING: u32 = 0x0B50;
pub const LIGHT0: u32 = 0x4000;
pub const COLOR_MATERIAL: u32 = 0x0B57;
pub const NORMALIZE: u32 = 0x0BA1;
pub const FOG: u32 = 0x0B60;
pub const TEXTURE_GEN_S: u32 = 0x0C60;
pub const TEXTURE_GEN_T: u32 = 0x0C61;
pub const POINT_SPRITE: u32 = 0x8861;

// Properties of a light or a material.
pub const AMBIENT: u32 = 0x1200;
pub const DIFFUSE: u32 = 0x1201;
pub const SPECULAR: u32 = 0x1202;
pub const POSITION: u32 = 0x1203;
pub const SPOT_DIRECTION: u32 = 0x1204;
pub const SPOT_EXPONENT: u32 = 0x1205;
pub const SPOT_CUTOFF: u32 = 0x1206;
pub const CONSTANT_ATTENUATION: u32 = 0x1207;
pub const LINEAR_ATTENUATION: u32 = 0x1208;
pub const QUADRATIC_ATTENUATION: u32 = 0x1209;
pub const EMISSION: u32 = 0x1600;
pub const SHININESS: u32 = 0x1601;
pub const LIGHT_MODEL_LOCAL_VIEWER: u32 = 0x0B51;
pub const LIGHT_MODEL_AMBIENT: u32 = 0x0B53;

// Properties of the fog.
pub const FOG_DENSITY: u32 = 0x0B62;
pub const FOG_START: u32 = 0x0B63;
pub const FOG_END: u32 = 0x0B64;
pub const FOG_COLOR: u32 = 0x0B66;

// Texture coordinates that the pipeline makes up, and the ways in which it can.
pub const S: u32 = 0x2000;
pub const T: u32 = 0x2001;
pub const TEXTURE_GEN_MODE: u32 = 0x2500;
pub const OBJECT_PLANE: u32 = 0x2501;
pub const EYE_PLANE: u32 = 0x2502;
pub const EYE_LINEAR: u32 = 0x2400;
pub const OBJECT_LINEAR: u32 = 0x2401;
pub const SPHERE_MAP: u32 = 0x2402;

// Switches for `glEnableClientState`.
pub const VERTEX_ARRAY: u32 = 0x8074;
pub const NORMAL_ARRAY: u32 = 0x8075;
pub const COLOR_ARRAY: u32 = 0x8076;
pub const TEXTURE_COORD_ARRAY: u32 = 0x8078;

/// For `glPushAttrib`: the bits `CURRENT`, `POINT`, `LINE`, `POLYGON`, `LIGHTING`, `FOG`,
/// `TRANSFORM`, `ENABLE` and `TEXTURE`.
const FIXED_FUNCTION_STATE: u32 = 0x1 | 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x1000 | 0x2000 | 0x40000;

/// A built-in attribute that a buffer can feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientArray {
    /// `gl_Vertex`.
    Vertex,
    /// `gl_Normal`.
    Normal,
    /// `gl_Color`.
    Color,
    /// `gl_MultiTexCoord0`, or that of another unit.
    TexCoord(u32),
}

/// The driver's functions, with the signatures of the OpenGL 1.x specification.
pub struct Classic {
    matrix_mode: unsafe extern "system" fn(u32),
    load_matrixf: unsafe extern "system" fn(*const [f32; 16]),
    mult_matrixf: unsafe extern "system" fn(*const [f32; 16]),
    push_matrix: unsafe extern "system" fn(),
    pop_matrix: unsafe extern "system" fn(),
    push_attrib: unsafe extern "system" fn(u32),
    pop_attrib: unsafe extern "system" fn(),
    lightfv: unsafe extern "system" fn(u32, u32, *const [f32; 4]),
    light_modelfv: unsafe extern "system" fn(u32, *const [f32; 4]),
    materialfv: unsafe extern "system" fn(u32, u32, *const [f32; 4]),
    fogfv: unsafe extern "system" fn(u32, *const [f32; 4]),
    point_size: unsafe extern "system" fn(f32),
    tex_geni: unsafe extern "system" fn(u32, u32, i32),
    tex_genfv: unsafe extern "system" fn(u32, u32, *const [f32; 4]),
    begin: unsafe extern "system" fn(u32),
    end: unsafe extern "system" fn(),
    vertex3f: unsafe extern "system" fn(f32, f32, f32),
    normal3f: unsafe extern "system" fn(f32, f32, f32),
    color4f: unsafe extern "system" fn(f32, f32, f32, f32),
    tex_coord2f: unsafe extern "system" fn(f32, f32),
    pub(super) enable_client_state: unsafe extern "system" fn(u32),
    pub(super) client_active_texture: unsafe extern "system" fn(u32),
    pub(super) vertex_pointer: unsafe extern "system" fn(i32, u32, i32, *const c_void),
    pub(super) normal_pointer: unsafe extern "system" fn(u32, i32, *const c_void),
    pub(super) color_pointer: unsafe extern "system" fn(i32, u32, i32, *const c_void),
    pub(super) tex_coord_pointer: unsafe extern "system" fn(i32, u32, i32, *const c_void),
}

impl Classic {
    /// `glMatrixMode` and `glLoadMatrixf`: replaces the top of the `MODELVIEW` or `PROJECTION`
    /// stack. The driver works out `gl_NormalMatrix` and the other products itself.
    pub fn load_matrix(&self, stack: u32, matrix: Mat4) {
        // SAFETY: the context is current, and the matrix has the 16 floats that the call reads.
        unsafe {
            (self.matrix_mode)(stack);
            (self.load_matrixf)(&matrix.to_cols_array());
        }
    }

    /// `glPushMatrix` and `glMultMatrixf` before `draws`, and `glPopMatrix` after: what they
    /// draw is placed by `matrix`, and the next thing drawn is not.
    pub fn with_matrix<T>(&self, matrix: Mat4, draws: impl FnOnce() -> T) -> T {
        // SAFETY: the context is current, and the matrix has the 16 floats that the call reads.
        unsafe {
            (self.matrix_mode)(MODELVIEW);
            (self.push_matrix)();
            (self.mult_matrixf)(&matrix.to_cols_array());
            let outcome = draws();
            (self.matrix_mode)(MODELVIEW);
            (self.pop_matrix)();
            outcome
        }
    }

    /// `glLightfv`. A `POSITION` goes through the model-view matrix of this moment, and is kept
    /// in eye space.
    pub fn light(&self, light: u32, property: u32, value: impl Property) {
        // SAFETY: the context is current, and no property has more than four floats.
        unsafe { (self.lightfv)(light, property, &value.floats()) }
    }

    /// `glLightModelfv`: what holds for all the lights together.
    pub fn light_model(&self, property: u32, value: impl Property) {
        // SAFETY: the context is current, and no property has more than four floats.
        unsafe { (self.light_modelfv)(property, &value.floats()) }
    }

    /// `glMaterialfv`, for both sides of a surface.
    pub fn material(&self, property: u32, value: impl Property) {
        // SAFETY: the context is current, and no property has more than four floats.
        unsafe { (self.materialfv)(glow::FRONT_AND_BACK, property, &value.floats()) }
    }

    /// `glFogfv`.
    pub fn fog(&self, property: u32, value: impl Property) {
        // SAFETY: the context is current, and no property has more than four floats.
        unsafe { (self.fogfv)(property, &value.floats()) }
    }

    /// `glPointSize`: in pixels, while `PROGRAM_POINT_SIZE` is off.
    pub fn point_size(&self, size: f32) {
        // SAFETY: the context is current.
        unsafe { (self.point_size)(size) }
    }

    /// `glTexGeni`: how the coordinate `S` or `T` is made while its switch is on.
    pub fn tex_gen_mode(&self, coordinate: u32, mode: u32) {
        // SAFETY: the context is current.
        unsafe { (self.tex_geni)(coordinate, TEXTURE_GEN_MODE, mode as i32) }
    }

    /// `glTexGenfv`: the `OBJECT_PLANE` or `EYE_PLANE` from which a linear mode measures.
    pub fn tex_gen_plane(&self, coordinate: u32, which: u32, plane: Vec4) {
        // SAFETY: the context is current, and a plane is four floats.
        unsafe { (self.tex_genfv)(coordinate, which, &plane.to_array()) }
    }

    /// `glBegin`: the vertices that follow make `TRIANGLES`, a `TRIANGLE_FAN` and so on.
    /// Until `end`, only the calls that describe a vertex are allowed.
    pub fn begin(&self, mode: u32) {
        // SAFETY: the context is current.
        unsafe { (self.begin)(mode) }
    }

    /// `glEnd`.
    pub fn end(&self) {
        // SAFETY: the context is current.
        unsafe { (self.end)() }
    }

    /// `glVertex3f`: emits a vertex, with the normal, colour and coordinates given last.
    pub fn vertex(&self, position: Vec3) {
        // SAFETY: the context is current.
        unsafe { (self.vertex3f)(position.x, position.y, position.z) }
    }

    /// `glNormal3f`.
    pub fn normal(&self, normal: Vec3) {
        // SAFETY: the context is current.
        unsafe { (self.normal3f)(normal.x, normal.y, normal.z) }
    }

    /// `glColor4f`.
    pub fn color(&self, color: Vec4) {
        // SAFETY: the context is current.
        unsafe { (self.color4f)(color.x, color.y, color.z, color.w) }
    }

    /// `glTexCoord2f`.
    pub fn tex_coord(&self, uv: Vec2) {
        // SAFETY: the context is current.
        unsafe { (self.tex_coord2f)(uv.x, uv.y) }
    }

    /// `glPopAttrib` and `glPushAttrib`: brings back the state that `load` saved, and saves it again.
    pub(super) fn reset(&self) {
        // SAFETY: the context is current.
        unsafe {
            (self.pop_attrib)();
            (self.push_attrib)(FIXED_FUNCTION_STATE);
        }
        self.load_matrix(PROJECTION, Mat4::IDENTITY);
        self.load_matrix(MODELVIEW, Mat4::IDENTITY);
    }

    /// # Safety
    ///
    /// `loader` must belong to the current context, and have the calls of OpenGL 1.x.
    pub(super) unsafe fn load(loader: Loader) -> Option<Self> {
        // SAFETY: each name goes with the signature of its field.
        unsafe {
            let classic = Self {
                matrix_mode: find(loader, c"glMatrixMode")?,
                load_matrixf: find(loader, c"glLoadMatrixf")?,
                mult_matrixf: find(loader, c"glMultMatrixf")?,
                push_matrix: find(loader, c"glPushMatrix")?,
                pop_matrix: find(loader, c"glPopMatrix")?,
                push_attrib: find(loader, c"glPushAttrib")?,
                pop_attrib: find(loader, c"glPopAttrib")?,
                lightfv: find(loader, c"glLightfv")?,
                light_modelfv: find(loader, c"glLightModelfv")?,
                materialfv: find(loader, c"glMaterialfv")?,
                fogfv: find(loader, c"glFogfv")?,
                point_size: find(loader, c"glPointSize")?,
                tex_geni: find(loader, c"glTexGeni")?,
                tex_genfv: find(loader, c"glTexGenfv")?,
                begin: find(loader, c"glBegin")?,
                end: find(loader, c"glEnd")?,
                vertex3f: find(loader, c"glVertex3f")?,
                normal3f: find(loader, c"glNormal3f")?,
                color4f: find(loader, c"glColor4f")?,
                tex_coord2f: find(loader, c"glTexCoord2f")?,
                enable_client_state: find(loader, c"glEnableClientState")?,
                client_active_texture: find(loader, c"glClientActiveTexture")?,
                vertex_pointer: find(loader, c"glVertexPointer")?,
                normal_pointer: find(loader, c"glNormalPointer")?,
                color_pointer: find(loader, c"glColorPointer")?,
                tex_coord_pointer: find(loader, c"glTexCoordPointer")?,
            };
            (classic.push_attrib)(FIXED_FUNCTION_STATE);
            Some(classic)
        }
    }
}

/// # Safety
///
/// `Function` must be the pointer type of the C function called `name`.
unsafe fn find<Function>(loader: Loader, name: &CStr) -> Option<Function> {
    let address = loader(name);
    // SAFETY: the address is not null, and the caller vouches for the type.
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}

/// A number, a direction or a colour. The `fv` calls read as many of the floats as they need.
pub trait Property {
    fn floats(self) -> [f32; 4];
}

impl Property for f32 {
    fn floats(self) -> [f32; 4] {
        [self; 4]
    }
}

/// The fourth number is 1: an opaque colour, or a position that is a point.
impl Property for Vec3 {
    fn floats(self) -> [f32; 4] {
        self.extend(1.0).to_array()
    }
}

impl Property for Vec4 {
    fn floats(self) -> [f32; 4] {
        self.to_array()
    }
}
