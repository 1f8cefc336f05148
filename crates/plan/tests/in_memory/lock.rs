//! The lock cannot change unnoticed, and a release can be withdrawn.

use levelwright_plan::{CONTRACT, EarlierLock, Finding, Rule};
use serde_json::{Value, json};

use crate::support::{LOCK, PLAN, Sandbox, assert_refused};

fn since(project: &Sandbox, text: &str) -> Vec<Finding> {
    let earlier = EarlierLock { commit: "main".to_owned(), text: text.to_owned(), is_named: true, has_merges: false };
    project.load().check_lock_since([earlier].into_iter())
}

/// Release 1.1 gives level 1 an edited board, and replaces level 2.
fn released_twice() -> (Sandbox, Sandbox) {
    let first = Sandbox::released();
    let mut second = first.clone();
    second.edit_level(1, 8);
    second.replace_level(2, 1);
    second.release("1.1").unwrap();
    (first, second)
}

fn drop_seals(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.remove("seal");
            members.values_mut().for_each(drop_seals);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_seals),
        _ => {}
    }
}

#[test]
fn any_edit_to_a_sealed_lock_is_caught_with_no_git() {
    let (_, released) = released_twice();
    let id = released.id("3");
    type Edit = fn(&mut Value, &str);
    let edits: [(Edit, &str); 10] = [
        (|lock, _| drop_seals(lock), "lost its seal"),
        (
            |lock, _| lock["releases"][1]["withdrawn"] = json!({"date": "2026-01-01", "reason": "", "entries": {}}),
            "withdrawal",
        ),
        (|lock, id| lock["entries"][id]["board"]["goal"] = json!(7000), "level 3"),
        (|lock, id| lock["entries"][id]["stars"]["par"] = json!(70), "level 3"),
        (|lock, id| lock["entries"][id]["line"] = json!([]), "level 3"),
        (|lock, id| lock["entries"][id]["seal"] = json!(""), "lost its seal"),
        (|lock, _| lock["releases"][0]["packs"][1]["starsToUnlock"] = json!(1), "release 1.0 was edited"),
        (|lock, _| lock["releases"][1]["daily"]["days"].as_array_mut().unwrap().swap(0, 1), "release 1.1 was edited"),
        (|lock, _| drop(lock["releases"].as_array_mut().unwrap().remove(0)), "is gone"),
        (|lock, _| drop(lock["releases"].as_array_mut().unwrap().remove(1)), "is gone"),
    ];
    for (edit, words) in edits {
        let mut project = released.clone();
        project.edit(LOCK, |lock| edit(&mut lock["games"]["walk"], &id));
        let findings = project.generate().unwrap_err();
        assert!(matches!(&findings[..], [it] if it.file == LOCK && it.message.contains(words)), "{findings:#?}");
    }
}

#[test]
fn a_formatter_does_not_break_the_seals() {
    let (_, mut project) = released_twice();
    let mut lock = project.json(LOCK);
    lock.sort_all_objects();
    project.write(LOCK, format!("\u{FEFF}{lock:#}").replace('\n', "\r\n"));
    assert_eq!(project.check(), []);
}

#[test]
fn releases_are_only_added() {
    let (first, mut second) = released_twice();
    assert_eq!(since(&second, &first.read(LOCK)), []);
    assert!(since(&first, &second.read(LOCK))[0].message.contains("release 1.1 is gone"));
    second.files.0.remove(LOCK);
    assert!(since(&second, &first.read(LOCK))[0].fix.contains("merge-lock --with main"));
    second.write(PLAN, first.read(PLAN).replace("least = 6", "least = 9"));
    second.settle();
    second.release("1.0").unwrap();
    assert!(since(&second, &first.read(LOCK))[0].message.contains("release 1.0 has changed"));
}

#[test]
fn a_lock_of_version_1_is_held_too_and_a_release_does_not_hide_an_edit() {
    let mut project = Sandbox::released();
    project.unseal();
    let (before, id) = (project.read(LOCK), project.id("3"));
    let mut honest = project.clone();
    honest.edit_level(1, 8);
    honest.release("1.1").unwrap();
    assert_eq!(since(&honest, &before), []);
    honest.unseal();
    assert_eq!(since(&honest, &before), []);

    project.edit(LOCK, |lock| lock["games"]["walk"]["entries"][&id]["seed"] = json!(1));
    project.settle();
    assert!(since(&project, &before)[0].message.contains("level 3"));
    project.release("1.1").unwrap();
    assert!(since(&project, &before)[0].message.contains("level 3"));
}

