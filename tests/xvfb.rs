//! A real window on an X server of its own, driven as a user would.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glprimer::picture::Picture;

use crate::common::{Image, Sandbox};

pub struct Desktop<'a> {
    pub sandbox: &'a Sandbox,
    pub display: String,
    server: Child,
    pub app: Option<Child>,
}

impl<'a> Desktop<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-noreset",
                "-nocursor",
                "-fbdir",
            ])
            .arg(sandbox.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed: `make test` installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { sandbox, display: format!(":{}", number.trim()), server, app: None }
    }

    /// Starts glprimer, with its messages going to `log.txt`, and gives its window the focus.
    pub fn open(&mut self, line: &str, environment: &[(&str, &str)]) {
        let mut command = self.sandbox.command(line);
        self.launch(command.env("WINIT_X11_SCALE_FACTOR", "1").envs(environment.iter().copied()));
        self.until("the window opens", || {
            self.xdotool("search --onlyvisible --name glprimer windowfocus --sync")
        });
    }

    pub fn launch(&mut self, command: &mut Command) {
        let log = std::fs::File::create(self.sandbox.path("log.txt")).unwrap();
        command.env("DISPLAY", &self.display).stdout(log.try_clone().unwrap()).stderr(log);
        self.app = Some(command.spawn().unwrap());
    }

    /// The processor time that the app has used, in hundredths of a second.
    pub fn ticks(&self) -> u64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.app.as_ref().unwrap().id()));
        stat.unwrap().split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn xdotool(&self, line: &str) -> bool {
        let mut command = Command::new("xdotool");
        command.args(line.split(' ')).env("DISPLAY", &self.display).stderr(Stdio::null());
        command.output().expect("xdotool is needed: `make test` installs it").status.success()
    }

    /// Runs each line once the app has dealt with the last. The panel sees input frame by frame,
    /// and can miss a press that arrives in the same frame as the move or the release.
    #[track_caller]
    pub fn step_by_step(&self, lines: &[&str]) {
        self.until_idle();
        for line in lines {
            self.xdotool(line);
            // The panel draws without rest during a drag. This much processor time is many frames.
            let enough = self.ticks() + 30;
            let mut is_idle = self.idle_check();
            self.until("the input is dealt with", || is_idle() || self.ticks() > enough);
        }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.sandbox.path("log.txt")).unwrap()
    }

    /// The top left of the screen.
    pub fn screen(&self, width: u32, height: u32) -> Image {
        let pixels = (0..height).rev().flat_map(|y| self.row(y, width)).flatten().collect();
        Image(Picture { width, height, pixels })
    }

    /// `y` counts from the top.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.row(y, x + 1)[x as usize]
    }

    /// Reads from the XWD file that Xvfb draws into.
    fn row(&self, y: u32, width: u32) -> Vec<[u8; 4]> {
        let mut file = std::fs::File::open(self.sandbox.path("Xvfb_screen0")).unwrap();
        let mut header = [[0; 4]; 25];
        file.read_exact(header.as_flattened_mut()).unwrap();
        let [header_size, colors, stride] =
            [0, 19, 12].map(|field| u32::from_be_bytes(header[field]));
        let mut row = vec![[0; 4]; width as usize];
        file.read_exact_at(row.as_flattened_mut(), (header_size + colors * 12 + y * stride).into())
            .unwrap();
        row.into_iter().map(|[b, g, r, _]| [r, g, b, 255]).collect()
    }

    #[track_caller]
    pub fn until(&self, what: &str, mut is_so: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "gave up waiting until {what}\n{}",
                self.log()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn until_idle(&self) {
        self.until("it is idle", self.idle_check());
    }

    /// Tells whether the app has slept since the last call, and only new input can wake it. The
    /// server must have slept too, or the app might just be waiting for its reply.
    fn idle_check(&self) -> impl FnMut() -> bool {
        let (app, mut last) = (self.app.as_ref().unwrap(), None);
        move || {
            let now = sleep_counts(app).zip(sleep_counts(&self.server)).filter(|_| !has_timer(app));
            std::mem::replace(&mut last, now.clone()) == now && now.is_some()
        }
    }

    #[track_caller]
    pub fn until_it_shows(&self, what: &str, expected: &Image) {
        self.until(what, || {
            self.screen(expected.0.width, expected.0.height).difference(expected) <= 2
        });
    }
}

/// How often each thread has gone to sleep, if all are asleep now.
fn sleep_counts(process: &Child) -> Option<Vec<String>> {
    let count = |thread: PathBuf| {
        let status = std::fs::read_to_string(thread.join("status")).ok()?;
        let line = status.lines().find(|line| line.starts_with("voluntary_ctxt_switches"))?;
        status.contains("State:\tS").then(|| line.to_owned())
    };
    proc_entries(process, "task").map(count).collect()
}

/// winit waits for the time of the next frame on a timerfd.
fn has_timer(process: &Child) -> bool {
    let mut files = proc_entries(process, "fdinfo").flat_map(std::fs::read_to_string);
    files.any(|info| info.contains("it_value:") && !info.contains("it_value: (0, 0)"))
}

fn proc_entries(process: &Child, folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = std::fs::read_dir(format!("/proc/{}/{folder}", process.id())).unwrap();
    entries.flatten().map(|entry| entry.path())
}

impl Drop for Desktop<'_> {
    fn drop(&mut self) {
        for child in self.app.iter_mut().chain([&mut self.server]) {
            let _ = (child.kill(), child.wait());
        }
    }
}
