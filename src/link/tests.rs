use std::{sync::Arc, time::Duration};

use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    analysis::{
        Length,
        comparison::{CompareTab, MAX_LOADOUTS},
        demo::Subject,
    },
    lesson as lessons,
    recording::Frame,
    session::Session,
    sim::{Angles, Conditions, Input, Layer, Layers, PatternMode, Projection},
    weapon::{
        Build, Named, Stacking, Stance,
        catalogue::Origin,
        testing::{any_weapon_text, built_in, case, case_path, fitted, mutated, parsed, seeded, weapon},
        units::{Percent, Rpm, Seconds},
    },
};

const KICK: &str = "kick: Ranged(up_deg: 1)";
const HERON: &str = r#"(name: "Heron", rpm: 600, magazine: 30, recoil: (kick: Ranged(up_deg: 1)))"#;

fn link(content: Content) -> Link {
    Link { seed: None, content }
}

fn written(content: Content) -> String {
    link(content).write(None).unwrap()
}

#[track_caller]
fn assert_survives(content: Content) -> String {
    let text = written(content.clone());
    assert_eq!(Link::read(&text), Ok(link(content)));
    text
}

#[track_caller]
fn refusal(text: &str) -> String {
    Link::read(text).unwrap_err().to_string()
}

/// A packed link that this program did not write.
fn forged(words: &str, files: &str, rest: &str) -> String {
    packed::compress(format!("(words: {words:?}, files: [{files}], {rest})\n").as_bytes())
}

fn lesson_naming(weapon: &str) -> String {
    format!(
        r#"(title: "T", steps: [(text: "t", scene: (weapon: {weapon:?}), question: (ask: "a", answer: Climb, explain: "e"))])"#
    )
}

fn crouched_with_grip() -> Setup {
    let conditions = Conditions { stance: Stance::Crouch, ..Conditions::default() };
    Setup { conditions, distance_m: 50.0, ..Setup::new(built_in("akm+vertical-grip")) }
}

/// The clip of one AKM magazine at 240 frames a second, with a hand that pulls down unevenly in every frame of fire.
/// Frames vary by up to 0.2 ms, in steps of the clock's resolution.
fn magazine_at_240_fps(clock_ns: u64, speed: f64) -> Recording {
    let mut state = 1_u64;
    let mut draw = |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % below
    };
    let mut session = Session::new(Setup::new(built_in("akm")).gun(7), PatternMode::Bounds);
    let mut from_s = 83.0;
    for tick in 20_000.. {
        let length_s = Duration::from_nanos((3_966_667 + draw(400_000)) / clock_ns * clock_ns).as_secs_f64() * speed;
        let mut frame = Frame { tick, time_s: from_s + length_s, ..Frame::default() };
        let counts = Angles::new(draw(5) as f64 - 2.0, -(draw(3) as f64));
        if session.gun.ammo() > 0 && counts != Angles::ZERO {
            frame.inputs.push((from_s, Input::Turn(counts * 0.033, Seconds(length_s))));
        }
        if session.gun.is_trigger_held() != (session.gun.ammo() > 0) {
            frame.inputs.push((frame.time_s, Input::Trigger(session.gun.ammo() > 0)));
        }
        session.step(&frame);
        from_s = frame.time_s;
        if let Some(clip) = session.clips.take_finished().pop() {
            return clip;
        }
    }
    unreachable!("a magazine runs out")
}

fn through_a_link(recording: &Recording) -> (Recording, usize) {
    let text = written(Content::Spray(recording.clone()));
    let Content::Spray(read) = Link::read(&text).unwrap().content else { panic!("not a spray") };
    (read, text.len())
}

/// The trigger held from the start until `time_s`.
fn held(build: Build, time_s: f64) -> Recording {
    let frame = Frame { tick: 1, time_s, overlay: None, inputs: vec![(0.0, Input::Trigger(true))] };
    Recording { frames: vec![frame], ..Recording::starting_from(&Setup::new(build).gun(1), PatternMode::Bounds) }
}

