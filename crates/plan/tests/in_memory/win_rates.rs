//! Levels tuned by how often a bot wins them.

use std::sync::atomic::Ordering;

use levelwright_engine::{Trial, Wins};
use levelwright_plan::Rule;
use serde_json::{Value, json};

use crate::support::{PLAN, Sandbox, assert_refused};

const COINS: &str = "[[tuning]]\nfrom = 0\ncoins = true";
const DIAL: &str = "dial = { at = \"/target\", min = 0, max = 5000 }";

/// A thousand runs with seeds that the build did not use.
fn play_again(project: &Sandbox, board: &Value) -> Wins {
    let trial = Trial { skill: 50, seed: 7, runs: 0..1000, max_moves: 1000 };
    project.other_game.as_ref().unwrap().trial(board, &trial).unwrap().unwrap()
}

#[test]
fn a_dial_meets_a_ramp_and_star_rates_share_out_the_wins() {
    let keys = format!("win_rate = {{ from = 90, to = 30 }}\n{DIAL}\nstar_rates = {{ two = 60, three = 25 }}\n{COINS}");
    let (mut project, expanded) = Sandbox::hop("score", 7, &keys);
    project.settle();
    for ((level, bot), target) in
        project.each(|level, proof| (level.clone(), proof["bot"].clone())).iter().zip((3..=9).rev())
    {
        let wins = play_again(&project, &level["board"]);
        assert!((wins.count() / 10).abs_diff(10 * target) <= 10, "{level} wins {}", wins.count());
        assert!(
            bot["runs"] == 400
                && bot["low"].as_u64() < bot["winRate"].as_u64()
                && bot["winRate"].as_u64() < bot["high"].as_u64()
        );
        let least_win = level["stars"]["thresholds"][0].as_i64().unwrap();
        assert!(wins.scores.iter().filter(|&&score| i64::from(score) < least_win).count() < 50, "{level}");
        for (tier, share) in [(1, 60), (2, 25)] {
            let least = level["stars"]["thresholds"][tier].as_i64().unwrap();
            let earning = wins.scores.iter().filter(|&&score| i64::from(score) >= least).count();
            assert!((100 * earning / wins.scores.len()).abs_diff(share) <= 15, "{level}");
        }
    }
    let before = project.entries();
    expanded.store(0, Ordering::Relaxed);
    project.settle();
    assert_eq!((project.changed_since(&before).len(), expanded.load(Ordering::Relaxed)), (0, 0));
    project.release("1.0").unwrap();
    assert_eq!(project.check(), []);
}

#[test]
fn a_dial_may_make_a_level_easier_as_it_rises_and_needs_no_search_table() {
    let keys = "win_rate = { min = 30, max = 70 }\ndial = { at = \"/limit\", min = 1, max = 40 }\nmeasures = { hops = { min = 3 } }";
    let (mut project, _) = Sandbox::hop("par", 4, &format!("{keys}\nstar_rates = {{ two = 90, three = 10 }}"));
    project.replace(PLAN, "[search]\nlearn = false", "");
    project.settle();
    for (level, par) in project.each(|level, _| level.clone()).iter().zip(project.pars()) {
        assert!((250..=750).contains(&play_again(&project, &level["board"]).count()), "{level}");
        let [three, two] = ["three", "two"].map(|tier| level["stars"][tier].as_u64().unwrap());
        assert!(par as u64 <= three && three <= two && Some(two) <= level["board"]["limit"].as_u64(), "{level}");
    }
    project.release("1.0").unwrap();
    assert_eq!(project.check(), []);
}

#[test]
fn the_levels_of_a_file_are_dialled_and_known_again_after_a_release() {
    let (mut project, expanded) =
        Sandbox::hop("score", 2, &format!("levels_file = \"own.jsonl\"\nwin_rate = [80, 40]\n{DIAL}"));
    let board =
        |coins: u32| json!({"goal": 20, "hops": [1, 2, 3], "limit": 0, "target": 4999, "coins": coins, "scenery": 0});
    project.write("packs/walk/own.jsonl", format!("{}\n{}", board(1), board(2)));
    project.settle();
    assert!(project.each(|level, _| level["board"]["target"].as_u64()).iter().all(|&target| target < Some(2000)));
    expanded.store(0, Ordering::Relaxed);
    assert_eq!((project.check(), expanded.load(Ordering::Relaxed)), (vec![], 0));
    project.release("1.0").unwrap();
    assert_eq!(project.check(), []);
}

#[test]
fn a_rate_out_of_reach_says_which_rates_are_not() {
    let (mut project, _) =
        Sandbox::hop("score", 1, &format!("win_rate = 30\n{}\n{COINS}", DIAL.replace("5000", "100")));
    assert_refused(
        project.generate(),
        Rule::PlanFailure,
        "turned down 10: from one end of the dial to the other, the bot's win rate was 100%.",
    );
    project.replace(PLAN, "generator = 1", "generator = 1\nmax_tries = 100");
    assert_refused(project.generate(), Rule::PlanFailure, "in 20 tries");
    project.replace(PLAN, "max_tries = 100", "");
    project.replace(PLAN, "/target", "/goals");
    assert_refused(project.generate(), Rule::PlanFailure, "no whole number at `/goals`");
    project.replace(PLAN, "dial =", "# dial =");
    assert_refused(project.generate(), Rule::PlanFailure, "`win_rate` turned down 50: the bot's win rate was 100%.");
    let mut project = Sandbox::one_pack(1, "");
    project.append(PLAN, "win_rate = 50");
    assert_refused(project.generate(), Rule::PlanFailure, "for a bot to play by");
}

#[test]
fn a_bot_of_full_skill_is_greedy_and_a_trial_can_be_made_in_parts() {
    let (mut project, _) = Sandbox::hop("score", 1, &format!("{COINS}\n[bot]\nskill = 100\nruns = 10"));
    project.settle();
    assert_eq!(
        project.proof("1")["bot"],
        json!({"skill": 100, "maxMoves": 1000, "runs": 10, "winRate": 100, "low": 72, "high": 100})
    );
    let (game, board) = (project.other_game.as_ref().unwrap(), &project.entries()["1"]["board"]);
    let play = |skill, runs| game.trial(board, &Trial { skill, seed: 1, runs, max_moves: 99 }).unwrap().unwrap();
    let line = play(100, 0..1).highest;
    for played in 0..line.len() - 1 {
        let score =
            |hop: &String| game.replay(board, &[&line[..played], std::slice::from_ref(hop)].concat()).unwrap().score;
        assert_eq!(game.moves(board, &line[..played]).unwrap().iter().map(score).max(), Some(score(&line[played])));
    }
    let mut parts = play(30, 0..140);
    parts.add(play(30, 140..300));
    assert_eq!(parts, play(30, 0..300));
}
