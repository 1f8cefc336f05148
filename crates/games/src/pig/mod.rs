//! Pig, for one player on seeded dice: roll to grow the pot, hold to bank it, and a 1 loses it.

mod turns;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use levelwright_engine::{ENDLESS, Game, Outcome, Recipe, Rng, StarKind};
use serde::{Deserialize, Serialize};

pub(crate) use self::turns::TurnSearch;
pub use self::turns::pig_thresholds;
use crate::in_range;

pub(crate) struct Pig;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Board {
    /// `None` in the endless run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    target: Option<u32>,
    turns: u32,
    busts: u32,
    seed: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct State {
    dice: Rng,
    rolls: u32,
    last_roll: Option<u32>,
    pot: u32,
    banked: u32,
    turns_used: u32,
    busts: u32,
}

impl Hash for State {
    /// The dice follow from the number of rolls.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.rolls, self.pot, self.banked, self.turns_used, self.busts).hash(hasher);
    }
}

impl State {
    /// What a player may see: nothing of the dice to come.
    pub(crate) fn view(&self) -> serde_json::Value {
        let Self { last_roll, pot, banked, turns_used, busts, .. } = self;
        serde_json::json!({"die": last_roll, "pot": pot, "banked": banked, "turnsUsed": turns_used, "busts": busts})
    }

    fn roll(&mut self) {
        let face = 1 + self.dice.below(6);
        self.rolls += 1;
        self.last_roll = Some(face);
        if face == 1 {
            (self.pot, self.turns_used, self.busts) = (0, self.turns_used + 1, self.busts + 1);
        } else {
            self.pot += face;
        }
    }

    fn hold(&mut self) {
        (self.banked, self.pot, self.turns_used, self.busts) = (self.banked + self.pot, 0, self.turns_used + 1, 0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Roll,
    Hold,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    target: Option<u32>,
    turns: Option<u32>,
    busts: Option<u32>,
}

impl Game for Pig {
    type Board = Board;
    type State = State;
    type Move = Move;
    type Tuning = Tuning;

    const STAR_KINDS: &'static [StarKind] = &[StarKind::Score];

    fn create(&self, recipe: &Recipe<Tuning>) -> Result<Board, String> {
        let Tuning { target, turns, busts } = *recipe.tuning;
        let tier = u32::from(recipe.difficulty) / 25;
        let (target, turns) = if recipe.difficulty < ENDLESS {
            (Some(target.unwrap_or(40 + 20 * tier)), turns.unwrap_or(10 + 2 * tier))
        } else {
            // A row with a target was written for levels, so its turns are not meant for the endless run.
            (None, turns.filter(|_| target.is_none()).unwrap_or(20))
        };
        Ok(Board { target, turns, busts: busts.unwrap_or(3), seed: recipe.seed })
    }

    fn check_tuning(&self, tuning: &Tuning) -> Result<(), String> {
        in_range("target", tuning.target, 1..=100_000)?;
        in_range("turns", tuning.turns, 1..=1000)?;
        in_range("busts", tuning.busts, 1..=1000)
    }

    fn start(&self, board: &Board) -> Result<State, String> {
        self.check_tuning(&Tuning { target: board.target, turns: Some(board.turns), busts: Some(board.busts) })?;
        Ok(State { dice: Rng::new(board.seed), rolls: 0, last_roll: None, pot: 0, banked: 0, turns_used: 0, busts: 0 })
    }

    fn moves(&self, _: &Board, state: &State) -> Vec<Move> {
        if state.pot > 0 { vec![Move::Roll, Move::Hold] } else { vec![Move::Roll] }
    }

    fn apply(&self, _: &Board, state: &State, mv: &Move) -> Result<State, String> {
        let mut next = state.clone();
        match mv {
            Move::Roll => next.roll(),
            Move::Hold if state.pot > 0 => next.hold(),
            Move::Hold => return Err("an empty pot cannot be held".to_owned()),
        }
        Ok(next)
    }

    fn outcome(&self, board: &Board, state: &State) -> Outcome {
        if board.target.is_some_and(|target| state.banked >= target) {
            Outcome::Won
        } else if state.busts >= board.busts || state.turns_used >= board.turns {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    fn describe(&self, board: &Board, state: &State) -> String {
        let target = board.target.map_or("none".to_owned(), |target| target.to_string());
        let mut dice = state.dice.clone();
        let coming: Vec<String> = (0..8).map(|_| (1 + dice.below(6)).to_string()).collect();
        let rolled = state.last_roll.map_or(String::new(), |face| format!(" rolled {face}"));
        format!(
            "target {target} turns {} busts {}\nbanked {} pot {} turns used {} busts in a row {}{rolled}\nrolls {}",
            board.turns,
            board.busts,
            state.banked,
            state.pot,
            state.turns_used,
            state.busts,
            coming.join(",")
        )
    }

    fn score(&self, board: &Board, state: &State) -> i32 {
        let unused_turns = if self.outcome(board, state) == Outcome::Won { board.turns - state.turns_used } else { 0 };
        (state.banked + 10 * unused_turns) as i32
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Roll { "roll" } else { "hold" })
    }
}

impl FromStr for Move {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let written = [("roll", Self::Roll), ("hold", Self::Hold)];
        written.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map(|(_, mv)| mv).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::{Ending, replay};

    use super::*;

    /// Seed 1 rolls 6, 4, 3, 1, 4, 3.
    fn play(target: Option<u32>, turns: u32, busts: u32, line: &str) -> (Ending, i32) {
        let board = Board { target, turns, busts, seed: 1 };
        replay(&Pig, &board, &line.split(' ').collect::<Vec<_>>()).map(|r| (r.ending, r.score)).unwrap()
    }

    #[test]
    fn banking_the_target_wins_and_unused_turns_score() {
        assert_eq!(play(Some(10), 3, 3, "roll roll hold"), (Ending::Won, 30));
        assert_eq!(play(Some(10), 1, 3, "roll roll hold"), (Ending::Won, 10));
        assert_eq!(play(Some(10), 3, 3, "roll roll"), (Ending::Unfinished, 0));
    }

    #[test]
    fn busts_and_turns_run_out() {
        assert_eq!(play(Some(50), 9, 1, "roll roll roll roll"), (Ending::Lost, 0));
        assert_eq!(play(Some(50), 2, 3, "roll hold roll hold"), (Ending::Lost, 10));
        assert!(matches!(play(Some(50), 9, 3, "hold").0, Ending::Illegal { at: 0, .. }));
    }

    #[test]
    fn the_endless_run_has_no_target_and_scores_its_bank() {
        let for_levels = Tuning { target: Some(100), turns: Some(16), busts: None };
        let board = Pig.create(&Recipe::new(1, ENDLESS, &for_levels)).unwrap();
        assert_eq!((board.target, board.turns), (None, 20));
        assert_eq!(play(None, 1, 3, "roll roll roll hold"), (Ending::Lost, 13));
    }
}