#[test]
fn built_in_things_are_written_in_the_command_lines_words() {
    assert_eq!(assert_survives(Content::Setup(Setup::new(built_in("akm")))), "#akm");
    assert_eq!(assert_survives(Content::Setup(crouched_with_grip())), "#akm+vertical-grip&stance=crouch&distance=50");
    assert_eq!(assert_survives(Content::Demo(Setup::new(built_in("mp5")), Lineup::Overview)), "#mp5&demo");

    let one = Comparison { loadouts: vec![(built_in("akm"), Stance::Stand)], ..Comparison::default() };
    assert_eq!(assert_survives(Content::Comparison(one)), "#akm&compare");
    let two = Comparison {
        loadouts: vec![(built_in("akm"), Stance::Prone), (built_in("m4a1+red-dot"), Stance::Stand)],
        length: Length::Shots(10),
        tab: CompareTab::Simulation,
        compensation: 0.07,
        ..Comparison::default()
    };
    assert_eq!(
        assert_survives(Content::Comparison(two)),
        "#akm&stance=prone&vs=m4a1+red-dot&shots=10&tab=simulation&compensate=7"
    );
}

#[test]
fn a_comparison_carries_its_table_of_time_to_kill() {
    let text = "#akm&vs=m9&tab=summary&at=12.5+80&health=150&headshots=25";
    assert_eq!(assert_survives(Link::read(text).unwrap().content), text);
    for (bad, cause) in [("at=1+2+3+4+5+6+7", "distances"), ("at=", "`at`"), ("health=0", "`health`")] {
        let error = Link::read(&format!("#akm&vs=m9&{bad}")).unwrap_err();
        assert!(error.sentence().contains(cause), "{error:?}");
    }
}

#[test]
fn every_step_of_every_built_in_lesson_has_a_readable_link() {
    let (course, _) =
        lessons::with_users(lessons::built_in(), &mut Default::default(), "no such folder".as_ref(), &BUILT_IN);
    for (lesson, number) in course.iter().zip(1..) {
        assert_eq!(assert_survives(Content::lesson(lesson, 0, &BUILT_IN)), format!("#lesson={number}"));
        assert_eq!(assert_survives(Content::lesson(lesson, 1, &BUILT_IN)), format!("#lesson={number}&step=2"));
        assert_eq!(Link::read(&format!("#lesson={}", lesson.id)), Link::read(&format!("#lesson={number}")));
        let changed = lesson.clone().with_id("mine".into());
        assert!(assert_survives(Content::lesson(&changed, 1, &BUILT_IN)).starts_with("#v1="));
    }
}

#[test]
fn a_base_loses_its_own_fragment() {
    let link = Link { seed: Some(7), content: Content::Setup(Setup::new(built_in("akm"))) };
    assert_eq!(link.write(Some("https://example.org/range/#m9")).unwrap(), "https://example.org/range/#akm&seed=7");
    assert_eq!(link.write(Some("file:///E:/My Stick/r.html")).unwrap(), "file:///E:/My%20Stick/r.html#akm&seed=7");
}

#[test]
fn a_setup_with_one_weapon_of_the_users_own_stays_under_2000_characters() {
    for entry in BUILT_IN.weapons.values() {
        let mut build = Build::new(Named { id: "my-own-weapon".into(), ..entry.named.clone() });
        for attachment in BUILT_IN.fitting(&entry.named).filter(|attachment| attachment.file.fits.is_none()) {
            build.swap_in(attachment.clone());
        }
        let text = assert_survives(Content::Setup(Setup { build, ..crouched_with_grip() }));
        println!("{}: {} characters", entry.named.id, text.len());
        assert!(text.len() < 1_900, "{} leaves no room for an address", entry.named.id);
    }
}

#[test]
fn an_edited_weapon_travels_whole_beside_the_built_in_one_of_its_id() {
    let mut edited = built_in("akm+compensator");
    Arc::make_mut(&mut edited.weapon.file).rpm = Rpm(601.0);
    let loadouts = vec![(edited.clone(), Stance::Stand), (built_in("akm"), Stance::Stand), (edited, Stance::Prone)];
    assert!(assert_survives(Content::Comparison(Comparison { loadouts, ..Comparison::default() })).starts_with("#v1="));
}

#[test]
fn a_lesson_brings_the_files_that_it_names_by_id_or_by_path() {
    let mut catalogue = BUILT_IN.clone();
    let own = Item::Weapon(case("radial", &[]).weapon);
    catalogue.insert(own.clone(), Origin::BuiltIn);
    for name in ["radial".to_owned(), case_path("radial.ron").display().to_string()] {
        let lesson = Lesson::parse(&lesson_naming(&name), "mine.ron".as_ref()).unwrap();
        let content = Content::lesson(&lesson, 0, &catalogue);
        assert!(matches!(&content, Content::Lesson { files, .. } if *files == [own.clone()]));
        assert_eq!(content.setups()[0].build.id(), "radial");
        assert_survives(content);
    }
}

