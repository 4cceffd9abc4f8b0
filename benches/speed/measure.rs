//! Runs a command several times, and takes the middle time.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use wait4::Wait4;

use crate::common::Sandbox;

pub struct Bench<'a> {
    pub sandbox: &'a Sandbox,
    /// Variables for both programs.
    pub environment: &'a [(&'a str, &'a str)],
    pub peer: Option<&'a Path>,
}

impl Bench<'_> {
    pub fn peer_command(&self, line: &str) -> Option<Command> {
        let mut command = Command::new(self.peer?);
        command.args(line.split_whitespace()).arg("--noncurses").current_dir(self.sandbox.path(""));
        // Its console spins on an input that has ended, which would not be fair to it.
        command.stdin(Stdio::piped());
        Some(command)
    }
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// Until the process ended.
    pub seconds: f64,
    /// Until it last wrote to a PNG, or ended if it wrote none. glslViewer then sleeps a while.
    pub picture: f64,
    pub megabytes: f64,
    pub failed: bool,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seconds, picture, megabytes, .. } = self;
        write!(f, "{:.0} ms", picture * 1e3)?;
        if picture != seconds {
            write!(f, " ({:.0})", seconds * 1e3)?;
        }
        write!(f, ", {megabytes:.0} MB")
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Times commands in turn, so that a busy moment slows them all. A first round, which warms the
/// disk and the driver's shader cache, does not count.
pub fn race(commands: &mut [Command], rounds: usize) -> Vec<Cost> {
    let mut costs = vec![Vec::new(); commands.len()];
    for _ in 0..=rounds {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            // A child starts with its parent's peak memory, so forget that first.
            std::fs::write("/proc/self/clear_refs", "5").unwrap();
            let start = SystemTime::now();
            #[allow(clippy::zombie_processes, reason = "`wait4` waits")]
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            let _open_input = child.stdin.take();
            let ended = child.wait4().unwrap();
            let is_ours = command.get_program() == env!("CARGO_BIN_EXE_glprimer");
            assert!(ended.status.success() || !is_ours, "{command:?} failed");
            let seconds = start.elapsed().unwrap().as_secs_f64();
            let written = last_png(command.get_current_dir().unwrap())
                .and_then(|at| at.duration_since(start).ok());
            costs.push(Cost {
                failed: !ended.status.success(),
                seconds,
                picture: written.map_or(seconds, |wait| wait.as_secs_f64()),
                megabytes: ended.rusage.maxrss as f64 / 1e6,
            });
        }
    }
    let middle =
        |costs: &[Cost], part: fn(&Cost) -> f64| median(costs[1..].iter().map(part).collect());
    let summary = |costs: &Vec<Cost>| Cost {
        seconds: middle(costs, |cost| cost.seconds),
        failed: costs.iter().any(|cost| cost.failed),
        picture: middle(costs, |cost| cost.picture),
        megabytes: middle(costs, |cost| cost.megabytes),
    };
    costs.iter().map(summary).collect()
}

/// Says when the newest PNG of the last command was written, and clears its PNGs away.
fn last_png(folder: &Path) -> Option<SystemTime> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let take = |path: PathBuf| {
        let written = path.metadata().unwrap().modified().unwrap();
        std::fs::remove_file(path).unwrap();
        written
    };
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "png")).map(take).max()
}
