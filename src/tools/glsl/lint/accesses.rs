//! Every read and write of each variable, in the order in which they run, and the paths that
//! lead out of each function.

mod record;

pub use record::accesses;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tools::glsl::syntax::paths::{Branch, Cause};
use crate::tools::glsl::syntax::*;

pub struct Access<'a> {
    /// The variable with any swizzles, members and indices.
    pub path: &'a Expr,
    pub components: u8,
    pub branch: Rc<Branch<'a>>,
}

pub struct Write<'a> {
    /// An initialiser has none.
    pub path: Option<&'a Expr>,
    pub components: u8,
    /// What is assigned. For `a += b` it is all of that.
    pub value: Option<&'a Expr>,
    /// Whether it needs the old value, as `+=` does.
    pub updates: bool,
    /// The offset at which it has happened, and how many of the variable's reads come before.
    pub end: usize,
    pub after_reads: usize,
    pub branch: Rc<Branch<'a>>,
}

#[derive(Default)]
pub struct History<'a> {
    pub reads: Vec<Access<'a>>,
    pub writes: Vec<Write<'a>>,
    /// For a parameter, what each call gives it.
    pub arguments: Vec<&'a Expr>,
}

/// A variable that is declared `out`, or `None` for `gl_FragColor`.
pub type Output = Option<VariableId>;

/// A way out of a function.
pub struct Exit<'a> {
    pub function: FunctionId,
    /// The `return`. The function's last brace has none.
    pub statement: Option<&'a Span>,
    pub branch: Rc<Branch<'a>>,
    pub written: FxHashSet<Output>,
}

pub struct Accesses<'a> {
    syntax: &'a Syntax,
    /// By [`VariableId`].
    pub variables: Vec<History<'a>>,
    pub frag_color: History<'a>,
    /// Where each variable first takes part in a comparison.
    compared: FxHashMap<VariableId, usize>,
    pub exits: Vec<Exit<'a>>,
    /// Each call of a built-in function in a branch.
    pub conditional_calls: Vec<(&'a Expr, Rc<Branch<'a>>)>,
}

impl<'a> Accesses<'a> {
    /// The expression that gave this variable the value which it has here, if there is just one.
    pub fn value(&self, variable: &Expr) -> Option<&'a Expr> {
        let (id, here) = (variable.variable()?, variable.span.start);
        let writes = &self.variables[id.0].writes;
        let declared = &self.syntax[id];
        if declared.scope == Scope::Global {
            let is_fixed = declared.qualifiers.storage != Storage::Uniform && writes.len() == 1;
            return writes.first().filter(|only| is_fixed && only.path.is_none())?.value;
        }
        let (earlier, later) = writes.split_at(writes.partition_point(|write| write.end <= here));
        let last = earlier.last().filter(|last| last.branch.span.contains(&here))?;
        // A later write counts if a loop brings it round, or if it comes from the same macro.
        let is_loop_carried = |next: &Write| {
            let repeats = |branch: &Branch| matches!(&branch.cause, Cause::Loop(all) if all.contains(&here) && all.start >= last.end);
            next.end == variable.span.end || next.branch.chain().any(repeats)
        };
        let is_whole = last.path.is_none_or(|path| path.variable().is_some());
        last.value.filter(|_| is_whole && !later.first().is_some_and(is_loop_carried))
    }

    /// The targets and values of the assignments to a variable and to its parts.
    pub fn assignments(&self, id: VariableId) -> impl Iterator<Item = (&'a Expr, &'a Expr)> {
        self.variables[id.0].writes.iter().filter_map(|write| write.path.zip(write.value))
    }

    pub fn is_never_written(&self, id: VariableId) -> bool {
        self.variables[id.0].writes.is_empty()
    }

    /// Whether a test that comes earlier may have ruled out some of this variable's values.
    pub fn is_tested(&self, variable: &Expr) -> bool {
        let first = variable.variable().and_then(|id| self.compared.get(&id));
        first.is_some_and(|&first| first <= variable.span.start)
    }
}
