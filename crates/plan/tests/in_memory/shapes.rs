//! Stars, order and measures.

use std::sync::atomic::Ordering;

use levelwright_plan::{ChangeKind, Finding, Rule};
use serde_json::json;

use crate::support::{PLAN, PROOFS, Sandbox, assert_refused};

#[test]
fn slack_is_per_cent_over_par_rounded_up_and_moves_no_board() {
    let (mut project, expanded) = Sandbox::hop("par", 8, "");
    project.settle();
    let ids = project.each(|level, _| level["id"].clone());
    expanded.store(0, Ordering::Relaxed);
    project.append(PLAN, "slack = { three = 10, two = 30 }");
    project.settle();
    let stars =
        |par: &usize| json!({"kind": "moves", "three": (par * 11).div_ceil(10), "two": (par * 13).div_ceil(10)});
    assert_eq!(project.each(|level, _| level["stars"].clone()), project.pars().iter().map(stars).collect::<Vec<_>>());
    assert_eq!((project.each(|level, _| level["id"].clone()), expanded.load(Ordering::Relaxed)), (ids, 0));
}

#[test]
fn released_levels_keep_their_stars_until_they_are_rerated() {
    let mut project = Sandbox::released();
    let before = project.entries();
    project.replace(PLAN, "levels = 5", "levels = 5\nslack = { three = 50, two = 200 }");
    project.settle();
    assert!(project.changed_since(&before).is_empty());
    assert!(project.check().iter().any(|it| it.message.starts_with("5 levels here") && it.fix.contains("rerate")));
    project.rerate();
    project.settle();
    assert_eq!(project.diff().iter().filter(|change| change.kind == ChangeKind::StarsEased).count(), 5);
    project.release("1.1").unwrap();
    assert_eq!(project.check().iter().filter(|it| it.rule == Rule::PackConfig).count(), 0);

    // A longer step shortens par, though the released lines still earn three stars.
    project.rules.steps.push(6);
    let finding = project.finds(Rule::WrongPar, PLAN, "rerate");
    assert!(finding.levels.contains(&1), "{finding:#?}");
}

#[test]
fn one_rule_for_a_pack_takes_only_boards_that_can_earn_three_stars() {
    let (mut project, _) = Sandbox::hop("par", 6, "stars = { kind = \"moves\", three = 7, two = 12 }");
    project.settle();
    assert!(project.pars().iter().all(|&par| par <= 7));
    project.replace(PLAN, "three = 7", "three = 2");
    assert_refused(project.generate(), Rule::PlanFailure, "`stars` turned down 50: par was ");
}

#[test]
fn a_curation_eases_the_stars_of_any_level_and_a_wrong_par_names_the_way() {
    let mut project = Sandbox::released();
    project.append(PLAN, "[[curate]]\nlevel = 2\nstars = { kind = \"par\", par = 40 }");
    let refusals = project.generate().unwrap_err();
    assert!(refusals[0].rule == Rule::WrongPar && refusals[0].fix.contains("kind = \"moves\", three = 40"));
    project.replace(PLAN, "\"par\", par = 40", "\"moves\", three = 40, two = 42");
    project.settle();
    assert_eq!(project.entries()["2"]["stars"]["three"], 40);
    project.export().unwrap();
    project.release("1.1").unwrap();
    project.settle();
    project.replace(PLAN, "three = 40", "three = 1");
    assert_refused(project.generate(), Rule::StarsUnreachable, "the best known line");

    let mut project = Sandbox::new();
    project.append(PLAN, "[[curate]]\nlevel = 5\nboard = { goal = 99 }\nstars = { kind = \"par\", par = 40 }");
    assert!(project.generate().unwrap_err()[0].fix.contains("kind = \"moves\""));
}

#[test]
fn a_sorted_pack_rises_with_rests_and_is_kept_with_no_search() {
    let (mut project, expanded) = Sandbox::hop("par", 15, "order = \"par\"\nrest_every = 5");
    project.settle();
    let pars = project.pars();
    let rising: Vec<_> = pars.chunks(5).flat_map(|five| &five[..4]).collect();
    assert!(rising.is_sorted() && pars.chunks(5).all(|five| five[4] < five[3]), "{pars:?}");
    let before = project.entries();
    expanded.store(0, Ordering::Relaxed);
    project.settle();
    assert_eq!((project.changed_since(&before).len(), expanded.load(Ordering::Relaxed)), (0, 0));

    project.append(PLAN, &format!("without = [\"{}\"]", project.id("7")));
    project.settle();
    let still_there = |old: &&serde_json::Value| project.entries().values().any(|entry| entry == *old);
    assert_eq!(before.values().filter(still_there).count(), 14);
    assert!(!still_there(&&before["7"]));
}

#[test]
fn released_levels_keep_their_places_in_a_sorted_pack() {
    for search in ["[search]\nlearn = false", ""] {
        let (mut project, _) = Sandbox::hop("par", 6, "order = \"rating\"\nslack = { three = 20, two = 50 }");
        project.replace(PLAN, "[search]\nlearn = false", search);
        project.settle();
        project.release("1.0").unwrap();
        assert_eq!(project.check(), []);
        let before = project.entries();
        project.resize(6, 10);
        project.settle();
        assert_eq!(project.changed_since(&before), ["10", "7", "8", "9"]);
        let ratings = project.each(|_, proof| proof["rating"].as_u64().unwrap());
        assert!(ratings[..6].is_sorted() && ratings[6..].is_sorted() && !ratings.is_sorted(), "{ratings:?}");
    }
}

