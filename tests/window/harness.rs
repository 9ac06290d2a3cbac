//! Runs the real binary on a virtual display of its own, with real keys and clicks.
//!
//! Nothing here waits for a fixed time. A test says what it expects to come true, and the
//! harness polls for that: in the title, in the events that `--json` prints, or in the picture.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use resvg::tiny_skia::Pixmap;
use serde_json::Value;
use tempfile::TempDir;

/// Only a hung window meets this.
const PATIENCE: Duration = Duration::from_mins(3);
pub const SIZE: (u32, u32) = (1280, 720);

/// Drawing without a graphics card takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A virtual display, and an empty home folder to go with it.
pub struct Display {
    name: String,
    home: TempDir,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = TempDir::new().unwrap();
        let screen = format!("{}x{}x24", SIZE.0, SIZE.1);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &screen,
                "-fbdir",
            ])
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("the window tests need Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), home, _server: server, _turn: turn }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// `winded` with these arguments, on this display and at its size.
    pub fn winded(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_winded"));
        command
            .args(args)
            .args(["--size", &format!("{}x{}", SIZE.0, SIZE.1)])
            .current_dir(self.home())
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &self.name)
            .env("HOME", self.home())
            .env("XDG_CONFIG_HOME", self.home().join("config"))
            .env("XDG_DATA_HOME", self.home().join("data"));
        command
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.name).output();
        String::from_utf8_lossy(&output.expect("the window tests need xdotool").stdout)
            .trim()
            .to_owned()
    }
}

pub struct Window {
    game: Process,
    id: String,
    events: Arc<Mutex<Vec<Value>>>,
    pub display: Display,
}

impl Window {
    /// Runs `winded ARGS --json`, and returns once the panels are drawn.
    pub fn open(args: &[&str]) -> Self {
        Self::open_on(Display::start(), args)
    }

    pub fn open_on(display: Display, args: &[&str]) -> Self {
        let mut game =
            Process(display.winded(args).arg("--json").stdout(Stdio::piped()).spawn().unwrap());
        let events = Arc::new(Mutex::new(Vec::new()));
        let stdout = game.0.stdout.take().unwrap();
        let heard = Arc::clone(&events);
        thread::spawn(move || {
            for line in BufReader::new(stdout).lines().map_while(Result::ok) {
                heard.lock().unwrap().extend(serde_json::from_str::<Value>(&line).ok());
            }
        });
        let mut window = Self { game, id: String::new(), events, display };
        let find = |window: &Self| {
            window.display.xdotool(&["search", "--onlyvisible", "--name", "Winded"])
        };
        window.wait_until("the window opens", |window| !find(window).is_empty());
        window.id = find(&window);
        // There is no window manager to place it or give it the keyboard.
        window.display.xdotool(&[
            "windowmove",
            &window.id,
            "0",
            "0",
            "windowfocus",
            "--sync",
            &window.id,
        ]);
        window.wait_until("the top bar is drawn", |window| {
            window.picture().is(4, 4, [0x1b, 0x1f, 0x28])
        });
        window
    }

    /// Closes the game, and keeps the display and its home folder.
    pub fn close(self) -> Display {
        self.display
    }

    /// Taps keys, named as `xdotool` names them and with spaces between, with no pause at all.
    pub fn tap(&self, keys: &str) {
        let args: Vec<_> = ["key", "--delay", "0"].into_iter().chain(keys.split(' ')).collect();
        self.display.xdotool(&args);
    }

    pub fn hover(&self, (x, y): (u32, u32)) {
        self.display.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, at: (u32, u32)) {
        self.hover(at);
        self.display.xdotool(&["click", "--delay", "0", "1"]);
    }

