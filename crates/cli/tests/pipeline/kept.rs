//! Under `[search]`, committed levels are kept, and each change redoes what it bears on and no more.

use serde_json::json;

use crate::counted::{ALL, Counted, PACK, PLAN, PROOFS, RULES, STEPS};
use crate::project::CONTRACT;

#[test]
fn a_second_generate_and_a_clones_check_search_nothing_and_say_so() {
    let project = Counted::of("", "[search]").settled();
    project.searches_only("generate", &[]).expect(0, &["(4 kept with no search)", "Every file is up to date"]);
    project.searches_only("check", &[]).expect(0, &["Replayed 4 levels with no search", "`check --deep`"]);
    assert_eq!(project.searches_only("check --json", &[]).json()["notSearched"], 4);
}

#[test]
fn a_plan_with_no_search_table_keeps_nothing() {
    let project = Counted::of("", "").settled();
    let run = project.searches_only("check", ALL);
    assert!(!run.out.contains("no search") && project.json(PROOFS).get("rules").is_none());
}

#[test]
fn changed_rules_are_searched_again_and_boards_stay() {
    let project = Counted::proved("");
    let before = project.entries();
    project.write(RULES, project.read(RULES).replace('\n', "\r\n"));
    project.searches_only("check", &[]);

    project.append(RULES, "# A remark.");
    project.finds("pack-stale", PROOFS, "generate");
    project.searches_only("generate", ALL);
    assert_eq!(project.entries(), before);

    project.replace(RULES, "METHODS.append(\"replay\")", "METHODS.append(\"replay\"); STEPS.append(6)");
    project.searches_only("generate", ALL);
    for (place, entry) in project.entries() {
        assert_eq!(entry["board"], before[&place]["board"]);
        assert_eq!(entry["stars"]["par"], project.goal(&place) / 6 + (project.goal(&place) % 6).div_ceil(3));
    }

    project.replace(PLAN, "\"walk.py\"]", "\"walk.py\", \"--an-argument\"]");
    project.searches_only("generate", ALL);
}

#[test]
fn a_level_keeps_its_seed_when_only_what_identity_leaves_out_changes() {
    let titled = "METHODS.append('identity')\ndef identity(board): return board['goal']\n\
        def create(seed, difficulty, tuning): return {'goal': 12 + seed % 60, 'title': 'Dawn'}\n";
    let project = Counted::of(titled, "[search]\nlearn = false");
    project.replace(PLAN, "levels = 4", "levels = 4\nmin_par = 20");
    project.settle();
    let before = project.entries();
    // With the band gone, a slot that was filled anew would take its first seed.
    project.replace(PLAN, "\nmin_par = 20", "");
    project.replace(RULES, "Dawn", "Dusk");
    project.ok("generate");
    for (place, entry) in project.entries() {
        assert_eq!((&entry["id"], &entry["board"]["title"]), (&before[&place]["id"], &json!("Dusk")));
    }
}

#[test]
fn rules_files_are_names_folders_and_patterns() {
    let project = Counted::proved("");
    for file in ["src/a.txt", "src/deep/b.txt", "src/c.md", "src/node_modules/d.txt", "../../shared/e.txt"] {
        project.write(&format!("packs/walk/{file}"), "");
    }
    let plan = project.read(PLAN);
    for (pattern, counts, does_not_count) in [
        ("src/*.txt", "src/a.txt", "src/deep/b.txt"),
        ("src/**/*.txt", "src/deep/b.txt", "src/c.md"),
        (r"src\deep", "src/deep/b.txt", "walk.py"),
        ("./src/", "src/c.md", "src/node_modules/d.txt"),
        ("../../shared/e.txt", "../../shared/e.txt", "src/a.txt"),
        ("*.json", "steps.json", "pack-1.json"),
    ] {
        project.write(PLAN, format!("rules_files = ['{pattern}']\n{plan}"));
        project.ok("generate");
        project.append(&format!("packs/walk/{does_not_count}"), "");
        project.searches_only("generate", &[]);
        project.append(&format!("packs/walk/{counts}"), "");
        project.searches_only("generate", ALL);
    }
}

