//! Runs jobs in other processes. A thread that is stuck in the driver cannot be stopped, and a
//! crash there takes its whole process along.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::plan::Job;
use super::report::Outcome;
use super::worker::{Message, Piped};
use crate::finding::{Finding, Findings};
use crate::lesson::Asset;
use crate::output::{complain, printable};

/// A worker is this same command line, with this variable in its environment.
pub const WORKER: &str = "GLPRIMER_CHECK_WORKER";

/// Hands each job's outcome to `deliver`, in the order of the jobs.
pub fn run(
    jobs: &[Job],
    workers: usize,
    limit: Duration,
    mut deliver: impl FnMut(Outcome),
) -> Result<()> {
    let next = &AtomicUsize::new(0);
    let (sender, outcomes) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers.min(jobs.len())) {
            scope.spawn(move || {
                let mut worker = None;
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { return };
                    if sender.send((index, attempt(&mut worker, job, limit))).is_err() {
                        return;
                    }
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, outcome) in outcomes {
            early.insert(index, outcome?);
            while let Some(outcome) = early.remove(&due) {
                deliver(outcome);
                due += 1;
            }
        }
        Ok(())
    })
}

/// Leaves the worker in `slot` for the next job, unless it had to be stopped.
/// An error is one that every job would meet, such as there being no driver.
fn attempt(slot: &mut Option<Worker>, job: &Job, limit: Duration) -> Result<Outcome> {
    let mut worker = slot.take().map_or_else(Worker::start, Ok)?;
    let line = serde_json::to_string(job)? + "\n";
    // If the worker has died, listening to it tells more than this write would.
    let _ = worker.child.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));

    let (mut outcome, mut started) = (Outcome::before(job), None::<Instant>);
    let cause = loop {
        let left = started.map_or(Duration::MAX, |at| limit.saturating_sub(at.elapsed()));
        match worker.messages.recv_timeout(left) {
            Ok(Message::Begun(so_far)) => (outcome, started) = (so_far, Some(Instant::now())),
            Ok(Message::Linked) => outcome.program.iter_mut().for_each(|entry| entry.linked = true),
            Ok(Message::Done(outcome)) => {
                *slot = Some(worker);
                return Ok(outcome);
            }
            Ok(Message::Unable(findings)) => return Err(Findings(findings).into()),
            Err(RecvTimeoutError::Timeout) => {
                worker.child.kill()?;
                let seconds = limit.as_secs_f64();
                break Finding::error(format!(
                    "timed out: not done after the time limit of {seconds} s"
                ))
                .help("look for a loop that never ends, or allow more time with --timeout");
            }
            Err(RecvTimeoutError::Disconnected) => {
                let status = worker.child.wait()?;
                break Finding::error(format!(
                    "the process that was checking it crashed ({status})"
                ));
            }
        }
    };
    outcome.program.iter_mut().for_each(|entry| entry.stopped = true);
    let file = job.shaders.last().map(|(_, path)| path).or(job.others.first());
    outcome.findings.push(Finding { file: file.map(|path| path.display().to_string()), ..cause });
    Ok(outcome)
}

struct Worker {
    child: Child,
    messages: Receiver<Message>,
}

impl Worker {
    fn start() -> Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .args(std::env::args_os().skip(1))
            .env(WORKER, "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start a process to check with")?;
        // Only this process can read its pipes, so the first line is what they held.
        let piped =
            Asset::piped().iter().map(|(path, bytes)| (path.into(), bytes.to_vec())).collect();
        let line = serde_json::to_string::<Piped>(&piped)? + "\n";
        let _ = child.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
        let output = BufReader::new(child.stdout.take().context("the worker has no output")?);
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            for line in output.split(b'\n').map_while(Result::ok) {
                match serde_json::from_slice(&line) {
                    Ok(message) => drop(sender.send(message)),
                    // What `--print-source` or a driver prints must stay out of the results.
                    Err(_) => complain(printable(&String::from_utf8_lossy(&line))),
                }
            }
        });
        Ok(Self { child, messages })
    }
}

/// A worker ends when its input does. That lets the driver finish writing its shader cache.
impl Drop for Worker {
    fn drop(&mut self) {
        self.child.stdin = None;
        let _ = self.messages.recv_timeout(Duration::from_secs(1));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
