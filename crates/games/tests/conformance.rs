//! What every registered game must do. Each is tried on its own default tuning.

use std::collections::BTreeSet;
use std::path::Path;

use levelwright_engine::{Bot, Budget, Ending, Engine, Fault, Limits, Question, Recipe, Search, Verdict};
use serde_json::{Value, json};

const DIFFICULTIES: [u8; 3] = [0, 30, 70];
const SEEDS: u32 = 4;

fn each_board(test: impl Fn(&dyn Engine, &Value, u32)) {
    for (name, engine) in levelwright_games::registry() {
        let mut boards = BTreeSet::new();
        for (difficulty, seed) in DIFFICULTIES.into_iter().flat_map(|it| (0..SEEDS).map(move |seed| (it, seed))) {
            println!("{name}, difficulty {difficulty}, seed {seed}");
            let create = || engine.create(&Recipe::new(seed, difficulty, &json!({})));
            let made = create();
            assert_eq!(made, create(), "one seed gave two boards");
            match made {
                Err(error) => assert_eq!(error.fault, Fault::NoBoard, "{error}"),
                Ok(board) => {
                    test(&*engine, &board, seed);
                    boards.insert(engine.canonical(&board).unwrap());
                }
            }
        }
        assert!(boards.len() > SEEDS as usize, "{name} made only {} different boards", boards.len());
    }
}

#[test]
fn listed_moves_print_parse_and_apply() {
    each_board(|engine, board, seed| {
        let line = engine.playout(board, Bot::Random, seed, 6).unwrap().unwrap();
        assert_eq!(Some(&line), engine.playout(board, Bot::Random, seed, 6).unwrap().as_ref());
        for played in [0, line.len()] {
            let moves = engine.moves(board, &line[..played]).unwrap();
            let is_over = engine.replay(board, &line[..played]).unwrap().ending != Ending::Unfinished;
            assert_eq!(moves.is_empty(), is_over);
            assert_eq!(moves.iter().collect::<BTreeSet<_>>().len(), moves.len(), "two moves print alike");
            for mv in moves {
                assert!(!mv.is_empty() && !mv.contains(char::is_whitespace));
                let longer = [&line[..played], &[mv]].concat();
                assert_eq!(engine.replay(board, &longer).unwrap().moves as usize, longer.len());
            }
        }
        assert!(matches!(engine.replay(board, &["no move".into()]).unwrap().ending, Ending::Illegal { at: 0, .. }));
    });
}

#[test]
fn proofs_repeat_and_replay_to_three_stars() {
    each_board(|engine, board, _| {
        let no_knobs = json!({});
        let question = Question::new(engine.about().star_kinds[0], Budget::default(), &no_knobs);
        let verdict = engine.prove(board, &question).unwrap();
        assert_eq!(verdict, engine.prove(board, &question).unwrap());
        let Verdict::Proved(proof) = verdict else {
            return assert_eq!(engine.finish(board, &[], Limits::default()).unwrap(), Search::Unsolvable);
        };
        assert_eq!(engine.replay(board, &proof.line).unwrap().stars(&proof.stars), 3);
        let frames = engine.frames(board, &proof.line).unwrap();
        assert_eq!(frames.last(), Some(&engine.describe(board, &proof.line).unwrap()));
        assert_ne!(frames.first(), frames.last());
        let almost = &proof.line[..proof.line.len() - 1];
        let Search::Solved(Some(hint)) = engine.hint(board, almost, Limits::default()).unwrap() else {
            panic!("no hint")
        };
        assert!(engine.replay(board, &[almost, &[hint]].concat()).unwrap().won());
    });
}

#[test]
fn the_canonical_form_ignores_symmetry() {
    each_board(|engine, board, _| {
        for twin in engine.symmetries(board).unwrap() {
            assert_eq!(engine.canonical(&twin).unwrap(), engine.canonical(board).unwrap());
        }
    });
}

#[test]
fn malformed_boards_and_knobs_are_refused() {
    for (name, engine) in levelwright_games::registry() {
        for board in [json!(null), json!({}), json!([7]), json!({"rows": 1, "size": -1})] {
            assert_eq!(engine.replay(&board, &[]).unwrap_err().fault, Fault::Input, "{name}");
        }
        assert!(engine.check_tuning(&json!({"no_such_knob": 1})).is_err(), "{name}");
    }
}

#[test]
fn every_game_has_goldens() {
    for (name, _) in levelwright_games::registry() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../goldens").join(name);
        let goldens = std::fs::read_dir(folder).into_iter().flatten().flatten();
        assert!(goldens.filter(|file| file.path().extension().is_some_and(|it| it == "snap")).count() >= 5, "{name}");
    }
}
