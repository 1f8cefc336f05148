//! Where a player's game went wrong.

use levelwright_engine::{Ending, EngineError, Outcome, Search};
use serde::Serialize;

use crate::stored::Stored;
use crate::{Entry, Place, PlannedGame, Project};

/// What a share code shows.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Triage {
    /// Where the level stands today; `None` if it was retired or replaced.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// What happened.
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    /// The position that the diagnosis speaks of.
    pub position: String,
    /// A way to win from that position, where one is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
}

/// What happened in a player's game. Moves count from 1.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[expect(missing_docs)]
pub enum Diagnosis {
    /// The game was won by move `at`.
    Won { at: usize },
    /// It can still be won.
    Winnable,
    /// It could be won before move `at`, and not from then on.
    Lost { at: usize, r#move: String },
    /// It was lost by move `at` or earlier; the search could not say when.
    LostBy { at: usize },
    /// Move `at` broke a rule.
    Illegal { at: usize, r#move: String, reason: String },
    /// The level cannot be won at all.
    Unsolvable,
    /// The search could not say whether it can still be won.
    Unknown,
}

impl Project {
    /// Diagnoses a game on the level `id`, be it current or of any release. `None` if there is no such level.
    pub fn triage(&self, game: &PlannedGame, id: &str, moves: &[String]) -> Option<Result<Triage, EngineError>> {
        let content = Stored::read(&*self.files, game).content;
        let current = content.all().find(|level| level.entry.id == id);
        let (entry, proof) = match current {
            Some(level) => (&level.entry, level.proof.as_ref()),
            None => game.lock.entries.get(id).map(|locked| (&locked.entry, Some(&locked.proof)))?,
        };
        Some(diagnose(game, entry, proof.map_or(&[], |proof| &proof.line), moves).and_then(
            |(diagnosis, played, line)| {
                let position = game.engine.describe(&entry.board, &moves[..played])?;
                Ok(Triage { place: current.map(|level| level.place), diagnosis, position, line })
            },
        ))
    }
}

/// The diagnosis, how many moves lead to the position that it speaks of, and a win from there.
fn diagnose(
    game: &PlannedGame,
    entry: &Entry,
    stored_line: &[String],
    moves: &[String],
) -> Result<(Diagnosis, usize, Option<Vec<String>>), EngineError> {
    let replay = game.engine.replay(&entry.board, moves)?;
    let played = (replay.moves as usize).min(moves.len());
    let mut is_lost = match replay.ending {
        Ending::Illegal { at, reason } => {
            let diagnosis =
                Diagnosis::Illegal { at: at + 1, r#move: moves.get(at).cloned().unwrap_or_default(), reason };
            return Ok((diagnosis, played, None));
        }
        Ending::Won | Ending::EndedEarly { outcome: Outcome::Won, .. } => {
            return Ok((Diagnosis::Won { at: played }, played, None));
        }
        Ending::Unfinished => false,
        _ => true,
    };
    // From the end, since a player may have erased an earlier mistake.
    for before in (0..played + usize::from(!is_lost)).rev() {
        match finish(game, entry, stored_line, &moves[..before])? {
            Search::Unsolvable => is_lost = true,
            Search::Solved(line) if is_lost => {
                return Ok((Diagnosis::Lost { at: before + 1, r#move: moves[before].clone() }, before, Some(line)));
            }
            Search::Solved(line) => return Ok((Diagnosis::Winnable, before, Some(line))),
            Search::OutOfBudget if is_lost => return Ok((Diagnosis::LostBy { at: before + 1 }, before + 1, None)),
            Search::OutOfBudget => return Ok((Diagnosis::Unknown, before, None)),
        }
    }
    Ok((Diagnosis::Unsolvable, 0, None))
}

/// A win after `moves`. Where search finds none in time, a player who has kept to the stored line can follow it on.
fn finish(
    game: &PlannedGame,
    entry: &Entry,
    stored_line: &[String],
    moves: &[String],
) -> Result<Search<Vec<String>>, EngineError> {
    let searched = game.engine.finish(&entry.board, moves, game.settings.limits)?;
    if searched == Search::OutOfBudget
        && let Some(rest) = stored_line.strip_prefix(moves)
        && game.engine.replay(&entry.board, stored_line)?.won()
    {
        return Ok(Search::Solved(rest.to_vec()));
    }
    Ok(searched)
}
