//! Runs jobs in other processes. A thread that is stuck in the driver cannot be stopped, and a
//! crash there takes its whole process along.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::finding::{Finding, Findings};
use crate::lesson::Asset;
use crate::output::{complain, printable, say};
use crate::threads::cores;

/// A worker is this same command line, with this variable in its environment.
const WORKER: &str = "GLPRIMER_WORKER";

/// The name of each pipe on the command line, and its bytes.
type Piped = Vec<(OsString, Vec<u8>)>;

#[derive(clap::Args, Clone, Copy)]
pub struct Limits {
    /// Give up on a program after this many seconds
    #[arg(long, value_name = "S", default_value = "20", value_parser = super::values::seconds)]
    timeout: Duration,
    /// How many programs to draw at once [default: one for each core]
    #[arg(long = "jobs", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    workers: Option<u16>,
}

/// What a worker says, each on a line of JSON.
#[derive(Serialize, Deserialize)]
pub enum Message<Part> {
    /// The time limit starts to count.
    Begun,
    /// Something that is known of the job, even if it never ends.
    Part(Part),
    Done,
    /// No job can be done.
    Unable(Vec<Finding>),
}

impl<Part: Serialize> Message<Part> {
    pub fn send(&self) {
        say(serde_json::to_string(self).expect("a message holds nothing that JSON lacks"));
    }
}

/// What a worker said of one job.
pub struct Answer<Part> {
    pub parts: Vec<Part>,
    /// Why it did not finish, if it did not.
    pub stopped: Option<Finding>,
}

pub fn is_worker() -> bool {
    std::env::var_os(WORKER).is_some()
}

/// Makes this process a worker. `work` gets the jobs; asking for the next says that one is done.
pub fn serve<Job: DeserializeOwned>(
    work: impl FnOnce(&mut dyn Iterator<Item = Job>) -> Result<()>,
) {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        drop(sender);
        // The parent is done or dead. If the main thread is still here, it is stuck in the driver.
        thread::sleep(Duration::from_millis(200));
        std::process::exit(1);
    });
    let serve = || {
        let piped: Piped = serde_json::from_str(&lines.recv()?)?;
        Asset::piped().extend(piped.into_iter().map(|(path, bytes)| (path.into(), bytes.into())));
        work(&mut (0..).map_while(|done| {
            if done > 0 {
                Message::<()>::Done.send();
            }
            serde_json::from_str(&lines.recv().ok()?).ok()
        }))
    };
    serve().unwrap_or_else(|error| Message::<()>::Unable(Finding::from_error(&error)).send());
}

/// Hands each job's answer to `deliver`, in the order of the jobs.
pub fn run<Job: Serialize + Sync, Part: DeserializeOwned + Send + 'static>(
    jobs: &[Job],
    Limits { timeout, workers }: Limits,
    mut deliver: impl FnMut(&Job, Answer<Part>) -> Result<()>,
) -> Result<()> {
    let workers = workers.map_or_else(cores, usize::from);
    let next = &AtomicUsize::new(0);
    let (sender, answers) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers.min(jobs.len())) {
            scope.spawn(move || {
                let mut worker = None;
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { return };
                    if sender.send((index, attempt(&mut worker, job, timeout))).is_err() {
                        return;
                    }
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, answer) in answers {
            early.insert(index, answer?);
            while let Some(answer) = early.remove(&due) {
                deliver(&jobs[due], answer)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// Leaves the worker in `slot` for the next job, unless it had to be stopped.
/// An error is one that every job would meet, such as there being no driver.
fn attempt<Part: DeserializeOwned + Send + 'static>(
    slot: &mut Option<Worker<Part>>,
    job: &impl Serialize,
    limit: Duration,
) -> Result<Answer<Part>> {
    let mut worker = slot.take().map_or_else(Worker::start, Ok)?;
    let line = serde_json::to_string(job)? + "\n";
    // If the worker has died, listening to it tells more than this write would.
    let _ = worker.child.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));

    let (mut parts, mut started) = (Vec::new(), None::<Instant>);
    let cause = loop {
        let left = started.map_or(Duration::MAX, |at| limit.saturating_sub(at.elapsed()));
        match worker.messages.recv_timeout(left) {
            Ok(Message::Begun) => started = Some(Instant::now()),
            Ok(Message::Part(part)) => parts.push(part),
            Ok(Message::Done) => {
                *slot = Some(worker);
                return Ok(Answer { parts, stopped: None });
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
    Ok(Answer { parts, stopped: Some(cause) })
}

struct Worker<Part> {
    child: Child,
    messages: Receiver<Message<Part>>,
}

impl<Part: DeserializeOwned + Send + 'static> Worker<Part> {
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
impl<Part> Drop for Worker<Part> {
    fn drop(&mut self) {
        self.child.stdin = None;
        let _ = self.messages.recv_timeout(Duration::from_secs(1));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