#[test]
fn a_link_never_chooses_a_file_to_be_read() {
    let path = case_path("radial.ron").display().to_string();
    let lesson = forged("lesson=file", "", &format!("lesson: (\"mine\", {})", lesson_naming(&path)));
    for text in [lesson, format!("#{path}"), "#Cargo.toml".into()] {
        assert!(matches!(Link::read(&text), Err(LinkError::Unknown { kind: "weapon", .. })), "{text}");
    }
}

#[test]
fn a_magazine_at_240_frames_a_second_is_short_and_replays_exactly() {
    // 700 frames of fire. At 1 ns each has 18.6 bits of timing and 3.9 of motion, which alone take 2,600 characters.
    for (clock_ns, speed, longest) in [(1, 1.0, 5_000), (100_000, 1.0, 3_000), (1, 0.25, 22_000)] {
        let recording = magazine_at_240_fps(clock_ns, speed);
        let (read, length) = through_a_link(&recording);
        println!("clock {clock_ns} ns, speed {speed}: {length} characters");
        assert_eq!((read.shots().len(), read.shots(), read.end_s()), (30, recording.shots(), recording.end_s()));
        let busy = |recording: &Recording| -> Vec<Frame> {
            recording.frames.iter().filter(|frame| !frame.inputs.is_empty()).cloned().collect()
        };
        assert_eq!((&read.header, busy(&read)), (&recording.header, busy(&recording)));
        assert_eq!(through_a_link(&read).0, read);
        assert!(length < longest, "{length}");
    }
}

#[test]
fn a_recording_that_could_stall_the_range_is_refused() {
    let fast = |pellets: u32| {
        parsed(&format!(
            "(name: \"F\", rpm: 12000, magazine: 10000, recoil: ({KICK}), pellets: (count: {pellets}, radius_cm_at_15m: 9))"
        ))
    };
    let mut clicking = held(built_in("akm"), 1.0);
    clicking.frames[0].inputs = vec![(0.5, Input::Clear); 1_001];
    for (recording, limit) in [
        (held(built_in("akm"), 1e9), "120 seconds"),
        (held(fast(1), 11.0), "2000 shots"),
        (held(fast(256), 1.0), "20000 pellets"),
        (clicking, "1000 clicks"),
        (held(built_in("akm"), f64::NAN), "out of range"),
    ] {
        let payload = payload::Payload { recording: Some(recording.clone()), ..payload::Payload::default() };
        assert!(refusal(&packed::pack("spray".into(), payload).unwrap()).contains(limit), "{limit}");
        assert!(link(Content::Spray(recording)).write(None).unwrap_err().to_string().contains(limit), "{limit}");
    }
}

#[test]
fn links_are_read_as_people_paste_them() {
    for pasted in [
        "  #akm+vertical-grip&stance=crouch&distance=50\n",
        "\"#akm+vertical-grip&stance=crouch&distance=50\"",
        "<https://example.org/r/?from=chat#akm+vertical-grip&stance=crouch&distance=50>",
        "(HTTPS://example.org/#AKM+Vertical-Grip&Stance=Crouch&distance=50).",
        "“file:///E:/My%20Stick/recoil-range.html#akm+vertical-grip&stance=crouch&distance=50”,",
        "https://example.org/%23akm%2Bvertical-grip%26stance%3Dcrouch%26distance%3D50",
        "> https://example.org/#akm+vertical-\r\n> grip&amp;stance=cro\u{200b}uch&amp;distance=50.",
        "`#akm+vertical-grip\\&distance=50.0&aimed&stance=crouch&`",
    ] {
        assert!(Link::is_link(pasted), "{pasted}");
        assert_eq!(Link::read(pasted), Ok(link(Content::Setup(crouched_with_grip()))), "{pasted}");
    }
    let packed = written(Content::Setup(Setup::new(case("radial", &[]))));
    let wrapped = format!("<https://example.org/{}\n  {}>.", &packed[..50], &packed[50..]);
    assert_eq!(Link::read(&wrapped).unwrap(), Link::read(&packed).unwrap());
    assert_eq!(Link::read("#akm&off=drop,kick").unwrap(), Link::read("akm&off=kick+drop").unwrap());
}