#[test]
fn noise_between_packs_of_one_tuning_is_no_fall() {
    let mut falls = 0;
    for size in 1..=12 {
        let (mut project, _) =
            Sandbox::hop("par", size, &format!("[[pack]]\nid = \"more\"\nlevels = {size}\ndifficulty = 95"));
        project.edit(levelwright_plan::CONTRACT, |contract| contract["games"][0]["packCount"] = 2.into());
        project.settle();
        let par = |number: u32| project.entries()[&number.to_string()]["stars"]["par"].as_u64().unwrap();
        falls += u32::from((1..=size).map(par).sum::<u64>() > (size + 1..=2 * size).map(par).sum());
        project.append(PLAN, "max_par = 3");
        project.replace(PLAN, "generator = 1", "generator = 1\nmax_tries = 999");
        project.generate().unwrap();
        assert!(project.check().iter().any(|it| it.rule == Rule::ParCurve && it.is_error()), "{size}");
    }
    assert!(falls > 0, "no pack was easier by chance, so nothing was tested");
}

#[test]
fn measures_are_banded_recorded_and_kept() {
    let bands = "measures = { hops = { min = 2 }, lines = { max = 5 }, traps = { max = 0 } }\nrating = { min = 30 }";
    let (mut project, expanded) = Sandbox::hop("par", 5, &format!("{bands}\nunique = true"));
    project.settle();
    for proof in project.each(|_, proof| proof.clone()) {
        let measure = |name: &str| proof["measures"][name].as_i64().unwrap();
        assert!(measure("hops") >= 2 && measure("lines") <= 5 && measure("traps") == 0 && measure("rating") >= 30);
        assert!(proof["unique"] == true && proof["rating"] == measure("rating"));
    }
    expanded.store(0, Ordering::Relaxed);
    assert_eq!((project.check(), expanded.load(Ordering::Relaxed)), (vec![], 0));
    assert_eq!(project.check_deep(), []);

    // A measure that was edited by hand is not believed.
    let id = project.id("1");
    project.edit(PROOFS, |proofs| proofs["proofs"][&id]["measures"]["lines"] = 0.into());
    project.generate().unwrap();
    assert_ne!(project.proof("1")["measures"]["lines"], 0);
}

#[test]
fn minimal_and_unique_turn_down_what_they_cannot_prove() {
    let (mut project, _) = Sandbox::hop("par", 6, "minimal = true\nmeasures = { hops = { min = 2 } }");
    project.settle();
    // Both hops matter only where the goal is odd; with three, one is always needless.
    for (board, minimal) in project.each(|level, proof| (level["board"].clone(), proof["minimal"].clone())) {
        assert!(
            board["hops"] == json!([1, 2]) && board["goal"].as_u64().unwrap() % 2 == 1 && minimal == true,
            "{board}"
        );
    }
    let (mut project, _) = Sandbox::hop("par", 1, "unique = true\n[[tuning]]\nfrom = 0\ncoins = true");
    assert_refused(project.generate(), Rule::PlanFailure, "50 not unique");
    let mut project = Sandbox::one_pack(1, "");
    project.append(PLAN, "unique = true");
    assert_refused(project.generate(), Rule::PlanFailure, "50 for which `unique` is unknown");
    project.replace(PLAN, "unique", "minimal");
    assert_refused(project.generate(), Rule::PlanFailure, "3 with no `simpler`");
}

#[test]
fn a_slot_that_fails_says_which_band_saw_what() {
    let (mut project, _) = Sandbox::hop("par", 1, "min_par = 10\nmeasures = { hops = { min = 4 } }");
    let Finding { message, .. } = project.generate().unwrap_err().remove(0);
    assert!(message.contains("`min_par` turned down") && message.contains("par was 3 to 9."), "{message}");
    assert!(message.contains("`measures.hops` turned down") && message.contains("the value was 1 to 2."), "{message}");
    project.replace(PLAN, "min_par = 10\nmeasures = { hops", "measures = { hopz");
    assert_refused(project.generate(), Rule::PlanFailure, "3 with no measure `hopz` (there are `hops`, `rating`");
}

#[test]
fn keys_that_make_no_sense_are_refused_at_their_line() {
    for (rule, key, words) in [
        ("score", "slack = { three = 10, two = 30 }", "the game's star rule is score"),
        ("par", "slack = { three = 30, two = 10 }", "three stars 30%"),
        ("par", "star_rates = { three = 60, two = 25 }", "60% of wins"),
        ("par", "stars = { kind = \"time\", seconds = 5 }", "the game's star rule is par"),
        ("par", "stars = { kind = \"moves\", three = 5, two = 4 }", "at least as many moves"),
        ("par", "win_rate = 101", "101%"),
        ("par", "win_rate = [90, 80]", "lists 2 values, and 3 are needed"),
        ("par", "win_rate = { min = 60, max = 40 }", "empty"),
        ("par", "dial = { at = \"/target\", min = 1, max = 9 }", "no win rate"),
        ("par", "rest_every = 1", "`rest_every` is 1"),
        ("par", "measures = { hops = { min = 3, max = 2 } }", "empty"),
        ("score", "minimal = true", "told by par"),
        ("par", "take = { to = 3 }", "no file"),
    ] {
        let findings = Sandbox::hop(rule, 3, key).0.generate().unwrap_err();
        assert!(findings[0].message.contains(words) && findings[0].line == Some(9), "{key}: {findings:#?}");
    }
}
