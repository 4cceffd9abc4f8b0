//! Where a statement can be slipped in among a shader's own.

use std::cmp::Reverse;

use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Span, Statement, StatementKind, Syntax, Token, tokens};

pub type Edits = Vec<(Span, String)>;

/// More places on one line than this are not tried.
const MOST_TRIES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Just inside a block's `{`.
    Inside,
    Before,
    After,
}

#[derive(Clone, Copy)]
pub struct Gap<'a> {
    pub statement: &'a Statement,
    pub side: Side,
    /// Whether the statement is the body of an `if` or a loop, with no braces of its own.
    is_bare: bool,
}

impl Gap<'_> {
    /// Nothing runs after a jump, so what is meant to follow one goes in front of it.
    pub fn fill(&self, code: &str) -> Edits {
        let Span { start, end } = self.statement.span;
        let (before, after) = match self.side {
            Side::Inside => return vec![(start + 1..start + 1, code.into())],
            Side::After if !self.follows_jump() => ("", code),
            _ => (code, ""),
        };
        let (open, close) = if self.is_bare { ("{", "}") } else { ("", "") };
        vec![(start..start, format!("{open}{before}")), (end..end, format!("{after}{close}"))]
    }

    fn follows_jump(&self) -> bool {
        use StatementKind::{Break, Continue, Discard, Return};
        self.side == Side::After
            && matches!(self.statement.kind, Return(_) | Discard | Break | Continue)
    }

    /// The end of the code that comes before it.
    fn offset(&self, code: &[Token]) -> usize {
        let Span { start, end } = self.statement.span;
        match self.side {
            Side::Inside => start + 1,
            Side::Before => {
                code[..code.partition_point(|t| t.start < start)].last().map_or(0, Token::end)
            }
            Side::After => end,
        }
    }
}

/// Every gap in the body of a function.
pub fn all(body: &Statement) -> Vec<Gap<'_>> {
    let mut gaps = Vec::new();
    for parent in body.walk() {
        let mut add = |statement, side, is_bare| gaps.push(Gap { statement, side, is_bare });
        let branches = match &parent.kind {
            StatementKind::Block(_) | StatementKind::Switch { .. } => {
                if matches!(parent.kind, StatementKind::Block(_)) {
                    add(parent, Side::Inside, false);
                }
                parent.children().into_iter().for_each(|child| add(child, Side::After, false));
                continue;
            }
            StatementKind::Loop { body, .. } => vec![&**body],
            _ => parent.children(),
        };
        for branch in branches.into_iter().filter(|b| !matches!(b.kind, StatementKind::Block(_))) {
            add(branch, Side::Before, true);
            if branch.children().is_empty() {
                add(branch, Side::After, true);
            }
        }
    }
    gaps
}

/// The ways to run `capture` when a line is done, best first.
pub fn after_line(shader: &Shader, line: Span, capture: &str) -> Result<Vec<Edits>, String> {
    let mut code = tokens(&shader.text);
    code.retain(Token::is_code);
    let on_line: Vec<_> = code.iter().filter(|token| line.contains(&token.start)).collect();
    let Some(syntax) = shader.syntax() else {
        let end = on_line.last().map_or(line.start, |token| token.end());
        return Ok(vec![vec![(end..end, capture.into())]]);
    };
    let touches = |span: &Span| span.start <= line.end && line.start < span.end;
    let functions = syntax.functions.iter().filter(|function| touches(&function.span));
    let bodies: Vec<_> = functions.filter_map(|function| function.body.as_ref()).collect();
    if bodies.is_empty() {
        return Ok(vec![at_start(syntax, touches)?.fill(capture)]);
    }
    let mut gaps: Vec<_> = bodies.iter().flat_map(|body| all(body)).collect();
    // In `if (a) b = c;` on one line, "after the line" is after the whole `if`.
    gaps.sort_by_cached_key(|gap| {
        let start = gap.statement.span.start;
        (Reverse(gap.offset(&code)), start.checked_sub(line.start).ok_or(Reverse(start)))
    });
    let later = gaps.partition_point(|gap| gap.offset(&code) > line.end);
    let here = gaps[later..].partition_point(|gap| gap.offset(&code) > line.start);
    if here > 0 {
        let here = &gaps[later..][..here];
        // A pixel that leaves the line by a jump has a value there too.
        let jumps = here[1..].iter().filter(|gap| gap.follows_jump());
        let all_exits = jumps.chain(&here[..1]).flat_map(|gap| gap.fill(capture)).collect();
        let each = here.iter().take(MOST_TRIES).map(|gap| gap.fill(capture));
        return Ok([all_exits].into_iter().chain(each).collect());
    }

    let is_idle = on_line.iter().all(|token| token.text == "}");
    let is_live = |body: &&Statement| {
        let innermost = body.walk().filter(|statement| touches(&statement.span)).last();
        !innermost.is_some_and(|statement| matches!(statement.kind, StatementKind::Block(_)))
    };
    if !is_idle && !bodies.iter().any(is_live) {
        return Err("an #if leaves that line out of the shader".into());
    }
    // A blank line adds nothing to what came before. A head or half a statement is still to finish.
    let (previous, next) = (gaps.get(later), gaps[..later].last());
    let gap = if is_idle { previous.or(next) } else { next.or(previous) };
    Ok(gap.into_iter().map(|gap| gap.fill(capture)).collect())
}

/// A global is watched as `main` begins.
fn at_start(syntax: &Syntax, touches: impl Fn(&Span) -> bool) -> Result<Gap<'_>, String> {
    let is_declaration = syntax.declarations.iter().any(|statement| touches(&statement.span));
    let main = syntax.function("main").and_then(|main| main.body.as_ref());
    let body = main.filter(|_| is_declaration).ok_or("that line is not inside a function")?;
    Ok(Gap { statement: body, side: Side::Inside, is_bare: false })
}
