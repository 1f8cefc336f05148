//! Proving Pig: a bot sets the thresholds, and a search by whole turns caps them at what can be scored.

use std::convert::Infallible;

use levelwright_engine::{Budget, Game, Outcome, Proof, Question, Rng, Search, StarRule, Verdict};
use levelwright_solver::{Moves, Prover, Space, best_score, bfs, play_out};

use super::{Board, Move, Pig, State};

const BOT_HOLDS_AT: u32 = 20;

pub(crate) struct TurnSearch;

impl Prover<Pig> for TurnSearch {
    fn finish(&self, _: &Pig, board: &Board, state: &State, budget: Budget) -> Search<Vec<Move>> {
        if board.target.is_none() {
            return Search::Unsolvable;
        }
        // Move by move, since the fewest turns are not always the fewest moves.
        let Ok((shortest, _)) = bfs(&mut Moves::new(&Pig, board), state.clone(), budget);
        shortest
    }

    fn prove(&self, _: &Pig, board: &Board, start: &State, question: &Question) -> Verdict {
        let Some(target) = board.target else { return Verdict::Unsolvable("it has no target".to_owned()) };
        let is_candidate = question.generator.is_some();
        let (bot_line, bot_end) = play_out(&Pig, board, start, u32::MAX, |state| Some(rule_of_thumb(board, state)));
        let bot_won = Pig.outcome(board, &bot_end) == Outcome::Won;
        if is_candidate && !bot_won {
            return Verdict::Rejected("the witness bot loses".to_owned());
        }
        let Ok((answer, _)) = best_score(&mut Turns(board), start.clone(), question.budget);
        answer.verdict(|found| {
            let stars = match thresholds(target as i32, Pig.score(board, &bot_end), found.best) {
                Some(thresholds) if bot_won => StarRule::Score { thresholds },
                _ if is_candidate => return Verdict::Rejected("no room above two stars".to_owned()),
                _ => StarRule::spanning(target as i32, found.best),
            };
            let mut proof = Proof::new(stars, found.line.iter().flat_map(Turn::moves));
            proof.claims.best_score = Some(found.best);
            if bot_won {
                proof.fewest_moves = proof.fewest_moves.min(bot_line.len() as u32);
            }
            Verdict::Proved(proof)
        })
    }

    fn bot_move(&self, _: &Pig, board: &Board, state: &State, _: &mut Rng) -> Option<Move> {
        Some(rule_of_thumb(board, state))
    }
}

fn rule_of_thumb(board: &Board, state: &State) -> Move {
    let holding_wins = board.target.is_some_and(|target| state.banked + state.pot >= target);
    if state.pot >= BOT_HOLDS_AT || holding_wins { Move::Hold } else { Move::Roll }
}

/// Pig's score thresholds before they are capped: two stars for matching the witness bot, three for a fifth more.
pub fn pig_thresholds(target: i32, bot_score: i32) -> [i32; 3] {
    let two = bot_score.max(target + 1);
    [target, two, (two + 1).max(12 * two / 10)]
}

/// Three stars never take more than the best score there is.
fn thresholds(target: i32, bot_score: i32, best: i32) -> Option<[i32; 3]> {
    let [win, two, three] = pig_thresholds(target, bot_score);
    (best > two).then_some([win, two, three.min(best)])
}

/// Some rolls, ended by a hold or by a 1.
#[derive(Clone)]
struct Turn {
    rolls: usize,
    held: bool,
}

impl Turn {
    fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        std::iter::repeat_n(Move::Roll, self.rolls).chain(self.held.then_some(Move::Hold))
    }
}

struct Turns<'a>(&'a Board);

impl Space for Turns<'_> {
    type Node = State;
    type Step = Turn;
    type Key = (u32, u32, u32);
    type Error = Infallible;

    /// Turns used are left out: the search meets a position first with the fewest, and fewer are never worse.
    fn key(&self, state: &State) -> Self::Key {
        (state.rolls, state.banked, state.busts)
    }

    fn outcome(&self, state: &State) -> Outcome {
        Pig.outcome(self.0, state)
    }

    fn score(&self, state: &State) -> i32 {
        Pig.score(self.0, state)
    }

    fn expand(&mut self, nodes: &[State], children: &mut Vec<(usize, Turn, State)>) -> Result<(), Infallible> {
        for (parent, start) in nodes.iter().enumerate() {
            let mut state = start.clone();
            for rolls in 1.. {
                state.roll();
                if state.pot == 0 {
                    children.push((parent, Turn { rolls, held: false }, state));
                    break;
                }
                let mut held = state.clone();
                held.hold();
                children.push((parent, Turn { rolls, held: true }, held));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::{StarKind, replay};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    fn verdict(board: &Board, question: Question) -> Verdict {
        TurnSearch.prove(&Pig, board, &Pig.start(board).unwrap(), &question)
    }

    fn question() -> Question<'static> {
        Question::new(StarKind::Score, Budget::default(), &Value::Null)
    }

    fn best_by_trying_everything(board: &Board, state: &State) -> Option<i32> {
        match Pig.outcome(board, state) {
            Outcome::Won => Some(Pig.score(board, state)),
            Outcome::Lost => None,
            Outcome::Playing => (Pig.moves(board, state).iter())
                .filter_map(|mv| best_by_trying_everything(board, &Pig.apply(board, state, mv).unwrap()))
                .max(),
        }
    }

    #[test]
    fn the_third_threshold_is_capped_at_the_best_score() {
        let board = Board { target: Some(40), turns: 10, busts: 3, seed: 1_956_431_190 };
        let Verdict::Proved(proof) = verdict(&board, question().of_candidate(1)) else { panic!("not proved") };
        assert_eq!(proof.stars, StarRule::Score { thresholds: [40, 103, 120] });
        assert_eq!(thresholds(50, 70, 999), Some([50, 70, 84]));
        assert_eq!(thresholds(50, 70, 70), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn whole_turns_find_the_best_score(target in 1u32..40, turns in 1u32..5, busts in 1u32..4, seed: u32) {
            let board = Board { target: Some(target), turns, busts, seed };
            let best = best_by_trying_everything(&board, &Pig.start(&board).unwrap());
            match verdict(&board, question()) {
                Verdict::Proved(proof) => {
                    let replay = replay(&Pig, &board, &proof.line).unwrap();
                    prop_assert_eq!((Some(replay.score), replay.stars(&proof.stars)), (best, 3));
                    prop_assert_eq!(proof.stars.validate(), Ok(()));
                }
                other => prop_assert!(matches!(other, Verdict::Unsolvable(_)) && best.is_none()),
            }
        }
    }
}
