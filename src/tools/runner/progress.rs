//! Where a learner is among the exercises, and where each key leads from there.

use std::time::Instant;

use super::action::Action;

pub struct Progress {
    pub names: Vec<String>,
    pub passed: Vec<bool>,
    pub current: usize,
    /// When a pass will have been shown for long enough.
    pub move_on_at: Option<Instant>,
}

impl Progress {
    pub fn passes(&self) -> bool {
        self.passed[self.current]
    }

    /// The first that does not pass, from the current one onwards and then from the start.
    pub fn next_to_do(&self) -> Option<usize> {
        (self.current..self.passed.len()).chain(0..self.current).find(|&index| !self.passed[index])
    }

    /// True if it leads to another exercise. Any action stops the window from moving on by itself.
    pub(super) fn act(&mut self, action: &Action) -> bool {
        self.move_on_at = None;
        let next = match action {
            Action::Step(by) => {
                (self.current as isize + by).rem_euclid(self.names.len() as isize) as usize
            }
            Action::Proceed => self.next_to_do().unwrap_or(self.current),
            _ => self.current,
        };
        std::mem::replace(&mut self.current, next) != next
    }

    pub fn verdict(&self) -> String {
        let (name, total) = (&self.names[self.current], self.names.len());
        let done = self.passed.iter().filter(|&&passed| passed).count();
        let verb = if self.passes() { "passes" } else { "does not pass yet" };
        format!("{name} {verb}. {done} of {total} done.")
    }

    pub fn prompt(&self) -> String {
        match self.next_to_do().map(|index| &self.names[index]) {
            None => "Every exercise passes.".to_owned(),
            Some(_) if !self.passes() => {
                "The Right key skips it, and the Left key goes back.".to_owned()
            }
            Some(next) if self.move_on_at.is_some() => {
                format!("{next} comes in a moment. Drag the picture to stay.")
            }
            Some(next) => format!("Enter goes on to {next}."),
        }
    }
}
