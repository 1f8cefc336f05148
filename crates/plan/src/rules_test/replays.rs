//! A game's own `replay` must judge lines as `expand` does.

use std::collections::BTreeSet;

use levelwright_engine::{Ending, Engine, Fault, Outcome, Replay};
use serde_json::Value;

use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::Sample;
use super::spread_over;
use super::wins::Wins;
use crate::Rule;

/// Of each kind: lines near the start, lines that end the game, lines from all over, and unlisted moves.
const LINES_OF_A_KIND: usize = 40;
const NO_MOVE: &str = "no such move";
const ONE_SET_OF_RULES: &str =
    "let both call the same rules; if they do, see that a state is unchanged by JSON and by the moves made from it";

pub(super) struct Replays<'a> {
    pub(super) engine: &'a dyn Engine,
    pub(super) board: &'a Value,
    pub(super) sample: &'a Sample<'a>,
    pub(super) is_scored: bool,
}

impl Replays<'_> {
    pub(super) fn test(&self, wins: &Wins, ledger: &mut Ledger) -> Tested {
        self.test_legal_lines(ledger)?;
        ledger.test(Some(self.board), |ledger| self.test_nonsense(ledger));
        self.test_unlisted_moves(wins, ledger)
    }

    fn test_legal_lines(&self, ledger: &mut Ledger) -> Tested {
        let all = &self.sample.nearest_first;
        let ends: Vec<usize> =
            all.iter().copied().filter(|&id| self.sample.spot(id).outcome != Outcome::Playing).collect();
        let mut chosen: Vec<usize> = all.iter().take(LINES_OF_A_KIND).copied().collect();
        chosen.extend(all.iter().find(|&&id| self.sample.spot(id).outcome == Outcome::Won));
        chosen.extend(spread_over(&ends, LINES_OF_A_KIND).chain(spread_over(all, LINES_OF_A_KIND)));
        chosen.sort_by_key(|&id| (self.sample.nodes[id].depth, id));
        chosen.dedup();
        for id in chosen {
            ledger.count(Promise::Replay, 1);
            let Err(breach) = self.compare(id) else { continue };
            if !breach.is_a_hang() {
                // The two may have parted earlier on this line.
                self.sample.way_to(id).into_iter().try_for_each(|(_, earlier)| self.compare(earlier))?;
            }
            return Err(breach);
        }
        Ok(())
    }

    fn compare(&self, id: usize) -> Tested {
        let (line, spot) = (self.sample.line_to(id), self.sample.spot(id));
        let replay = self.replay(&line)?;
        // A `replay` that gives no score reads as 0.
        let has_score = replay.score != 0 || (self.is_scored && replay.won());
        let what = match spot.score {
            _ if replay.ending != Ending::after(spot.outcome) => {
                let listed = match spot.outcome {
                    Outcome::Playing => "is legal and leaves the game in play",
                    Outcome::Won => "wins",
                    Outcome::Lost => "loses",
                };
                format!("by `expand` this line {listed}, but by `replay` it {}", replay.explain(&line))
            }
            Some(score) if has_score && score != replay.score => {
                format!("by `expand` this line scores {score}, but by `replay` it scores {}", replay.score)
            }
            _ => return Ok(()),
        };
        Err(self.sample.at(id, Breach::new(Promise::Replay, Rule::EngineReply, what, ONE_SET_OF_RULES)))
    }

    /// Proofs trust `expand` to list every move. One that it leaves out is harmless only if it changes nothing.
    fn test_unlisted_moves(&self, wins: &Wins, ledger: &mut Ledger) -> Tested {
        let (sample, expanded) = (self.sample, self.sample.expanded());
        let names: BTreeSet<&String> = expanded.iter().flat_map(|&id| sample.edges(id)).map(|edge| &edge.mv).collect();
        let mut unlisted = Vec::new();
        for &id in &expanded {
            let lacking = names.iter().filter(|&&name| sample.edges(id).iter().all(|edge| edge.mv != *name));
            let lacking: Vec<_> = lacking.map(|&name| (id, name)).collect();
            unlisted.extend(spread_over(&lacking, 4).copied());
        }
        let mut doubt = Ok(());
        let nearest = unlisted.iter().take(LINES_OF_A_KIND);
        for &(id, mv) in nearest.chain(spread_over(&unlisted, LINES_OF_A_KIND)) {
            ledger.count(Promise::Replay, 1);
            let line = [sample.line_to(id), vec![mv.clone()]].concat();
            let replay = self.replay(&line)?;
            if (replay.moves as usize) < line.len() {
                continue;
            }
            let what = format!("`replay` takes the move `{mv}` here, and `expand` does not list it");
            let fix = "list every legal move, since a proved par relies on that; or refuse it with `illegalAt`";
            let breach = sample.at(id, Breach::new(Promise::Replay, Rule::EngineReply, what, fix));
            let changes_the_game = match wins.line_from(sample, id) {
                Some(rest) => !self.replay(&[line, rest].concat())?.won(),
                None => replay.won(),
            };
            if changes_the_game {
                return Err(breach);
            }
            doubt = doubt.and(Err(breach.warning()));
        }
        doubt
    }

    /// Players' lines and supplied ones may hold anything.
    fn test_nonsense(&self, ledger: &mut Ledger) -> Tested {
        if self.sample.spot(0).outcome != Outcome::Playing {
            return Ok(());
        }
        ledger.count(Promise::Replay, 1);
        let line = [NO_MOVE, NO_MOVE].map(str::to_owned);
        let fix = "give `illegalAt`: the index, from 0, of the first move that cannot be played";
        match self.engine.replay(self.board, &line) {
            Ok(Replay { ending: Ending::Illegal { at: 0, .. }, .. }) => Ok(()),
            Err(error) if error.fault == Fault::Input => Ok(()),
            Err(error) => Err(Breach::of(Promise::Replay, error).with_fix(fix).with_line("moves", &line).warning()),
            Ok(replay) => {
                let what = format!("a line whose first move is nonsense, by `replay`, {}", replay.explain(&line));
                Err(Breach::new(Promise::Replay, Rule::EngineReply, what, fix).with_line("moves", &line))
            }
        }
    }

    fn replay(&self, line: &[String]) -> Tested<Replay> {
        self.engine
            .replay(self.board, line)
            .map_err(|error| Breach::of(Promise::Replay, error).with_line("moves", line))
    }
}