#[test]
fn mistakes_in_the_search_settings_name_their_line() {
    for (plan, line, words) in [
        ("rules_files = ['walk.py',\n'*.cs']\n[search]", 3, "`*.cs` matches no file"),
        ("rules_files = ['[a.py']\n[search]", 2, "is no pattern"),
        ("rules_files = ['plan.toml']\n[search]", 2, "matches no file"),
        ("[search]\nmax_memory = 'plenty'", 3, "is no size"),
        ("[search]\nmax_memory = 512", 3, "has no unit"),
        ("[search]\nrequire = 'certain'", 3, "best-known"),
        ("[search]\nprove_node = 5", 3, "prove_nodes"),
    ] {
        Counted::of("", plan).run("generate").expect(2, &[&format!("{PLAN}:{line}"), words]);
    }
}

#[test]
fn a_larger_budget_redoes_only_what_is_not_proved() {
    let project = Counted::best_known();
    assert!(ALL.iter().all(|place| project.proof(place)["par"] == "best-known"));
    project.replace(PLAN, "max_nodes = 2", "max_nodes = 1");
    project.searches_only("check", &[]);

    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 6 }");
    project.replace(PLAN, "prove_nodes = 0", "prove_nodes = 6");
    project.searches_only("generate", ALL);
    assert_eq!(project.proof("1")["par"], "proved");

    project.replace(PLAN, "prove_nodes = 6", "prove_nodes = 1000");
    let unproved: Vec<&str> = ALL.iter().copied().filter(|place| project.proof(place)["par"] != "proved").collect();
    assert_eq!(unproved, ["2", "3", "4"]);
    project.searches_only("generate", &unproved);
    assert!(ALL.iter().all(|place| project.proof(place)["par"] == "proved"));

    project.replace(PLAN, "prove_nodes = 1000", "prove_nodes = 2000");
    project.searches_only("generate", &[]);
}

#[test]
fn a_changed_band_replaces_only_the_levels_outside_it() {
    let project = Counted::proved("");
    let before = project.entries();
    let (easiest, entry) = before.iter().min_by_key(|(_, entry)| entry["stars"]["par"].as_u64()).unwrap();
    let par = entry["stars"]["par"].as_u64().unwrap();
    project.append(PLAN, &format!("min_par = {par}"));
    project.searches_only("generate", &[]);

    project.replace(PLAN, &format!("min_par = {par}"), &format!("min_par = {}", par + 1));
    let (_, searched) = project.searches("generate");
    assert_eq!(project.changed_since(&before), [easiest.as_str()]);
    assert!(ALL.iter().all(|place| searched.contains(&project.goal(place)) == (place == easiest)));
}

#[test]
fn a_kept_level_stays_when_its_band_widens_until_generate_is_fresh() {
    let project = Counted::of("", "[search]\nlearn = false");
    project.append(PLAN, "min_par = 20");
    project.settle();
    let narrow = project.entries();
    project.replace(PLAN, "min_par = 20", "");
    project.searches_only("check", &[]);

    project.searches_only("generate --fresh", ALL);
    assert_ne!(project.entries(), narrow);
    let from_nothing = Counted::proved("");
    assert_eq!([PACK, PROOFS].map(|file| project.read(file)), [PACK, PROOFS].map(|file| from_nothing.read(file)));
}

#[test]
fn a_changed_tuning_row_redoes_its_own_levels() {
    let rows = "[search]\nlearn = false\n[[tuning]]\nfrom = 0\nleast = 12\n[[tuning]]\nfrom = 50\nleast = 80";
    let project = Counted::of("", rows);
    project.replace(PLAN, "difficulty = 0", "difficulty = [0, 0, 50, 50]");
    project.settle();
    let before = project.entries();
    project.replace(PLAN, "least = 80", "least = 90");
    project.searches_only("generate", &["3", "4"]);
    assert_eq!(project.changed_since(&before), ["3", "4"]);
}

#[test]
fn a_reroll_changes_one_level_and_is_then_kept() {
    let project = Counted::proved("");
    let (before, plan) = (project.entries(), project.read(PLAN));
    project.append(PLAN, "[[curate]]\nlevel = 2\nreroll = 1");
    project.searches_only("generate", &["2"]);
    assert_eq!(project.changed_since(&before), ["2"]);
    project.searches_only("generate", &[]);

    let rerolled = project.entries();
    project.replace(PLAN, "reroll = 1", "reroll = 2");
    project.ok("generate");
    assert_eq!(project.changed_since(&rerolled), ["2"]);

    project.write(PLAN, plan);
    project.searches_only("generate", &["2"]);
    assert_eq!(project.entries(), before);
}

