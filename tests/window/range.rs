//! The program in a window of its own, driven by xdotool and read through its log and its pixels.

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Output, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

pub const SIZE: [usize; 2] = [1280, 720];
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(50);
/// A software renderer takes every core, so one window runs at a time.
static TURN: Mutex<()> = Mutex::new(());

/// `RECOIL_RANGE` names another build to test.
fn program() -> Command {
    Command::new(std::env::var_os("RECOIL_RANGE").unwrap_or(env!("CARGO_BIN_EXE_recoil-range").into()))
}

/// The program with this X server and this user folder, which is also its working one.
fn program_on(display: &str, home: &Path, environment: &[(&str, &str)]) -> Command {
    let mut game = program();
    game.current_dir(home).env("RECOIL_RANGE_HOME", home).env("DISPLAY", display).env_remove("WAYLAND_DISPLAY");
    game.envs(environment.iter().copied());
    game
}

pub struct Row(pub HashMap<String, String>);

impl Row {
    pub fn get(&self, column: &str) -> f64 {
        self.0[column].parse().unwrap()
    }
}

/// The whole lines of a CSV that may still be growing.
fn rows(text: &str) -> Vec<Row> {
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    csv::Reader::from_reader(whole.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect()
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// Gives an X server whose screen is a file in this folder, and the name of its display.
fn start_server(folder: &Path) -> (Running, String) {
    let server = Command::new("Xvfb")
        .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -nocursor -fbdir".split(' '))
        .arg(folder)
        .stdout(Stdio::piped())
        .spawn();
    let (mut server, mut number) = (Running(server.expect("Xvfb is installed")), String::new());
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

/// Tries to open the range where it cannot open, and gives how it ended.
pub fn refusal_in(environment: &[(&str, &str)]) -> Output {
    let home = tempfile::tempdir().unwrap();
    let (_server, display) = start_server(home.path());
    let game = program_on(&display, home.path(), environment);
    assert_cmd::Command::from_std(game).arg("play").timeout(PATIENCE).output().unwrap()
}

pub struct Range {
    game: Running,
    _server: Running,
    display: String,
    pub home: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Range {
    fn drop(&mut self) {
        let said = fs::read_to_string(self.home.path().join("errors.txt")).unwrap();
        assert!(std::thread::panicking() || !said.contains("ERROR"), "the range logged an error:\n{said}");
    }
}

impl Range {
    /// Opens the range, and takes the mouse.
    pub fn open(arguments: &str) -> Self {
        Self::open_in(&[], arguments)
    }

    /// The screen is no larger than the window, so the window has to shrink.
    pub fn open_in(environment: &[(&str, &str)], arguments: &str) -> Self {
        let mut range = Self::start(environment, arguments);
        range.send("mousemove 640 300");
        range.send("click 1");
        range
    }

    pub fn start(environment: &[(&str, &str)], arguments: &str) -> Self {
        let (turn, home) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), tempfile::tempdir().unwrap());
        let (server, display) = start_server(home.path());
        let mut game = program_on(&display, home.path(), environment);
        game.args(
            format!("play {arguments} --seed 5 --log log.csv --trace trace.csv --record run.recording").split(' '),
        );
        game.stderr(fs::File::create(home.path().join("errors.txt")).unwrap());
        let mut range = Self { game: Running(game.spawn().unwrap()), _server: server, display, home, _turn: turn };
        range.wait("the first frames", |range| range.read("trace.csv").len() > 10);
        range.send("search --name recoil-range windowfocus --sync");
        range
    }

    pub fn read(&self, file: &str) -> Vec<Row> {
        rows(&fs::read_to_string(self.home.path().join(file)).unwrap_or_default())
    }

    pub fn wait(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the range ended while waiting for {what}");
            if done(self) {
                return;
            }
            std::thread::sleep(PAUSE);
        }
        panic!("{what} never came");
    }

    /// Gives xdotool a command, and waits for the frames that read it.
    pub fn send(&mut self, command: &str) {
        assert!(
            Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).status().unwrap().success()
        );
        let frames = self.read("trace.csv").len();
        self.wait("more frames", |range| range.read("trace.csv").len() >= frames + 4);
    }

    /// Blue, green, red and a spare byte for each pixel of the screen, by rows from the top.
    pub fn pixels(&self) -> Vec<u8> {
        let mut dump = fs::read(self.home.path().join("Xvfb_screen0")).unwrap();
        dump.split_off(dump.len() - 4 * SIZE[0] * SIZE[1])
    }

    pub fn now(&self, column: &str) -> f64 {
        self.read("trace.csv").last().unwrap().get(column)
    }

    /// Holds the trigger for a magazine of 30, giving these commands as it fires.
    pub fn spray(&mut self, meanwhile: &[&str]) -> Vec<Row> {
        let before = self.read("log.csv").len();
        self.send(format!("mousedown 1 {}", meanwhile.join(" sleep 0.2 ")).trim_end());
        self.wait("a magazine", |range| range.read("log.csv").len() == before + 30);
        self.send("mouseup 1");
        self.read("log.csv").split_off(before)
    }

    pub fn command(&self, arguments: &str) -> Vec<Row> {
        let output = program()
            .args(arguments.split(' '))
            .current_dir(&self.home)
            .env("RECOIL_RANGE_HOME", self.home.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        rows(&String::from_utf8(output.stdout).unwrap())
    }
}
