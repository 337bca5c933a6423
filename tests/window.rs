//! The real window under Xvfb, driven by xdotool and read through its own log. `./dev test` runs these.

#![cfg(all(feature = "sandbox", target_os = "linux"))]

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::Mutex,
    time::Duration,
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_recoil-range");
/// A software renderer takes every core, so one window runs at a time.
static TURN: Mutex<()> = Mutex::new(());

struct Row(HashMap<String, String>);

impl Row {
    fn get(&self, column: &str) -> f64 {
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

struct Range {
    game: Running,
    _server: Running,
    display: String,
    home: tempfile::TempDir,
}

impl Range {
    /// Opens the range, and takes the mouse.
    fn open(arguments: &str) -> Self {
        Self::open_in(&[], arguments)
    }

    /// The screen is no larger than the window, so the window has to shrink.
    fn open_in(environment: &[(&str, &str)], arguments: &str) -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp".split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let (mut server, mut number) = (Running(server.expect("Xvfb is installed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let (display, home) = (format!(":{}", number.trim()), tempfile::tempdir().unwrap());
        let mut game = Command::new(PROGRAM);
        game.args(
            format!("play {arguments} --seed 5 --log log.csv --trace trace.csv --record run.recording").split(' '),
        );
        game.current_dir(&home)
            .env("RECOIL_RANGE_HOME", home.path())
            .env("DISPLAY", &display)
            .envs(environment.iter().copied())
            .env_remove("WAYLAND_DISPLAY");
        let mut range =
            Self { game: Running(game.stderr(Stdio::null()).spawn().unwrap()), _server: server, display, home };
        range.wait("the first frames", |range| range.read("trace.csv").len() > 10);
        range.send("search --name recoil-range windowfocus --sync");
        range.send("mousemove 640 300");
        range.send("click 1");
        range
    }

    fn read(&self, file: &str) -> Vec<Row> {
        rows(&fs::read_to_string(self.home.path().join(file)).unwrap_or_default())
    }

    fn wait(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        for _ in 0..2_400 {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the range ended while waiting for {what}");
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("{what} never came");
    }

    /// Gives xdotool a command, and waits for the frames that read it.
    fn send(&mut self, command: &str) {
        assert!(
            Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).status().unwrap().success()
        );
        let frames = self.read("trace.csv").len();
        self.wait("more frames", |range| range.read("trace.csv").len() >= frames + 4);
    }

    fn now(&self, column: &str) -> f64 {
        self.read("trace.csv").last().unwrap().get(column)
    }

    /// Holds the trigger for a magazine of 30, giving these commands as it fires.
    fn spray(&mut self, meanwhile: &[&str]) -> Vec<Row> {
        let before = self.read("log.csv").len();
        self.send(format!("mousedown 1 {}", meanwhile.join(" sleep 0.2 ")).trim_end());
        self.wait("a magazine", |range| range.read("log.csv").len() == before + 30);
        self.send("mouseup 1");
        self.read("log.csv").split_off(before)
    }

    fn command(&self, arguments: &str) -> Vec<Row> {
        let output = Command::new(PROGRAM)
            .args(arguments.split(' '))
            .current_dir(&self.home)
            .env("RECOIL_RANGE_HOME", self.home.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        rows(&String::from_utf8(output.stdout).unwrap())
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn holes_meet_their_markers_and_the_climb_follows_the_set_up() {
    let _turn = TURN.lock();
    let mut range = Range::open("akm --off spread");
    assert!(range.read("log.csv").is_empty(), "the click that takes the mouse does not fire");
    range.send("key o o");
    for (keys, climb_deg) in [("key x", 23.2), ("key c x", 20.3)] {
        range.send(keys);
        let holes = range.spray(&[]);
        for hole in &holes {
            assert_near(
                (hole.get("x_m") - hole.get("computed_x_m")).hypot(hole.get("y_m") - hole.get("computed_y_m")),
                0.0,
                0.001,
            );
        }
        assert!(holes[29].get("x_m") != 0.0);
        assert_near(holes[29].get("kick_pitch_deg"), climb_deg, 1e-6);
    }
    range.send("key c x click 3");
    range.send("mousemove_relative 0 100");
    assert_near(range.now("hand_pitch_deg"), -3.3, 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and an OpenGL driver"]
fn without_vulkan_the_range_opens_and_fires() {
    let _turn = TURN.lock();
    let mut range = Range::open_in(&[("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")], "akm");
    assert_near(range.spray(&[])[29].get("kick_pitch_deg"), 23.2, 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_countered_spray_recovers_to_its_start_and_replays_exactly() {
    let _turn = TURN.lock();
    let mut range = Range::open("akm+vertical-grip");
    let holes = range.spray(&["sleep 0.4", "mousemove_relative 7 60", "mousemove_relative -- -7 90"]);
    assert_near(holes[29].get("kick_pitch_deg"), 16.24, 1e-6);
    assert_near(holes[29].get("hand_pitch_deg"), -4.95, 1e-6);
    range.wait("the recovery", |range| range.now("kick_pitch_deg") == 0.0);
    assert_near(range.now("hand_pitch_deg"), 0.0, 1e-6);

    assert!(
        range.command("replay run.recording --format csv").iter().map(|row| &row.0).eq(holes.iter().map(|row| &row.0))
    );
    let prone = range.command("replay run.recording --stance prone --format csv");
    assert_near(prone[29].get("kick_pitch_deg"), 12.18, 1e-6);
    assert_near(prone[29].get("hand_pitch_deg") - prone[0].get("hand_pitch_deg"), -4.95, 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_saved_file_is_reloaded_and_fit_reads_its_recovery_from_the_trace() {
    let _turn = TURN.lock();
    let mut range = Range::open("akm");
    let folder = range.home.path().join("weapons");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("broken.ron"), "(name: \"Broken\", rpm: 0)").unwrap();
    let recoil = "kick: Ranged(up_deg: 0.5), recovery: Exponential(rate_per_s: 2, delay_s: 0.5)";
    fs::write(folder.join("akm.ron"), format!("(name: \"Mine\", rpm: 1200, magazine: 30, recoil: ({recoil}))"))
        .unwrap();
    range.wait("the reload", |range| {
        fs::read_to_string(range.home.path().join("run.recording")).unwrap().contains("Mine")
    });
    assert_near(range.spray(&[])[29].get("kick_pitch_deg"), 14.5, 1e-6);
    range.wait("the recovery", |range| range.now("kick_pitch_deg") < 0.05);

    fs::write(
        range.home.path().join("copy.csv"),
        fs::read_to_string(range.home.path().join("trace.csv")).unwrap().rsplit_once('\n').unwrap().0,
    )
    .unwrap();
    let exponential = &range.command("fit copy.csv --format csv")[1];
    assert_eq!(exponential.0["chosen"], "true");
    assert_near(exponential.get("rate_per_s"), 2.0, 0.1);
    assert_near(exponential.get("delay_s"), 0.5, 0.025);
}
