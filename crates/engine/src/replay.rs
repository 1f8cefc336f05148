//! Playing a line through a game's own rules: the judge of every claim.

use std::fmt;

use crate::{Game, Outcome, Play, StarRule, counted};

/// How a line ended. Positions count moves from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The last move won.
    Won,
    /// The last move lost.
    Lost,
    /// Every move was legal, and the game goes on.
    Unfinished,
    /// A move broke a rule or did not parse.
    Illegal {
        /// The position of that move in the line.
        at: usize,
        /// The rule that it broke.
        reason: String,
    },
    /// The game was over with moves still to play.
    EndedEarly {
        /// The position of the first move that was left over.
        at: usize,
        /// How the game had ended.
        outcome: Outcome,
    },
}

impl Ending {
    /// The ending of a line whose moves were all played.
    #[doc(hidden)]
    pub fn after(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
            Outcome::Playing => Self::Unfinished,
        }
    }
}

/// The result of playing a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How it ended.
    pub ending: Ending,
    /// How many moves were applied.
    pub moves: u32,
    /// The score after the last of them.
    pub score: i32,
}

impl Replay {
    /// A result worked out elsewhere.
    #[doc(hidden)]
    pub fn new(ending: Ending, moves: u32, score: i32) -> Self {
        Self { ending, moves, score }
    }

    /// Whether the line wins with its last move.
    pub fn won(&self) -> bool {
        self.ending == Ending::Won
    }

    /// The stars of this line, played at once and with no hint.
    pub fn stars(&self, rule: &StarRule) -> u8 {
        rule.stars(&Play { won: self.won(), moves: self.moves, score: self.score, ..Play::default() })
    }

    /// The ending in words that follow "the line", with the offending move of `line` quoted.
    pub fn explain<'a>(&'a self, line: &'a [String]) -> impl fmt::Display + 'a {
        let moves = counted(self.moves as usize, "move");
        fmt::from_fn(move |f| match &self.ending {
            Ending::Won => write!(f, "wins in {moves} with a score of {}", self.score),
            Ending::Lost | Ending::EndedEarly { outcome: Outcome::Lost, .. } if self.moves == 0 => {
                f.write_str("cannot begin: the game is lost at the start")
            }
            Ending::EndedEarly { at: 0, .. } => f.write_str("cannot begin: the game is won at the start"),
            Ending::Lost => write!(f, "loses on move {}", self.moves),
            Ending::Unfinished => write!(f, "does not win: the game goes on after its {moves}"),
            Ending::Illegal { at, reason } => {
                write!(f, "has an illegal move {} (`{}`): {reason}", at + 1, line.get(*at).map_or("", String::as_str))
            }
            Ending::EndedEarly { at, outcome } => {
                let how = if *outcome == Outcome::Won { "won" } else { "lost" };
                write!(f, "goes on after the game is {how} at move {at} of {}", line.len())
            }
        })
    }
}

/// A game being played one written move at a time.
pub struct Walk<'a, G: Game> {
    game: &'a G,
    board: &'a G::Board,
    state: G::State,
    played: usize,
}

impl<'a, G: Game> Walk<'a, G> {
    /// Starts a game, or says why the board is malformed.
    pub fn new(game: &'a G, board: &'a G::Board) -> Result<Self, String> {
        Ok(Self { game, board, state: game.start(board)?, played: 0 })
    }

    /// The position reached.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Plays one move, or leaves the position as it is and says what stops the line here.
    pub fn play(&mut self, written: &str) -> Result<(), Ending> {
        let at = self.played;
        let outcome = self.game.outcome(self.board, &self.state);
        if outcome != Outcome::Playing {
            return Err(Ending::EndedEarly { at, outcome });
        }
        let mv =
            written.parse().map_err(|_| Ending::Illegal { at, reason: "it is no move of this game".to_owned() })?;
        self.state = self.game.apply(self.board, &self.state, &mv).map_err(|reason| Ending::Illegal { at, reason })?;
        self.played += 1;
        Ok(())
    }

