//! A real window on an X server of its own, driven as a user would.

use std::io::{BufRead, BufReader};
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
                "800x600x24",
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
        let log = std::fs::File::create(self.sandbox.path("log.txt")).unwrap();
        let mut command = self.sandbox.command(line);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .envs(environment.iter().copied());
        self.app = Some(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
        self.until("the window opens", || {
            self.xdotool("search --onlyvisible --name glprimer windowfocus --sync")
        });
    }

    pub fn xdotool(&self, line: &str) -> bool {
        let mut command = Command::new("xdotool");
        command.args(line.split(' ')).env("DISPLAY", &self.display).stderr(Stdio::null());
        command.output().expect("xdotool is needed: `make test` installs it").status.success()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.sandbox.path("log.txt")).unwrap()
    }

    /// The top left of the screen, from the XWD file that Xvfb draws into.
    pub fn screen(&self, width: u32, height: u32) -> Image {
        let xwd = std::fs::read(self.sandbox.path("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(xwd[index * 4..][..4].try_into().unwrap()) as usize;
        let (start, stride) = (field(0) + field(19) * 12, field(12));
        Image(Picture::from_fn(width, height, |x, y| {
            let pixel = &xwd[start + (height - 1 - y) as usize * stride + x as usize * 4..];
            [pixel[2], pixel[1], pixel[0], 255]
        }))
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
    pub fn until_it_shows(&self, what: &str, expected: &Image) {
        self.until(what, || {
            self.screen(expected.0.width, expected.0.height).difference(expected) <= 2
        });
    }
}

impl Drop for Desktop<'_> {
    fn drop(&mut self) {
        for child in self.app.iter_mut().chain([&mut self.server]) {
            let _ = (child.kill(), child.wait());
        }
    }
}