#[test]
fn ids_paths_and_plain_addresses_are_not_links() {
    for text in ["", "akm+drum", "./heron#2.ron", "https://example.org/", "httpé"] {
        assert!(!Link::is_link(text), "{text}");
    }
}

#[test]
fn each_mistake_is_named_in_one_sentence() {
    let heron = |id: &str| format!("Weapon((id: {id:?}, file: {HERON}))");
    for (text, cause) in [
        ("https://example.org/".into(), "nothing after"),
        ("#akn".into(), "the weapon `akn`"),
        ("#akm+vertical-gr".into(), "the attachment `vertical-gr`"),
        ("#akm+vertical-grip+angled-grip".into(), "both take the"),
        ("#akm&stanse=prone".into(), "option `stanse`"),
        ("#akm&tab=card".into(), "the set-up option `tab`"),
        ("#akm&stance=sit".into(), "`stance` must be one of stand, crouch, prone, not `sit`"),
        ("#akm&distance=nan".into(), "`distance` must be a number from 1 to 2000"),
        ("#akm&distance=5&distance=6".into(), "more than once"),
        ("#akm&hip=false".into(), "without a value"),
        ("#akm&hip&aimed".into(), "`hip` and `aimed` cannot both"),
        ("#akm&seed=-1".into(), "`seed` must be"),
        ("#akm&compare&shots=0".into(), "from 1 to 100000"),
        ("#distance=50".into(), "must come first"),
        ("#lesson=99".into(), "the lesson `99`"),
        ("#lesson=1&step=0".into(), "from 1 to 3"),
        ("#akm&\u{1b}%1b=1".into(), "option ``"),
        (format!("#akm{}", "&vs=m9".repeat(6)), "at most 6 loadouts"),
        ("#v2=anything".into(), "format 2"),
        (format!("#v1={}z", "A".repeat(100_000)), "at most 100000 characters"),
        (packed::compress(&vec![b' '; 2 << 20]), "at most 1 MiB"),
        (forged("file-1", &heron("../settings"), ""), "the id `../settings`"),
        (forged("file-1", &heron("nul"), ""), "the id `nul`"),
        (forged("file-0", &heron("heron"), ""), "the weapon `file-0`"),
        (forged("file-1", &heron("heron").replace("600", "0"), ""), "rpm` cannot be read: must be a number from 1"),
    ] {
        let sentence = refusal(&text);
        assert!(sentence.contains(cause) && !sentence.contains(char::is_control), "{sentence}");
    }
}

#[test]
fn what_could_not_be_read_is_not_written() {
    for content in [
        Content::Comparison(Comparison::default()),
        Content::Setup(Setup { distance_m: 0.5, ..crouched_with_grip() }),
        Content::Setup(Setup::new(weapon(KICK, &format!("source: \"{}\"", "x".repeat(1 << 20))))),
    ] {
        assert!(link(content).write(None).is_err());
    }
}

#[test]
fn a_packed_link_cut_anywhere_is_an_error() {
    let text = written(Content::Setup(Setup::new(case("radial", &[]))));
    for end in 0..text.len() {
        assert!(Link::read(&text[..end]).is_err(), "{end}");
    }
    // Nor does the closing letter hide a cut.
    for end in "#v1=".len()..text.len() - 1 {
        assert_eq!(Link::read(&format!("{}z", &text[..end])), Err(LinkError::Damaged));
    }
}

/// One link a line, after its name.
fn samples() -> Vec<(String, String)> {
    let text = std::fs::read_to_string(case_path("format-1/links.txt")).unwrap();
    text.lines().filter_map(|line| line.split_once(' ')).map(|(name, link)| (name.into(), link.into())).collect()
}

fn sample(name: &str) -> Link {
    Link::read(&samples().into_iter().find(|(found, _)| found == name).unwrap().1).unwrap()
}