    /// Plays moves until one fails, and sums up the game so far.
    pub fn play_all(&mut self, line: &[impl AsRef<str>]) -> Replay {
        let stopped = line.iter().try_for_each(|written| self.play(written.as_ref())).err();
        let ending = stopped.unwrap_or_else(|| Ending::after(self.game.outcome(self.board, &self.state)));
        Replay::new(ending, self.played as u32, self.game.score(self.board, &self.state))
    }
}

/// Plays `line` from the start. An `Err` says why the board is malformed.
pub fn replay<G: Game>(game: &G, board: &G::Board, line: &[impl AsRef<str>]) -> Result<Replay, String> {
    Ok(Walk::new(game, board)?.play_all(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Count up by 1 or 2; landing on the board's number wins and passing it loses.
    struct Count;

    impl Game for Count {
        type Board = u8;
        type State = u8;
        type Move = u8;
        type Tuning = ();

        fn start(&self, goal: &u8) -> Result<u8, String> {
            if *goal < 100 { Ok(0) } else { Err("too far".into()) }
        }
        fn moves(&self, _: &u8, _: &u8) -> Vec<u8> {
            vec![1, 2]
        }
        fn apply(&self, _: &u8, at: &u8, step: &u8) -> Result<u8, String> {
            if (1..=2).contains(step) { Ok(at + step) } else { Err("a step is 1 or 2".into()) }
        }
        fn outcome(&self, goal: &u8, at: &u8) -> Outcome {
            [Outcome::Playing, Outcome::Won, Outcome::Lost][(at.cmp(goal) as i8 + 1) as usize]
        }
        fn describe(&self, _: &u8, at: &u8) -> String {
            at.to_string()
        }
    }

    fn ending(line: &[&str]) -> Ending {
        replay(&Count, &3, line).unwrap().ending
    }

    #[test]
    fn the_endings_are_told_apart() {
        assert_eq!(ending(&["1", "2"]), Ending::Won);
        assert_eq!(ending(&["2", "2"]), Ending::Lost);
        assert_eq!(ending(&["2"]), Ending::Unfinished);
        assert_eq!(ending(&["1", "7"]), Ending::Illegal { at: 1, reason: "a step is 1 or 2".into() });
        assert!(matches!(ending(&["jump"]), Ending::Illegal { at: 0, .. }));
        assert_eq!(ending(&["1", "2", "1"]), Ending::EndedEarly { at: 2, outcome: Outcome::Won });
        assert_eq!(ending(&["2", "2", "1"]), Ending::EndedEarly { at: 2, outcome: Outcome::Lost });
    }

    #[test]
    fn one_move_and_none_are_told_in_plain_words() {
        let told = |goal: u8, moves: &[&str]| {
            let line: Vec<String> = moves.iter().map(ToString::to_string).collect();
            replay(&Count, &goal, &line).unwrap().explain(&line).to_string()
        };
        assert_eq!(told(1, &["1"]), "wins in 1 move with a score of 0");
        assert_eq!(told(3, &["1"]), "does not win: the game goes on after its 1 move");
        assert_eq!(told(0, &["1"]), "cannot begin: the game is won at the start");
        let lost = Replay::new(Ending::EndedEarly { at: 0, outcome: Outcome::Lost }, 0, 0);
        assert_eq!(lost.explain(&[]).to_string(), "cannot begin: the game is lost at the start");
    }

    #[test]
    fn a_win_with_moves_left_over_earns_nothing() {
        assert_eq!(replay(&Count, &3, &["1", "2", "1"]).unwrap().stars(&StarRule::Par { par: 9 }), 0);
    }

    #[test]
    fn a_malformed_board_is_an_error() {
        assert_eq!(replay(&Count, &200, &["1"]), Err("too far".into()));
    }
}
