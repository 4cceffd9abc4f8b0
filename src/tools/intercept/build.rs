//! The build script: writes the tables of OpenGL's functions and enums from Khronos's registry.

fn main() {
    println!("cargo::rerun-if-changed=src/tools/intercept/build.rs");
    // A driver recurses as deep as a shader is, so Windows gets the 8 MiB that other systems give.
    match std::env::var("TARGET").unwrap_or_default().rsplit_once("windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg=/STACK:8388608"),
        Some((_, "gnu")) => println!("cargo::rustc-link-arg=-Wl,--stack,8388608"),
        _ => {}
    }
    #[cfg(feature = "tools")]
    tables::write();
}

#[cfg(feature = "tools")]
mod tables {
    use std::fmt::Write;
    use std::path::Path;

    use gl_generator::{Api, Fallbacks, Profile, Registry};

    /// Of the functions that a core profile lacks, this file loads some, and the tools use lists.
    const CLASSIC: &str = include_str!("../../gl/classic.rs");

    pub fn write() {
        let registry = |profile| Registry::new(Api::Gl, (4, 6), profile, Fallbacks::None, []);
        let core = std::thread::spawn(move || registry(Profile::Core));
        let all = registry(Profile::Compatibility);
        let core = core.join().expect("the registry is valid");

        let is_classic =
            |name: &str| CLASSIC.contains(&format!("c\"gl{name}\"")) || name.contains("List");
        let commands =
            all.cmds.iter().filter(|c| core.cmds.contains(c) || is_classic(&c.proto.ident));
        let mut rows = String::new();
        for (index, command) in commands.enumerate() {
            let (name, arity) = (&command.proto.ident, command.params.len());
            let bindings = || std::iter::once(&command.proto).chain(&command.params);
            let types: Vec<_> = bindings().map(|binding| rust_type(&binding.ty)).collect();
            let parameters: Vec<_> = command
                .params
                .iter()
                .map(|p| (c_type(&p.ty), p.ident.trim_end_matches('_')))
                .collect();
            let (returns, is_core) = (c_type(&command.proto.ty), core.cmds.contains(command));
            let _ = writeln!(
                rows,
                "Function {{ name: \"gl{name}\", returns: {returns:?}, parameters: &{parameters:?}, \
                 is_core: {is_core}, wrapper: wrap{arity}::<{index}, {}> as _ }},",
                types.join(", ")
            );
        }

        // Where a number has several names, the first is a core profile's shortest.
        let mut enums = Vec::new();
        for name in &all.enums {
            let value = match name.value.strip_prefix("0x") {
                Some(digits) => u32::from_str_radix(digits, 16),
                None => name.value.parse(),
            };
            let rank = (!core.enums.contains(name), name.ident.len());
            enums.extend(value.map(|value| (value, rank, name.ident.trim_start_matches('_'))));
        }
        enums.sort_unstable();
        let enums: Vec<_> = enums.into_iter().map(|(value, _, name)| (value, name)).collect();

        let folder = std::env::var_os("OUT_DIR").expect("cargo sets it");
        let count = rows.lines().count();
        let functions = format!(
            "const COUNT: usize = {count};\nstatic FUNCTIONS: [Function; COUNT] = [{rows}];"
        );
        for (file, text) in [("functions.rs", functions), ("enums.rs", format!("&{enums:?}"))] {
            std::fs::write(Path::new(&folder).join(file), text).expect("OUT_DIR is writable");
        }
    }

    /// Such as `GLenum`, or `*const GLfloat`.
    fn c_type(ty: &str) -> String {
        ty.replace("types::", "").replace("__gl_imports::raw::c_", "")
    }

    fn rust_type(ty: &str) -> &'static str {
        match c_type(ty).as_str() {
            "()" => "()",
            "GLenum" | "GLuint" | "GLbitfield" => "u32",
            "GLint" | "GLsizei" => "i32",
            "GLboolean" | "GLubyte" => "u8",
            "GLshort" => "i16",
            "GLuint64" => "u64",
            "GLintptr" | "GLsizeiptr" => "isize",
            "GLfloat" => "f32",
            "GLdouble" => "f64",
            "GLsync" | "GLDEBUGPROC" => "*const c_void",
            pointer if pointer.starts_with('*') => "*const c_void",
            other => panic!("the registry has a new type, {other}"),
        }
    }
}