#[test]
fn links_of_format_1_open_whole() {
    let tuned = Build {
        vertical_pct: Percent(-12.5),
        horizontal_pct: Percent(20.0),
        stacking: Some(Stacking::Multiplicative),
        ..built_in("akm+vertical-grip")
    };
    let layers = Layers::without(&[Layer::Shake, Layer::Sway]);
    let conditions = Conditions { stance: Stance::Crouch, aimed: false, moving: true, layers, no_armour: false };
    let setup = Setup { build: tuned.clone(), conditions, distance_m: 50.0, overlay: PatternMode::Many };
    assert_eq!(sample("setup"), Link { seed: Some(7), content: Content::Setup(setup) });
    assert_eq!(sample("demo").content, Content::Demo(Setup::new(built_in("mp5")), Lineup::Overview));
    let comparison = Comparison {
        loadouts: vec![(tuned, Stance::Crouch), (built_in("m9"), Stance::Prone)],
        distance_m: 10.0,
        length: Length::Seconds(1.5),
        projection: Projection::PerAxis,
        compensation: 0.8,
        pause_s: 0.5,
        ..Comparison::default()
    };
    assert_eq!(sample("comparison").content, Content::Ranking(comparison));
    let views = Comparison {
        loadouts: vec![(built_in("akm"), Stance::Stand), (built_in("mp5+compensator"), Stance::Crouch)],
        distance_m: 50.0,
        ..Comparison::default()
    };
    assert_eq!(
        sample("side-by-side").content,
        Content::Demo(views.setups().remove(0), Lineup::Loadouts(views.setups()))
    );
    assert!(matches!(sample("lesson").content, Content::Lesson { lesson, step: 2, .. } if lesson.id == "09-recovery"));

    for (name, id, step) in [("class", "01-angle-to-distance", 0), ("class-practice", "practice", 2)] {
        let Content::Lesson { lesson, step: opens_at, is_class: true, .. } = sample(name).content else {
            panic!("{name}")
        };
        assert_eq!((lesson.id.as_str(), opens_at), (id, step));
    }

    let own = case("format-1/every-field", &["../format-1/attachments/every-effect"]);
    assert_eq!(sample("packed-setup"), Link { seed: Some(7), content: Content::Setup(Setup::new(own)) });
    let keyframes = case("format-1/keyframes", &[]);
    assert_eq!(sample("packed-demo").content, Content::Demo(Setup::new(keyframes.clone()), Lineup::Overview));
    let loadouts = vec![(keyframes.clone(), Stance::Stand), (built_in("akm"), Stance::Stand)];
    let comparison = Comparison { loadouts, ..Comparison::default() };
    assert_eq!(sample("packed-comparison").content, Content::Comparison(comparison));
    let path = case_path("format-1/lessons/homework.ron");
    let lesson = Lesson::parse(&std::fs::read_to_string(&path).unwrap(), &path).unwrap();
    let files = vec![Item::Weapon(keyframes.weapon)];
    assert_eq!(sample("packed-lesson").content, Content::Lesson { lesson, step: 1, files, is_class: false });
    let Content::Spray(spray) = sample("packed-spray").content else { panic!("not a spray") };
    let recording = Recording::read(&case_path("format-1/window.recording")).unwrap();
    assert_eq!((spray.shots(), spray.end_s()), (recording.shots(), recording.end_s()));
}

fn any_build() -> impl Strategy<Value = Build> {
    let weapons: Vec<Build> = BUILT_IN.weapons.values().map(|entry| Build::new(entry.named.clone())).collect();
    let attachments: Vec<_> = BUILT_IN.attachments.values().map(|entry| entry.named.clone()).collect();
    let own = (any_weapon_text(), "[a-zé][a-z+&=#%. ]{3,9}", any::<bool>()).prop_map(|(text, id, has_part)| {
        let mut build = parsed(&text);
        build.weapon.id = format!("x{id}");
        if has_part { fitted(build, "vertical_pct: -12.3") } else { build }
    });
    let pct = || prop_oneof![Just(0.0), -100.0..10_000.0].prop_map(Percent);
    let stacking = prop::option::of(select(&Stacking::ALL[..]));
    (prop_oneof![select(weapons), own], prop::collection::vec(select(attachments), 0..4), pct(), pct(), stacking)
        .prop_map(|(mut build, attachments, vertical_pct, horizontal_pct, stacking)| {
            for attachment in attachments {
                let _ = build.attach(attachment);
            }
            Build { vertical_pct, horizontal_pct, stacking, ..build }
        })
}

