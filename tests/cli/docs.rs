//! The docs' `console` examples print what the docs say.

use std::{fs, path::Path};

use crate::desk::Desk;

#[test]
fn every_console_example_gives_the_output_that_it_shows() {
    let mut calls = 0;
    for page in Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap().flatten() {
        let Ok(text) = fs::read_to_string(page.path()) else { continue };
        let examples = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        for example in examples {
            let desk = Desk::new();
            for step in example.split("\n$ ").skip(1) {
                let (call, shown) = step.split_once('\n').unwrap_or((step, ""));
                // An example shows a file that it goes on to use.
                if let Some(name) = call.strip_prefix("cat ").filter(|name| !desk.path(name).exists()) {
                    desk.write(name, shown);
                    continue;
                }
                let printed = match call.split_once(' ').unwrap() {
                    ("cat", name) => desk.read(name),
                    ("recoil-range", arguments) => {
                        let output = desk.command(arguments).output().unwrap();
                        String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
                    }
                    _ => panic!("{call} cannot be run"),
                };
                assert_eq!(printed.trim_end(), shown.trim_end(), "{call}, in {}", page.path().display());
                calls += 1;
            }
        }
    }
    assert!(calls >= 6, "only {calls} examples were found");
}
