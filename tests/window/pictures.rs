//! Seeded scenes against stored pictures. `./dev pictures` makes those again.

use std::{fs::File, io::BufReader, path::Path};

use crate::range::{Range, SIZE};

/// A stored pixel is the mean of this many on a side, which evens out how renderers differ along edges.
const SHRINK: usize = 4;
const STORED_SIZE: [usize; 2] = [SIZE[0] / SHRINK, SIZE[1] / SHRINK];
/// A pixel has changed if one of its colours has, by more than this.
const CHANGED_LEVELS: u8 = 20;
/// Fewer than the smallest thing that must not go missing, the computed pattern, takes.
const MOST_CHANGED_PIXELS: usize = 40;
/// A scene has this long to come to rest, on the gun's clock.
const SETTLING_S: f64 = 6.0;

/// The screen, shrunk, as red, green and blue.
fn look(range: &Range) -> Vec<u8> {
    let (pixels, mut sums) = (range.pixels(), vec![0; 3 * STORED_SIZE[0] * STORED_SIZE[1]]);
    for (index, pixel) in pixels.chunks(4).enumerate() {
        let stored = index / SIZE[0] / SHRINK * STORED_SIZE[0] + index % SIZE[0] / SHRINK;
        for (sum, level) in sums[3 * stored..].iter_mut().zip([pixel[2], pixel[1], pixel[0]]) {
            *sum += usize::from(level);
        }
    }
    sums.into_iter().map(|sum| (sum / (SHRINK * SHRINK)) as u8).collect()
}

fn save(path: &Path, picture: &[u8]) {
    let mut file = png::Encoder::new(File::create(path).unwrap(), STORED_SIZE[0] as u32, STORED_SIZE[1] as u32);
    file.set_color(png::ColorType::Rgb);
    file.write_header().unwrap().write_image_data(picture).unwrap();
}

fn assert_looks_like(range: &mut Range, name: &str) {
    let until_s = range.now("time_s") + SETTLING_S;
    range.wait("the scene to settle", |range| range.now("time_s") > until_s);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("RENEW_PICTURES").is_some() {
        return save(&path, &look(range));
    }
    let mut stored = vec![0; 3 * STORED_SIZE[0] * STORED_SIZE[1]];
    png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap().next_frame(&mut stored).unwrap();
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    // What is worked out in the background takes longer on a busy machine.
    range.wait(&format!("{} in place of {}", path.display(), kept.display()), |range| {
        let seen = look(range);
        save(&kept, &seen);
        let has_changed = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > CHANGED_LEVELS);
        seen.chunks(3).zip(stored.chunks(3)).filter(has_changed).count() <= MOST_CHANGED_PIXELS
    });
}

fn open(arguments: &str) -> Range {
    Range::start(&[], &format!("{arguments} --window {}x{}", SIZE[0], SIZE[1]))
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_range_shows_its_wall_weapon_pattern_and_holes() {
    let mut range = open("akm+vertical-grip --hip --distance 10 --off sway");
    assert_looks_like(&mut range, "hip");
    range.send("keydown space");
    range.wait("a magazine", |range| range.read("log.csv").len() == 30);
    range.send("keyup space");
    assert_looks_like(&mut range, "holes");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_screenshot_of_a_spray_is_traced_back_into_its_pattern() {
    let mut range = open("heron-5 --hip --distance 10 --off sway,spread");
    range.send("key h");
    range.send("keydown space");
    range.wait("a magazine", |range| range.read("log.csv").len() == 30);
    range.send("keyup space");
    let until_s = range.now("time_s") + SETTLING_S;
    range.wait("the view to come back", |range| range.now("time_s") > until_s);
    range.send("key F12");
    let exports = range.home.path().join("exports");
    let screenshot = || {
        Some(exports.read_dir().ok()?.flatten().find(|it| it.path().extension().is_some_and(|it| it == "png"))?.path())
    };
    range.wait("the screenshot", |_| screenshot().is_some());
    std::fs::rename(screenshot().unwrap(), range.home.path().join("wall.png")).unwrap();
    // The last four holes overlap.
    range.command("import picture wall.png --first 640,360 --fov 60 --fov-axis vertical --shots 26 -o traced.ron");
    let traced = range.command("pattern traced.ron --format csv");
    assert_eq!(traced.len(), 26);
    for (traced, own) in traced.iter().zip(range.command("pattern heron-5 --format csv")) {
        let [yaw_deg, pitch_deg] = ["yaw_deg", "pitch_deg"].map(|axis| traced.get(axis) - own.get(axis));
        assert!(yaw_deg.hypot(pitch_deg) < 0.1, "shot {} is off by {yaw_deg}, {pitch_deg}", own.get("shot"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_range_shows_its_sights() {
    assert_looks_like(&mut open("m4a1+red-dot --aimed --distance 25 --off sway"), "aimed");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_demo_ends_on_its_poster_over_its_views() {
    let mut range = open("#akm&demo&off=sway");
    range.wait("both passes", |range| range.now("time_s") > 15.0);
    assert_looks_like(&mut range, "demo");
    range.send("key Escape");
    assert_looks_like(&mut range, "side-by-side");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_workbench_shows_its_weapon_and_parts() {
    let mut range = open("svd+suppressor --distance 25");
    range.send("mousemove 180 25 sleep 0.3 click 1");
    assert_looks_like(&mut range, "workbench");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_clip_has_evenly_timed_frames_in_which_the_holes_appear() {
    let mut range = open("#m9&demo=stances");
    for place in ["1170 28", "505 409"] {
        range.send(&format!("mousemove {place}"));
        range.send("click 1");
    }
    let path = range.home.path().join("exports/m9-stances.gif");
    range.wait("the clip", |_| path.exists());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(&path).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (800, 450));
    // Only holes have the standing column's orange, above the captions and below the title.
    let (mut delays, mut orange, mut counts) = (Vec::new(), vec![false; 800 * 450], Vec::new());
    for frame in decoder.into_iter().map(Result::unwrap) {
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) =
                (frame.left as usize + index % frame.width as usize, frame.top as usize + index / frame.width as usize);
            orange[800 * y + x] = pixel[0] > 220 && (150..200).contains(&pixel[1]) && pixel[2] < 80;
        }
        counts.push(orange[800 * 60..800 * 200].iter().filter(|is_orange| **is_orange).count());
        delays.push(frame.delay);
    }
    // Half a second, 15 intervals of 0.15 s, and a rest of 1.3 s, at 20 frames a second.
    assert!((81..=83).contains(&delays.len()) && delays.iter().all(|delay| *delay == 5), "{delays:?}");
    assert!(counts[0] == 0 && counts[50] > 50, "{counts:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_lesson_shows_its_triangle() {
    assert_looks_like(&mut open("#lesson=1"), "lesson");
}