    pub fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        self.hover(from);
        self.display.xdotool(&["mousedown", "1", "sleep", "0.5"]);
        self.hover(to);
        self.display.xdotool(&["sleep", "0.5", "mouseup", "1"]);
    }

    /// The title bar, which ends with what the game is waiting for.
    pub fn title(&self) -> String {
        self.display.xdotool(&["getwindowname", &self.id])
    }

    /// The events of this kind that have been shown so far.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.events.lock().unwrap().iter().filter(|event| event["event"] == kind).cloned().collect()
    }

    pub fn event_count(&self) -> usize {
        self.events.lock().unwrap().iter().filter(|event| event["event"] != "verdict").count()
    }

    /// Whether the thread that runs the frames goes two whole seconds without waking.
    pub fn is_asleep(&self) -> bool {
        let wakings = || {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", self.game.0.id())).unwrap();
            status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
        };
        let before = wakings();
        thread::sleep(Duration::from_secs(2));
        wakings() == before
    }

    /// The memory that the game holds, or `None` if it has ended.
    pub fn megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.game.0.id())).ok()?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(resident.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
    }

    /// The text of each file in a folder of the user's home.
    pub fn saved(&self, folder: &str) -> Vec<String> {
        let files = std::fs::read_dir(self.display.home().join(folder)).into_iter().flatten();
        let files = files.flatten().map(|file| file.path());
        let whole = files.filter(|path| path.extension().is_some_and(|it| it == "json"));
        whole.filter_map(|path| std::fs::read_to_string(path).ok()).collect()
    }

    pub fn picture(&self) -> Picture {
        Picture::from_xwd(&std::fs::read(self.display.home().join("Xvfb_screen0")).unwrap())
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_true: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !is_true(self) {
            if let Some(status) = self.game.0.try_wait().unwrap() {
                panic!("the game ended ({status}) before {what}");
            }
            assert!(
                began.elapsed() < PATIENCE,
                "gave up waiting until {what}; the title is {:?} and the screen is in {}",
                self.title(),
                self.picture().keep(what).display()
            );
            thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&mut self, words: &str) {
        self.wait_until(&format!("the title says {words}"), |window| {
            window.title().contains(words)
        });
    }
}

#[derive(PartialEq)]
pub struct Picture(Pixmap);

impl Picture {
    pub fn load(path: &Path) -> Self {
        Self(Pixmap::decode_png(&std::fs::read(path).unwrap()).unwrap())
    }

    /// Xvfb keeps its screen as a header and then rows of blue, green, red and a spare byte.
    fn from_xwd(file: &[u8]) -> Self {
        let mut pixmap = Pixmap::new(SIZE.0, SIZE.1).unwrap();
        let screen = &file[file.len() - pixmap.data().len()..];
        for (to, from) in pixmap.data_mut().chunks_exact_mut(4).zip(screen.chunks_exact(4)) {
            to.copy_from_slice(&[from[2], from[1], from[0], 255]);
        }
        Self(pixmap)
    }

    pub fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    pub fn is(&self, x: u32, y: u32, colour: [u8; 3]) -> bool {
        let pixel = self.0.pixel(x, y).unwrap();
        let seen = [pixel.red(), pixel.green(), pixel.blue()];
        seen.into_iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= 4)
    }

    /// The pixels of this colour between `[left, top, right, bottom]`.
    pub fn find(&self, colour: [u8; 3], [left, top, right, bottom]: [u32; 4]) -> Vec<(u32, u32)> {
        (top..bottom)
            .flat_map(|y| (left..right).map(move |x| (x, y)))
            .filter(|&(x, y)| self.is(x, y, colour))
            .collect()
    }

    fn keep(&self, name: &str) -> PathBuf {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
        std::fs::write(&path, self.0.encode_png().unwrap()).unwrap();
        path
    }
}

/// The mean of some pixels' places.
pub fn middle(pixels: &[(u32, u32)]) -> (u32, u32) {
    let (x, y) = pixels.iter().fold((0, 0), |sum, pixel| (sum.0 + pixel.0, sum.1 + pixel.1));
    (x / pixels.len() as u32, y / pixels.len() as u32)
}
