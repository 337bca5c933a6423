//! Holds the shape of the code: imports point one way, and each kind of knowledge stays in its folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// A module may import only from those before it.
const CRATE: [&str; 22] = [
    "assets",
    "colour",
    "view",
    "platform",
    "store",
    "weapon",
    "table",
    "sim",
    "game",
    "recording",
    "session",
    "analysis",
    "import",
    "lesson",
    "model",
    "report",
    "link",
    "launch",
    "api",
    "plugin",
    "app",
    "cli",
];
/// The same within the app. All features stand on these.
const APP_BASE: [&str; 10] =
    ["frame", "state", "library", "input", "gun", "scene", "audio", "widgets", "window", "rest"];
/// These do not import each other at all.
const FEATURES: [&str; 10] =
    ["edit", "trace", "demo", "train", "gunsmith", "compare", "learn", "signals", "import", "settings"];
/// These bring features together.
const APP_TOP: [&str; 3] = ["range", "share", "benchmark"];

fn app_order() -> Vec<&'static str> {
    [&APP_BASE[..], &FEATURES, &APP_TOP].concat()
}

struct Source {
    path: PathBuf,
    /// Such as `["app", "range", "hud"]`.
    module: Vec<String>,
    /// Without comments and without its own tests.
    code: String,
}

impl Source {
    fn new(path: &Path, text: &str) -> Self {
        let mut module: Vec<String> =
            path.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
        module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        let lines: Vec<&str> = text.lines().map(|line| line.split("//").next().unwrap_or_default()).collect();
        let code = lines.join("\n").split("#[cfg(test)]\nmod tests {").next().unwrap_or_default().to_owned();
        Self { path: path.into(), module, code }
    }

    /// Every path in it that starts at `crate` or `super`, from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let spaced = ["::", "{", "}", ",", ";", "(", ")", "<", ">", "&"]
            .iter()
            .fold(self.code.clone(), |code, mark| code.replace(mark, &format!(" {mark} ")));
        let (mut tokens, mut paths) = (spaced.split_whitespace().peekable(), Vec::new());
        while let Some(token) = tokens.next() {
            if matches!(token, "crate" | "super") && tokens.peek() == Some(&"::") {
                let start = if token == "crate" { &[][..] } else { &self.module[..self.module.len() - 1] };
                read_rest(start.to_vec(), &mut tokens, &mut paths);
            }
        }
        paths
    }
}

/// Reads what follows `path`, multiplying braces out.
fn read_rest<'a>(
    mut path: Vec<String>,
    tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    paths: &mut Vec<Vec<String>>,
) {
    while tokens.next_if_eq(&"::").is_some() {
        match tokens.next() {
            Some("super") => path.truncate(path.len() - 1),
            Some("{") => {
                while let Some(name) = tokens.next().filter(|token| *token != "}") {
                    if name != "," {
                        read_rest([&path[..], &[name.to_owned()]].concat(), tokens, paths);
                    }
                }
                return;
            }
            name => path.extend(name.map(str::to_owned)),
        }
    }
    paths.push(path);
}

/// All of `src` but its tests.
fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut waiting, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = waiting.pop() {
        if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") {
            continue;
        }
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.push(Source::new(path.strip_prefix(&root).unwrap(), &fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}

/// For each child of this folder, the other children that it imports.
fn imports_among(folder: &[&str], sources: &[Source]) -> BTreeMap<String, BTreeSet<String>> {
    let child = |path: &[String]| path.get(folder.len()).filter(|_| path[..folder.len()] == *folder).cloned();
    let children: BTreeSet<String> = sources.iter().filter_map(|source| child(&source.module)).collect();
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for source in sources {
        let Some(from) = child(&source.module) else { continue };
        let named = source.imports().into_iter().filter_map(|path| child(&path));
        imports.entry(from.clone()).or_default().extend(named.filter(|to| *to != from && children.contains(to)));
    }
    imports
}

fn imports_out_of_order(folder: &[&str], order: &[&str], sources: &[Source]) -> Vec<String> {
    let place =
        |name: &str| order.iter().position(|known| *known == name).unwrap_or_else(|| panic!("{name} has no layer"));
    let mut wrong = Vec::new();
    for (from, imported) in imports_among(folder, sources) {
        let own_place = place(&from);
        wrong.extend(imported.iter().filter(|to| place(to) > own_place).map(|to| format!("{from} imports {to}")));
    }
    wrong
}

#[test]
fn imports_point_one_way() {
    let sources = sources();
    assert_eq!(imports_out_of_order(&[], &CRATE, &sources), [""; 0]);
    assert_eq!(imports_out_of_order(&["app"], &app_order(), &sources), [""; 0]);
}

#[test]
fn no_feature_imports_another() {
    let imports = imports_among(&["app"], &sources());
    for feature in FEATURES {
        let other = imports[feature].iter().find(|to| FEATURES.contains(&to.as_str()));
        assert_eq!(other, None, "{feature} imports it, and should send a message of `state` instead");
    }
}

#[test]
fn an_import_against_the_order_is_found_however_it_is_written() {
    for import in [
        "use crate::{sim::Gun, app::{input, range::hud}};",
        "use super::super::range;",
        "fn f(_: &crate::app::range::Hud) {}",
    ] {
        let files = [("app/gun/wall.rs", import), ("app/range/hud.rs", "use crate::app::gun::wall;")];
        let sources = files.map(|(path, text)| Source::new(path.as_ref(), text));
        assert_eq!(imports_out_of_order(&["app"], &app_order(), &sources), ["gun imports range"], "{import}");
    }
}

#[test]
fn the_files_of_a_layer_import_each_other_in_no_circle() {
    let sources = sources();
    for layer in app_order() {
        let mut left = imports_among(&["app", layer], &sources);
        // A file that imports none of those that are left is in no circle.
        while let Some(free) = left.iter().find(|(_, named)| named.iter().all(|name| !left.contains_key(name))) {
            let free = free.0.clone();
            left.remove(&free);
        }
        assert!(left.is_empty(), "app/{layer} has a circle: {left:?}");
    }
}

#[test]
fn each_kind_of_knowledge_stays_in_its_folders() {
    let homes: [(&[&str], &[&str]); 2] = [
        (&["target_family", "target_arch", "target_os", "wasm_bindgen"], &["platform"]),
        (&["bevy::", "bevy_"], &["platform", "plugin", "app"]),
    ];
    for source in sources() {
        for (words, folders) in homes {
            let named = words.iter().find(|word| source.code.contains(*word));
            let is_at_home = folders.iter().any(|folder| source.path.starts_with(folder));
            assert!(named.is_none() || is_at_home, "{} names {named:?}", source.path.display());
        }
    }
}

#[test]
fn only_panels_draw_with_egui() {
    let homes = ["platform", "widgets", "range", "settings", "panel", "render"];
    for source in sources() {
        let is_at_home = source.module.iter().any(|part| homes.contains(&part.as_str()));
        // Any plugin may name `bevy_egui`'s schedule.
        let draws = source.code.replace("bevy_egui", "").contains("egui");
        assert!(is_at_home || !draws, "{} names egui", source.path.display());
    }
}
