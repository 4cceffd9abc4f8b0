//! `--trace`: each call as C would spell it.

use std::cell::Cell;
use std::rc::Rc;

use super::Observer;
use super::call::{Argument, Call};

/// Every enum, by value.
static ENUMS: &[(u32, &str)] = include!(concat!(env!("OUT_DIR"), "/enums.rs"));

/// Passes each call on to `next`, and then hands its spelling to `listener`.
pub struct Trace {
    next: Option<Rc<dyn Observer>>,
    listener: Box<dyn Fn(&str)>,
    program: Cell<i64>,
    /// The name of the uniform at a location of a program.
    uniform_at: Box<dyn Fn(u32, u32) -> Option<String>>,
}

impl Observer for Trace {
    fn call(&self, call: &Call, forward: &dyn Fn() -> Argument) -> Argument {
        let result = self.next.as_ref().map_or_else(forward, |next| next.call(call, forward));
        let program = call.named("program").unwrap_or(self.program.get());
        if call.function.name == "glUseProgram" {
            self.program.set(program);
        }

        let (mut arguments, mut results) = (Vec::new(), Vec::new());
        for (index, (ty, name)) in call.function.parameters.iter().enumerate() {
            let value = call.arguments()[index];
            let numbers = call.numbers(index).map(|numbers| list(call, ty, &numbers));
            arguments.push(match (numbers, call.string(index)) {
                (Some(numbers), _) if ty.starts_with("*mut") => {
                    results.push(numbers);
                    name.to_string()
                }
                (Some(numbers), _) => format!("({}[]){{{numbers}}}", &ty["*const ".len()..]),
                (_, Some(text)) => format!("{text:?}"),
                _ if *name == "location"
                    && let Some(uniform) = (self.uniform_at)(program as u32, call.at(index)) =>
                {
                    format!("{} /* {uniform} */", value.integer())
                }
                _ => spell(call, ty, name, value),
            });
        }
        if call.function.returns != "()" {
            results.push(spell(call, call.function.returns, "a pointer", result));
        }
        let comment = if results.is_empty() { "" } else { " // " };
        let (name, arguments, results) =
            (call.function.name, arguments.join(", "), results.join(", "));
        (self.listener)(&format!("{name}({arguments});{comment}{results}"));
        result
    }
}

impl Trace {
    pub fn new(
        next: Option<Rc<dyn Observer>>,
        uniform_at: impl Fn(u32, u32) -> Option<String> + 'static,
        listener: impl Fn(&str) + 'static,
    ) -> Self {
        Self {
            next,
            listener: Box::new(listener),
            program: Cell::new(0),
            uniform_at: Box::new(uniform_at),
        }
    }
}

fn list(call: &Call, ty: &str, numbers: &[f64]) -> String {
    let is_status = matches!(
        call.named("pname").map(|name| name as u32),
        Some(glow::COMPILE_STATUS | glow::LINK_STATUS)
    );
    let ty = if is_status { "GLboolean" } else { ty.rsplit(' ').next().unwrap_or(ty) };
    let value = |number: f64| match ty {
        "GLfloat" | "GLdouble" => Argument::Float(number),
        _ => Argument::Integer(number as i64),
    };
    numbers.iter().map(|&number| spell(call, ty, "", value(number))).collect::<Vec<_>>().join(", ")
}

fn spell(call: &Call, ty: &str, name: &str, value: Argument) -> String {
    let number = value.integer() as u32;
    match (value, ty) {
        (Argument::Float(number), "GLfloat") => format!("{:?}", number as f32),
        (Argument::Float(number), _) => format!("{number:?}"),
        // These are offsets into the buffer that is bound.
        (Argument::Pointer(at), _)
            if matches!(name, "pointer" | "indices" | "indirect") && ty.ends_with("void") =>
        {
            format!("(void *){}", at.addr())
        }
        (Argument::Pointer(at), _) => if at.is_null() { "NULL" } else { name }.to_owned(),
        (_, "GLboolean") => if number == 0 { "GL_FALSE" } else { "GL_TRUE" }.to_owned(),
        (_, "GLbitfield") => bits(name, number),
        (_, "GLenum") => enumerant(call, name, number),
        // These take an enum in a plain integer.
        _ if name == "internalformat" || name == "param" && takes_enum(call) => {
            enumerant(call, name, number)
        }
        _ => value.integer().to_string(),
    }
}

/// Whether the `param` of a call such as `glTexParameteri` is an enum, and not a count.
fn takes_enum(call: &Call) -> bool {
    let property = enumerant(call, "", call.named("pname").unwrap_or(0) as u32);
    ["FILTER", "WRAP", "MODE", "FUNC", "SWIZZLE"].iter().any(|word| property.contains(word))
}

/// Small numbers have many names, and the parameter tells which is meant.
fn enumerant(call: &Call, parameter: &str, number: u32) -> String {
    let function = call.function.name;
    let fits = |name: &str| match number {
        0x100.. => !name.contains("_BIT"),
        _ if parameter.ends_with("ode") => {
            ["POINTS", "LINE", "TRIANGLE", "QUAD", "POLYGON", "PATCHES"]
                .iter()
                .any(|primitive| name.starts_with(primitive) && !name.ends_with("_BIT"))
        }
        _ if function == "glGetError" => name == "NO_ERROR",
        _ if function.contains("Blend") || function.contains("Stencil") => {
            matches!(name, "ZERO" | "ONE")
        }
        _ => name == "NONE",
    };
    match ENUMS.iter().find(|(value, name)| *value == number && fits(name)) {
        _ if function.ends_with("ActiveTexture") && number > glow::TEXTURE31 => {
            format!("GL_TEXTURE0 + {}", number - glow::TEXTURE0)
        }
        Some((_, name)) => format!("GL_{name}"),
        None => format!("{number:#x}"),
    }
}

fn bits(parameter: &str, number: u32) -> String {
    let fits = |name: &str| match parameter {
        "barriers" => name.ends_with("_BARRIER_BIT"),
        "access" | "flags" => name.starts_with("MAP_") && name.ends_with("_BIT"),
        _ => matches!(name, "COLOR_BUFFER_BIT" | "DEPTH_BUFFER_BIT" | "STENCIL_BUFFER_BIT"),
    };
    let set: Vec<_> =
        ENUMS.iter().rev().filter(|(bit, name)| number & bit != 0 && fits(name)).collect();
    if number == 0 || set.iter().fold(0, |all, (bit, _)| all | bit) != number {
        return format!("{number:#x}");
    }
    set.iter().map(|(_, name)| format!("GL_{name}")).collect::<Vec<_>>().join(" | ")
}
