use std::fs;

use tempfile::TempDir;

use super::*;

const HEADER: &str = "(format: 1)\n";

fn user_with(files: &[(&str, &str)]) -> (TempDir, UserFolder) {
    let folder = TempDir::new().unwrap();
    let user = UserFolder(folder.path().join("user"));
    for (path, text) in files {
        write::atomically(&user.0.join(path), text.as_bytes(), Existing::Keep).unwrap();
    }
    (folder, user)
}

fn backup_of(files: &[(&str, &str)]) -> Backup {
    Backup::of(&user_with(files).1).unwrap()
}

fn read(text: &str) -> Result<Backup, FileError> {
    let (_folder, user) = user_with(&[("my.backup", text)]);
    Backup::read(&user.0.join("my.backup"))
}

fn stored(user: &UserFolder, path: &str) -> String {
    fs::read_to_string(user.0.join(path)).unwrap()
}

#[test]
fn every_stored_file_comes_back_with_its_comments_and_its_mistakes() {
    let files = [
        ("settings.ron", "(format: 1)"),
        ("history.ron", HEADER),
        ("unsaved.ron", ""),
        ("weapons/Škorpion 2.RON", "// 5° \"up\" \\ \n(rpm: 1.0, recovery: None"),
        ("weapons/attachments/grip.ron", "b"),
        ("lessons/homework.ron", "c"),
    ];
    let others = [("exports/chart.svg", ""), ("weapons/notes.txt", ""), ("weapons/.swap.ron", "")];
    let backup = read(&backup_of(&[&files[..], &others].concat()).to_text()).unwrap();
    let (_folder, user) = user_with(&[]);
    assert_eq!((backup.len(), backup.restore(&user, Existing::Keep)), (6, Ok(6)));
    for (path, text) in files {
        assert_eq!(stored(&user, path), text);
    }
    assert_eq!((backup.conflicts(&user), backup.restore(&user, Existing::Replace)), (Vec::new(), Ok(0)));
}

#[test]
fn an_empty_folder_has_an_empty_backup() {
    assert_eq!(read(&backup_of(&[]).to_text()).unwrap().len(), 0);
}

#[test]
fn a_conflict_is_kept_or_replaced_as_asked_in_any_letter_case() {
    let backup = backup_of(&[("weapons/heron.ron", "saved"), ("weapons/same.ron", "a\n"), ("weapons/new.ron", "new")]);
    let (_folder, user) = user_with(&[("weapons/Heron.ron", "stored"), ("weapons/same.ron", "a\r\n")]);
    assert_eq!(backup.conflicts(&user), ["weapons/heron.ron"]);
    assert_eq!((backup.restore(&user, Existing::Keep), stored(&user, "weapons/Heron.ron")), (Ok(1), "stored".into()));
    assert_eq!((backup.restore(&user, Existing::Replace), stored(&user, "weapons/Heron.ron")), (Ok(1), "saved".into()));
    assert_eq!(text::ron_files(&user.weapons()).unwrap().len(), 3);
}

#[test]
fn histories_are_merged_by_date_without_duplicates() {
    let history = |times: &[u32]| {
        times.iter().fold(HEADER.to_owned(), |text, time| text + &format!("(unix_time_s: {time}, score: 5)\n"))
    };
    let backup = backup_of(&[("history.ron", &history(&[1, 2, 4]))]);
    let (_folder, user) = user_with(&[("history.ron", history(&[2, 3]).trim_end())]);
    assert!(backup.conflicts(&user).is_empty());
    assert_eq!((backup.restore(&user, Existing::Keep), stored(&user, "history.ron")), (Ok(1), history(&[1, 2, 3, 4])));
    assert_eq!(backup.restore(&user, Existing::Replace), Ok(0));
}

#[test]
fn a_newer_history_stops_the_restore_before_anything_is_written() {
    let backup = backup_of(&[("settings.ron", "()"), ("history.ron", "(format: 1)\n(unix_time_s: 1)\n")]);
    let (_folder, user) = user_with(&[("history.ron", "(format: 2)\n")]);
    assert!(backup.restore(&user, Existing::Replace).unwrap_err().message.contains("update"));
    assert!(!user.settings().exists());
}

#[test]
fn only_the_known_places_are_accepted() {
    for path in [
        "../settings.ron",
        "/settings.ron",
        "other.ron",
        "weapons/../../x.ron",
        "weapons/..\\x.ron",
        "weapons/c:x.ron",
        "weapons/x.sh",
        "weapons/.ron",
        "weapons/nul.ron",
        "lessons/more/x.ron",
    ] {
        let error = read(&format!("(format: 1, files: [(path: {path:?}, text: \"\")])")).unwrap_err();
        assert!(error.message.contains("is not a file that recoil-range stores"), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_windows_would_refuse_is_saved_under_a_safe_one() {
    let backup = backup_of(&[("weapons/a:b.ron", "1"), ("weapons/a?b.ron", "2"), ("weapons/a-b.ron", "3")]);
    let paths: Vec<&str> = backup.files.iter().map(|file| file.path.as_str()).collect();
    assert_eq!(paths, ["weapons/a-b.ron", "weapons/a-b-2.ron", "weapons/a-b-3.ron"]);
}

#[test]
fn a_newer_foreign_or_cut_file_is_named_as_such() {
    let message = |text: &str| read(text).unwrap_err().message;
    assert!(message("(format: 2, folders: [])").contains("update"));
    assert!(message("(format: 1, name: \"Heron\")").contains("not a backup"));
    assert!(message("time_s,tick\n").contains("not a backup"));
    assert!(message("(format: 1, files: [(path: \"settings.ron\", text: \"(").contains("never closed"));
}

#[test]
fn a_backup_of_format_1_opens_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/format-1");
    let (_folder, user) = user_with(&[]);
    assert_eq!(Backup::read(&samples.join("everything.backup")).unwrap().restore(&user, Existing::Keep), Ok(6));
    for path in [
        "settings.ron",
        "history.ron",
        "unsaved.ron",
        "weapons/keyframes.ron",
        "weapons/attachments/every-effect.ron",
        "lessons/homework.ron",
    ] {
        let sample = samples.join(path.trim_start_matches("weapons/"));
        assert_eq!(stored(&user, path), text::read(&sample, RON_LIMIT).unwrap(), "{path}");
    }
}