#[test]
fn a_changed_salt_redoes_the_dailies_alone() {
    let project = Counted::of("", "[search]\nlearn = false");
    project.replace(RULES, "seed % 60", "seed % 300");
    project.edit(CONTRACT, |contract| contract["games"][0]["daily"] = json!(true));
    project.append(PLAN, "[daily]\nfrom = 2026-12-30\nuntil = 2027-01-01\ndifficulty = 0\nsalt = 1");
    project.settle();
    let (before, dates) = (project.entries(), ["2026-12-30", "2026-12-31", "2027-01-01"]);
    project.replace(PLAN, "salt = 1", "salt = 2");
    project.searches_only("generate", &dates);
    assert_eq!(project.changed_since(&before), dates);

    project.replace(PLAN, "until = 2027-01-01", "until = 2027-01-02");
    project.searches_only("generate", &["2027-01-02"]);
}

#[test]
fn a_hand_edit_is_not_kept() {
    let project = Counted::proved("");
    let (pack, proofs, id) = (project.read(PACK), project.read(PROOFS), project.id("2"));
    let ones = vec!["1"; project.goal("2") as usize];
    let worse_par_and_line = || {
        project.edit(PACK, |pack| pack["levels"][1]["stars"]["par"] = json!(ones.len()));
        project.edit(PROOFS, |proofs| proofs["proofs"][&id]["line"] = json!(ones));
    };
    let other_board = || project.edit(PACK, |pack| pack["levels"][1]["board"]["goal"] = json!(7));
    let no_proof = || project.edit(PROOFS, |proofs| drop(proofs["proofs"].as_object_mut().unwrap().remove(&id)));
    for edit in [&worse_par_and_line as &dyn Fn(), &other_board, &no_proof] {
        edit();
        project.run("check").expect(1, &["pack-stale"]);
        project.searches_only("generate", &["2"]);
        assert_eq!((project.read(PACK), project.read(PROOFS)), (pack.clone(), proofs.clone()));
    }
}

#[test]
fn a_best_known_par_cannot_be_edited_into_a_proved_one() {
    let project = Counted::best_known();
    project.write(PROOFS, project.read(PROOFS).replace("best-known", "proved"));
    project.run("check").expect(1, &["pack-stale"]);
    project.ok("generate");
    assert_eq!(project.proof("1")["par"], "best-known");
}

#[test]
fn a_line_that_no_longer_wins_is_searched_again_whatever_the_fingerprint_says() {
    let project = Counted::proved("");
    project.write(STEPS, "[1, 2]");
    project.run("check").expect(1, &["proof-failed"]);
    project.searches_only("generate", ALL);
    assert_eq!(project.entries()["1"]["stars"]["par"], project.goal("1").div_ceil(2));
}

#[test]
fn released_levels_keep_their_places_and_are_not_searched() {
    let project = Counted::proved("");
    project.searches_only("release 1.0", ALL);
    let released = project.entries();
    project.searches_only("check", &[]);

    project.append(PLAN, "[[tuning]]\nfrom = 0\nleast = 80");
    project.ok("generate");
    project.searches_only("generate", &[]);
    project.searches_only("generate --fresh", ALL);
    assert_eq!(project.entries(), released);
}

#[test]
fn a_released_project_can_take_up_search() {
    let project = Counted::of("", "").settled();
    project.ok("release 1.0");
    let pack = project.read(PACK);
    project.append(PLAN, "[search]\nlearn = false");
    project.searches_only("generate", ALL);
    assert_eq!(project.read(PACK), pack);
    project.searches_only("check", &[]);
}

#[test]
fn require_proved_takes_no_best_known_level() {
    let project = Counted::best_known();
    project.replace(PLAN, "[search]", "[search]\nrequire = \"proved\"");
    project.run("generate").expect(1, &["plan-failure", "proved", "Nothing was written"]);

    // Enough to prove the nearer goals only.
    project.replace(PLAN, "prove_nodes = 0", "prove_nodes = 30");
    project.ok("generate");
    assert!(ALL.iter().all(|place| project.proof(place)["par"] == "proved" && project.goal(place) < 40));

    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 300 }");
    project.run("generate").expect(1, &["level 1", "proved"]);
}