fn any_setup() -> impl Strategy<Value = Setup> {
    let off = prop::sample::subsequence(&Layer::ALL[..], 0..=Layer::ALL.len());
    let conditions =
        (select(&Stance::ALL[..]), any::<bool>(), any::<bool>(), off).prop_map(|(stance, aimed, moving, off)| {
            Conditions { stance, aimed, moving, layers: Layers::without(&off), no_armour: off.len() % 2 == 1 }
        });
    (any_build(), conditions, 1.0..=2_000.0, select(&PatternMode::ALL[..]))
        .prop_map(|(build, conditions, distance_m, overlay)| Setup { build, conditions, distance_m, overlay })
}

fn any_sample() -> impl Strategy<Value = String> {
    select(samples()).prop_map(|(_, link)| link)
}

/// Whatever opens can be used, and shared again.
fn try_out(text: &str) {
    if let Ok(link) = Link::read(text) {
        assert!(!link.content.setups().is_empty());
        link.write(None).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_setup_survives_in_characters_that_chats_keep(setup in any_setup(), seed in any::<Option<u64>>()) {
        let link = Link { seed, content: Content::Setup(setup) };
        let text = link.write(None).unwrap();
        prop_assert!(text[1..].chars().all(|c| c.is_ascii_alphanumeric() || "+&=-_.".contains(c)));
        prop_assert!(text.ends_with(|c: char| c.is_ascii_alphanumeric()));
        prop_assert_eq!(Link::read(&text), Ok(link));
    }

    #[test]
    fn any_comparison_survives(setups in prop::collection::vec(any_setup(), 1..=MAX_LOADOUTS), pct in 0..200_u32) {
        assert_survives(Content::Comparison(Comparison { compensation: f64::from(pct) / 100.0, ..Comparison::of(&setups) }));
    }

    #[test]
    fn no_mutated_or_cut_link_panics(text in mutated(any_sample()), end in any::<prop::sample::Index>()) {
        try_out(&text);
        try_out(&text.chars().take(end.index(text.len() + 1)).collect::<String>());
    }

    /// The checksum stops accidents, but anyone can compute a new one.
    #[test]
    fn no_change_under_the_checksum_panics(
        text in any_sample().prop_filter("packed", |text| text.starts_with("#v1=")),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![b'0'..=b'9', any::<u8>()]), 1..3),
        from_the_end in any::<bool>(),
    ) {
        let mut bytes = packed::decompress(&text[1..]).unwrap();
        let length = bytes.len();
        for (place, byte) in changes {
            // A spray's frames are at the end.
            let index = if from_the_end { length - 1 - place.index(200) } else { place.index(length) };
            bytes[index] = byte;
        }
        try_out(&packed::compress(&bytes));
    }
}

#[test]
fn a_demos_link_carries_what_it_compares() {
    let demo = |lineup| Content::Demo(Setup::new(built_in("akm")), lineup);
    let attachments = built_in("akm+compensator+vertical-grip").attachments;
    for (lineup, text) in [
        (Lineup::Stances, "#akm&demo=stances"),
        (
            Lineup::Loadouts(["akm", "mp5+compensator"].map(|id| Setup::new(built_in(id))).into()),
            "#akm&vs=mp5+compensator&demo=loadouts",
        ),
        (Subject::Weapons.into(), "#akm&demo=weapons"),
        (Lineup::Attachments(attachments), "#akm&demo=attachments&with=compensator+vertical-grip"),
        (Lineup::Weapons(vec![built_in("mp5").weapon]), "#akm&demo=weapons&with=mp5"),
        (Lineup::Distances(vec![12.5, 50.0]), "#akm&demo=distances&with=12.5+50"),
    ] {
        assert_eq!(assert_survives(demo(lineup)), text);
    }
    assert!(assert_survives(demo(Lineup::Weapons(vec![parsed(HERON).weapon]))).starts_with("#v1="));
}

#[test]
fn a_demo_that_cannot_be_fired_is_refused_by_its_cause() {
    for (options, cause) in [
        ("demo=colours", "must be one of overview, stances"),
        ("demo=stances&with=mp5", "`with` needs a demo of"),
        ("with=mp5", "`with`"),
        ("demo=attachments&with=full-choke", "does not fit"),
        ("demo=weapons&with=akm", "in the demo already"),
        ("demo=weapons&with=m9+mp5+svd+m4a1", "room for 3 weapons, not 4"),
        ("demo=distances&with=10+10", "2 to 4 different distances, not 1"),
        ("demo=distances&with=10+nan", "not `nan`"),
    ] {
        let refusal = refusal(&format!("#akm&{options}"));
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
}
