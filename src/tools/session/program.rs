//! A program that has linked, with the shaders that it came from and what its inputs mean.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::gl::{Gl, Program, Variable, VertexBuffer};
use crate::tools::bind::{Bindings, Repairs};
use crate::tools::driver::Block;
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::words;
use crate::tools::glsl::upgrade::spellings;

pub struct LinkedProgram {
    /// The same pass may have had it before a reload.
    pub program: Rc<Program>,
    pub shaders: Vec<Shader>,
    /// The shaders without the functions that nothing calls.
    pub reachable: Vec<Shader>,
    pub bindings: Bindings,
    pub(super) guessing: Guessing,
    /// The uniform at each location.
    names: OnceCell<HashMap<u32, String>>,
    /// Which sampler gets which of the images on the command line.
    pub(super) images: OnceCell<Vec<(String, PathBuf)>>,
    set_by_lesson: RefCell<HashSet<String>>,
    /// These two save a lesson's later calls the search by name.
    set_locations: RefCell<FxHashSet<u32>>,
    pub(super) is_fully_set: Cell<bool>,
    /// The names that the lesson has looked up and not found.
    pub(super) missed: RefCell<BTreeSet<String>>,
    /// For the uniform blocks that the tools feed.
    pub(super) block_buffers: RefCell<Vec<VertexBuffer>>,
}

/// Which inputs the tools may feed: those of the shaders that the lesson was not written for.
#[derive(Clone, Default)]
pub(super) struct Guessing {
    /// Whether the program has any such shader.
    pub any: bool,
    pub attributes: bool,
    /// The uniforms that the lesson's own shaders declare.
    pub own_uniforms: HashSet<String>,
    /// The words of the lesson's own shaders.
    pub own_words: HashSet<String>,
    /// The lesson's shaders that files from the command line have replaced.
    pub replaced: Vec<Shader>,
    /// The uniforms that `--bind` gives a role, whichever shader they are in.
    pub told: Vec<String>,
    /// What the program lacked.
    pub supplied: Repairs,
}

impl LinkedProgram {
    pub(super) fn new(
        program: Program,
        shaders: Vec<Shader>,
        reachable: Vec<Shader>,
        bindings: Bindings,
        guessing: Guessing,
    ) -> Self {
        let (names, set_by_lesson, missed, block_buffers) = Default::default();
        Self {
            program: program.into(),
            shaders,
            reachable,
            bindings,
            guessing,
            names,
            images: OnceCell::new(),
            set_by_lesson,
            set_locations: RefCell::default(),
            is_fully_set: Cell::new(false),
            missed,
            block_buffers,
        }
    }

    /// The name under which the program has a uniform. A port renames one whose name is reserved.
    pub fn spelling(&self, name: &str) -> String {
        spelling(&self.program, name)
    }

    /// Whether the tools give this uniform a value where the lesson does not.
    pub fn is_guessed(&self, name: &str) -> bool {
        let Guessing { any, own_uniforms, told, .. } = &self.guessing;
        let is_own =
            || own_uniforms.iter().any(|own| own.trim_matches('_') == root(name).trim_matches('_'));
        told.iter().any(|told| told == name) || *any && !is_own()
    }

    /// Without one, it cannot run for long.
    pub fn has_loop(&self) -> bool {
        let loops = |shader: &Shader| {
            words(&shader.text).iter().any(|word| matches!(*word, "for" | "while"))
        };
        self.reachable.iter().any(loops)
    }

    pub fn guesses_attributes(&self) -> bool {
        self.guessing.attributes
    }

    pub(super) fn guesses_block(&self, block: &Block) -> bool {
        self.guessing.any
            && !self.guessing.own_words.contains(root(&block.name))
            && !block.members.iter().any(|member| self.is_set_by_lesson(&member.variable.name))
    }

    /// A lesson that gives a block a binding point sets all of its members.
    pub(super) fn mark_block_set(&self, index: u32) {
        let block = self.bindings.blocks.iter().filter(|block| block.index == index);
        let names = block.flat_map(|block| &block.members).map(|it| it.variable.name.clone());
        self.set_by_lesson.borrow_mut().extend(names);
    }

    pub fn is_set_by_lesson(&self, uniform: &str) -> bool {
        self.set_by_lesson.borrow().contains(uniform)
    }

    pub(super) fn mark_set(&self, location: u32) {
        if self.set_locations.borrow_mut().insert(location)
            && let Some(uniform) =
                self.name_at(location).and_then(|name| self.program.uniform(name))
        {
            self.set_by_lesson.borrow_mut().insert(uniform.name.clone());
        }
    }

    /// The uniform, or the element of an array, at a location.
    pub fn name_at(&self, location: u32) -> Option<&str> {
        let place = |name: String| Some((self.program.uniform_location(&name)?.0, name));
        let all = || self.program.uniforms().iter().flat_map(elements).filter_map(place).collect();
        self.names.get_or_init(all).get(&location).map(String::as_str)
    }

    /// Puts this program in use, with the values that the lesson has given to `original`.
    pub fn imitate(&self, gl: &Gl, original: &Self) {
        self.program.bind();
        if std::ptr::eq(self, original) {
            return;
        }
        self.set_by_lesson.replace(original.set_by_lesson.borrow().clone());
        let set =
            self.program.uniforms().iter().filter(|uniform| self.is_set_by_lesson(&uniform.name));
        for name in set.flat_map(elements) {
            self.program
                .set_numbers(&name, &original.program.numbers(gl, &name).unwrap_or_default());
        }
        for block in &self.bindings.blocks {
            for same in original.bindings.blocks.iter().filter(|other| other.name == block.name) {
                block.set_binding(gl, &self.program, same.binding(gl, &original.program));
            }
        }
    }
}

pub(super) fn spelling(program: &Program, name: &str) -> String {
    if program.uniform(name).is_some() {
        return name.to_owned();
    }
    let found = spellings(name).into_iter().find(|other| program.uniform(other).is_some());
    found.unwrap_or_else(|| name.to_owned())
}

/// `lights` for `lights[0].color`.
pub fn root(name: &str) -> &str {
    name.split(['[', '.']).next().unwrap_or(name)
}

/// The name of each element of an array, or else the uniform's own.
pub(super) fn elements(Variable { name, len, .. }: &Variable) -> impl Iterator<Item = String> {
    (0..*len).map(move |index| if *len > 1 { format!("{name}[{index}]") } else { name.clone() })
}