#[test]
fn a_withdrawn_release_gives_back_what_players_have_and_frees_its_name() {
    let (first, second) = released_twice();
    let mut project = second.clone();
    assert!(project.withdraw("1.0").unwrap_err().contains("1.1 was made from"));
    assert!(project.withdraw("7").unwrap_err().contains("1.1, 1.0"));
    project.withdraw("1.1").unwrap();
    assert_eq!(project.json(LOCK)["games"]["walk"]["releases"][1]["withdrawn"]["reason"], "never shipped");
    assert_eq!(since(&project, &second.read(LOCK)), []);
    assert!(since(&second, &project.read(LOCK))[0].message.contains("lost its withdrawal"));

    let mut reworded = project.clone();
    reworded.edit(LOCK, |lock| lock["games"]["walk"]["releases"][1]["withdrawn"]["reason"] = json!("another"));
    assert!(reworded.generate().unwrap_err()[0].message.contains("withdrawal of release 1.1"));

    let mut again = project.clone();
    again.settle();
    again.release("1.1").unwrap();
    assert_eq!((again.entries(), again.release_names()), (second.entries(), second.release_names()));

    project.write(PLAN, first.read(PLAN));
    project.settle();
    assert_eq!((project.entries(), project.release_names()), (first.entries(), first.release_names()));
}

#[test]
fn a_lock_that_could_not_be_read_is_not_written() {
    // A level of a pack is read by itself, and in the lock it lies four deeper.
    let mut project = Sandbox::one_pack(1, "");
    project.rules.create = |_, _| json!({"goal": 6, "deep": (0..123).fold(json!(0), |inner, _| json!([inner]))});
    project.settle();
    assert_refused(project.release("1.0"), Rule::LevelsConfig, "could not be read back");
}

#[test]
fn a_pack_that_could_not_be_read_is_not_written() {
    let mut project = Sandbox::one_pack(1, "");
    project.rules.create = |_, _| json!({"goal": 6, "deep": (0..130).fold(json!(0), |inner, _| json!([inner]))});
    assert_refused(project.generate(), Rule::EngineOversized, "could not be read back");
}

#[test]
fn conflict_markers_are_named_in_every_kind_of_file() {
    let released = Sandbox::released();
    for (file, way_out) in [
        (LOCK, "merge-lock"),
        (PLAN, "finish the merge"),
        (CONTRACT, "finish the merge"),
        ("packs/walk/names/en.json", "finish the merge"),
        ("packs/walk/pack-1.json", "`generate`"),
        ("packs/walk/daily-2027.json", "`generate`"),
        ("packs/walk/proofs.json", "`generate`"),
        ("contracts/plan.schema.json", "`generate`"),
        ("goldens/walk/level-1.snap", "`generate`"),
    ] {
        let (mut project, text) = (released.clone(), released.read(file));
        project.write(file, format!("<<<<<<< HEAD\r\n{text}\n=======\n{text}\n>>>>>>> hotfix\n"));
        let findings = project.check();
        let is_named = |it: &Finding| it.file == file && it.message.contains("conflict") && it.fix.contains(way_out);
        assert!(findings.iter().any(is_named), "{file}: {findings:#?}");
        if way_out == "`generate`" {
            project.settle();
        }
    }
}

#[test]
fn the_manifest_grows_with_the_changes_and_not_with_the_releases() {
    let mut project = Sandbox::one_pack(40, "");
    project.settle();
    for number in 1..=6 {
        project.release(&format!("1.{number}")).unwrap();
        project.replace_level(number, 1);
    }
    let releases = project.export().unwrap()["manifest.json"]["games"][0]["releases"].clone();
    let whole: Vec<bool> = releases.as_array().unwrap().iter().map(|it| it["packs"].is_array()).collect();
    assert_eq!(whole, [true, true, false, false, false, true]);
    let levels = json!([[0, 2], project.id("3"), [3, 37]]);
    assert_eq!(releases[3], json!({"name": "1.4", "edits": [{"id": "walks", "starsToUnlock": 0, "levels": levels}]}));
}
