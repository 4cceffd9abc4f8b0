//! Many simulations draw their first state again and again, as in `if (iFrame < 60)`, since a
//! browser needs that long to fetch an image.

use super::Passes;
use crate::tools::glsl::syntax::{Expr, ExprKind, Syntax};

/// A longer wait is more likely a limit on the samples of a path tracer.
const MOST_FRAMES: f64 = 300.0;

impl Passes {
    /// The clock of a still picture without `--time`: the first whole second by which the buffers
    /// have run for half a second.
    pub fn still_time(&self, fps: f64) -> f64 {
        let trees = self.fed_back().iter().flat_map(|pass| pass.trees());
        let waits = trees.flat_map(|syntax| syntax.expressions().filter_map(|it| wait(syntax, it)));
        let frames = waits.filter(|it| *it <= MOST_FRAMES).fold(0.0, f64::max);
        (frames / fps + 0.5).ceil()
    }
}

/// The number in `iFrame < 60` or `float(iFrame) >= 60.0`.
fn wait(syntax: &Syntax, comparison: &Expr) -> Option<f64> {
    let ExprKind::Binary("<" | "<=" | ">" | ">=", frame, bound) = &comparison.kind else {
        return None;
    };
    let frame = match &frame.kind {
        ExprKind::Construct(parts) => parts.first()?,
        _ => frame,
    };
    syntax.constant(bound).filter(|_| frame.name() == Some("iFrame"))
}
