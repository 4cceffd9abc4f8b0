//! A loop that never ends. A graphics card hangs on it, but llvmpipe may draw the right picture.

use glam::UVec2;

use super::{Inquiry, commonest};
use crate::finding::Finding;
use crate::tools::glsl::Stage;
use crate::tools::glsl::watch::loops::{self, MOST_TURNS};
use crate::tools::runner::Player;
use crate::tools::runner::divert::Faces;
use crate::tools::session::FrameInput;

/// Every pixel of this may make all the turns.
const SIZE: UVec2 = UVec2::new(48, 30);

impl Player {
    pub fn endless_loop(&mut self, input: &FrameInput) -> Option<Finding> {
        let program = self.session.programs().pop().filter(|program| program.has_loop())?;
        let mut inquiry = Inquiry { player: self, programs: Vec::new(), size: SIZE, input };
        [Stage::Fragment, Stage::Vertex].into_iter().find_map(|stage| {
            let (rewritten, marks) = loops::endless(&program.shaders, stage);
            marks.first()?;
            let (pixels, _) = inquiry.alone(&program, Some(&rewritten), Faces::AsTheyAre).ok()?;
            let (mark, _) = commonest(&marks, pixels.into_iter())?;
            let finding =
                Finding::error(format!("this loop has not ended after {MOST_TURNS} turns"));
            Some(program.shaders[mark.shader].point(mark.span.clone(), finding))
        })
    }
}
