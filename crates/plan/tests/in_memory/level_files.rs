//! Packs and calendars of hand-made levels.

use levelwright_plan::{CONTRACT, ChangeKind, Finding, Rule};

use crate::support::{PLAN, Sandbox};

const FILE: &str = "packs/walk/own.csv";

/// A pack that takes a sheet of walks to these goals, which start on its line 2.
fn with_file(levels: u32, keys: &str, goals: &[u32]) -> Sandbox {
    let mut project = Sandbox::one_pack(levels, "");
    project.append(PLAN, &format!("levels_file = \"own.csv\"\n{keys}"));
    project.write(FILE, "title,author,board");
    for goal in goals {
        add(&mut project, *goal);
    }
    project
}

fn add(project: &mut Sandbox, goal: u32) {
    project.write(FILE, format!("{}\nTo {goal},Ünal,\"{{\"\"goal\"\":{goal}}}\"", project.read(FILE)));
}

fn goals(project: &Sandbox) -> Vec<u64> {
    project.each(|level, _| level["board"]["goal"].as_u64().unwrap())
}

fn refusal(project: &mut Sandbox) -> Finding {
    project.generate().unwrap_err().remove(0)
}

#[test]
fn titles_ship_and_one_edit_changes_one_entry() {
    let mut project = with_file(5, "", &[30, 10, 20]);
    project.settle();
    let before = project.entries();
    assert_eq!(project.each(|level, _| level["seed"].is_null()), [true, true, true, false, false]);
    let shipped = &project.export().unwrap()["walk/pack-1.json"]["levels"][1];
    assert!(shipped["title"] == "To 10" && shipped["author"] == "Ünal", "{shipped}");
    project.replace(FILE, ":10}", ":11}");
    project.replace(FILE, "To 20", "The long way");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2", "3"]);
    assert_eq!(project.id("3"), before["3"]["id"]);
}

#[test]
fn take_chooses_the_levels_and_sets_the_size() {
    for (take, wanted) in [
        ("{ from = 2, to = 5, skip = [3] }", [20, 40, 50]),
        ("[6, 1, 2]", [60, 10, 20]),
        ("{ from = 4 }", [40, 50, 60]),
    ] {
        let mut project = with_file(3, &format!("take = {take}"), &[10, 20, 30, 40, 50, 60]);
        project.replace(PLAN, "levels = 3\ndifficulty = 0", "");
        project.settle();
        assert_eq!(goals(&project), wanted);
    }
    assert!(
        refusal(&mut with_file(3, "take = { to = 9 }", &[10])).message.contains("level 9, and the file has 1 level")
    );
    assert!(refusal(&mut with_file(1, "take = { to = 2 }", &[10, 20])).message.contains("room for 1"));
    let mut project = with_file(1, "", &[10, 20]);
    project.settle();
    assert!(project.check()[0].message.contains("only the first 1 fit"));
}

#[test]
fn an_error_points_at_the_files_line() {
    let mut project = with_file(4, "order = \"par\"", &[10, 11, 20, 21]);
    project.rules.steps = vec![2];
    let failures = project.generate().unwrap_err();
    let places: Vec<_> = failures.iter().map(|it| (it.rule, &*it.file, it.line)).collect();
    assert_eq!(places, [(Rule::Unsolvable, FILE, Some(3)), (Rule::Unsolvable, FILE, Some(5))]);
    assert!(
        failures[1].message.starts_with("level 4 of the file (To 21)")
            && failures[1].message.contains("`skip = [2, 4]`")
    );

    let twin = refusal(&mut with_file(3, "", &[10, 20, 10]));
    assert!(twin.line == Some(4) && twin.message.contains("own.csv:2"), "{twin:#?}");
    let unfit = refusal(&mut with_file(2, "min_par = 5", &[30, 9]));
    assert!(unfit.line == Some(3) && unfit.message.contains("`min_par` turns it down: par was 3"), "{unfit:#?}");

    let mut project = with_file(4, "", &[10, 20, 30, 2]);
    project.generate().unwrap();
    assert_eq!(project.finds(Rule::TrivialLevel, FILE, "skip").line, Some(5));
}

#[test]
fn released_levels_are_known_by_their_boards() {
    let mut project = with_file(3, "order = \"par\"", &[30, 10, 20]);
    project.settle();
    project.release("1.0").unwrap();
    project.replace(FILE, "board\n", "board\nFirst,,\"{\"\"goal\"\":15}\"\n");
    add(&mut project, 12);
    project.replace(FILE, "To 20", "Renamed");
    project.resize(3, 5);
    project.settle();
    assert_eq!(goals(&project), [10, 20, 30, 12, 15]);
    assert!(project.diff().iter().any(|it| it.kind == ChangeKind::Edited && it.message.contains("title")));
    assert_eq!(project.export().unwrap()["walk/pack-1.json"]["levels"][1]["title"], "Renamed");
    project.release("1.1").unwrap();

    project.replace(FILE, ":30}", ":33}");
    let edit = refusal(&mut project);
    assert!(
        edit.rule == Rule::ReleasedChanged && edit.line == Some(3) && edit.message.contains("released level 3"),
        "{edit:#?}"
    );
    project.unpin("3", "too short").unwrap();
    project.settle();
    assert_eq!(goals(&project), [10, 20, 33, 12, 15]);
}

#[test]
fn a_calendar_takes_a_file_too() {
    let mut project = with_file(1, "take = [1]", &[10, 20, 30]);
    project.append(PLAN, "[daily]\ndifficulty = 0\nfrom = 2027-01-01\nuntil = 2027-01-04\nlevels_file = \"own.csv\"\ntake = { from = 2 }");
    project.edit(CONTRACT, |contract| contract["games"][0]["daily"] = true.into());
    project.settle();
    project.release("1.0").unwrap();
    project.settle();
    let entries = project.entries();
    assert!(entries["2027-01-02"]["title"] == "To 30" && entries["2027-01-03"]["seed"].is_u64());
}

#[test]
fn leaving_a_level_out_in_a_way_that_does_nothing_is_remarked_on() {
    let mut project = with_file(2, "", &[10, 20]);
    project.settle();
    let mut unreleased = project.clone();
    unreleased.append(PLAN, &format!("without = [\"{}\"]", project.id("2")));
    assert!(refusal(&mut unreleased).fix.contains("skip"));
    project.release("1.0").unwrap();
    project.append(PLAN, "take = { skip = [2] }");
    assert!(project.check()[0].message.ends_with("no longer gives it: level 2"));
}

#[test]
fn a_level_that_is_not_won_is_told_the_work_of_every_round() {
    let (mut project, _) = Sandbox::hop("par", 1, "levels_file = \"own.jsonl\"");
    project.replace(PLAN, "[search]\nlearn = false", "max_nodes = 5000\n[search]\nprove_nodes = 100");
    let board = r#"{"goal":100000,"hops":[1,2],"limit":0,"target":0,"coins":0,"scenery":0}"#;
    project.write("packs/walk/own.jsonl", format!("{{\"board\":{board}}}\n"));
    let unknown = refusal(&mut project);
    assert!(unknown.message.contains("It expanded 5100 positions"), "{unknown:#?}");
}
