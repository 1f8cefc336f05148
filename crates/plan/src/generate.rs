//! What `generate` writes and removes.

use rayon::prelude::*;
use serde_json::Value;

use crate::build::plain_mistakes;
use crate::content::PROOFS_FILE;
use crate::finding::of_game;
use crate::input::{MAX_GENERATED_BYTES, decode};
use crate::stored::Stored;
use crate::{Built, Changes, Clock, Finding, Keeping, PlannedGame, Project, check};

/// What brings a project's files up to date with its plans.
#[non_exhaustive]
pub struct Update {
    /// What to do to the files.
    pub changes: Changes,
    /// Each game's content, in the order of [`Project::games`].
    pub games: Vec<Built>,
    /// What `check` will still say of the new content.
    pub findings: Vec<Finding>,
}

impl Project {
    /// Makes every game in memory. After any failure there is nothing to write.
    pub fn generate(&self, keeping: Keeping, clock: Clock) -> Result<Update, Vec<Finding>> {
        self.refuse_early(clock)?;
        let mut refusals = Vec::new();
        let compare = |game: &PlannedGame| {
            let comparison = self.build_and_compare(game, &Stored::read(&*self.files, game), keeping, clock)?;
            let findings = check::unrepeatable(&*self.files, game, &comparison);
            if findings.is_empty() { Ok(comparison) } else { Err(findings) }
        };
        let (comparisons, mut differences): (Vec<_>, _) =
            rayon::join(|| self.games.par_iter().map(compare).collect(), || self.schema_differences());
        let mut update = Update { changes: Changes::default(), games: Vec::new(), findings: Vec::new() };
        for (game, comparison) in self.games.iter().zip(comparisons) {
            match comparison {
                Err(findings) => refusals.extend(of_game(game.id(), findings)),
                Ok(comparison) => {
                    self.propose_goldens(game, &comparison.goldens, &mut update.changes);
                    let leftovers = self.leftovers(game, &comparison.paths).into_iter();
                    update.changes.removals.extend(leftovers.filter(|path| self.was_generated(game, path)));
                    update.findings.extend(game.sift(check::of_built(game, &comparison.built, clock)));
                    differences.extend(comparison.differences);
                    update.games.push(comparison.built);
                }
            }
        }
        for difference in differences {
            match difference.into_write() {
                Ok(write) => update.changes.writes.push(write),
                Err(newer) => refusals.push(*newer),
            }
        }
        if refusals.is_empty() { Ok(update) } else { Err(refusals) }
    }

    /// Fails on what can be seen with no long search, so that no game's mistake waits for another game's levels.
    pub(crate) fn refuse_early(&self, clock: Clock) -> Result<(), Vec<Finding>> {
        let mut refusals = self.mistakes();
        // Each build starts with the same test, which is soon enough for one game.
        if refusals.is_empty() && self.games.len() > 1 {
            let test = |game: &PlannedGame| of_game(game.id(), plain_mistakes(game, &*self.files, clock));
            refusals = self.games.par_iter().flat_map(test).collect();
        }
        if refusals.is_empty() { Ok(()) } else { Err(refusals) }
    }

    /// Whether the file is, to the byte, in the form that `generate` gives a file of this name. Anything else is the user's.
    fn was_generated(&self, game: &PlannedGame, path: &str) -> bool {
        let Ok(Some(bytes)) = self.files.read(path, MAX_GENERATED_BYTES) else { return false };
        let Ok(text) = decode(&bytes) else { return false };
        let Ok(file) = serde_json::from_str::<Value>(&text) else { return false };
        let number = file["nameKey"].as_str().and_then(|key| key.rsplit('.').next());
        let name = match (number, file["year"].as_i64()) {
            (Some(number), _) => format!("pack-{number}.json"),
            (None, Some(year)) => format!("daily-{year}.json"),
            (None, None) => PROOFS_FILE.to_owned(),
        };
        file["format"] == 1
            && file["game"] == game.id()
            && game.paths.file(&name) == path
            && crate::formats::one_to_a_line(&file, &["levels", "days", "proofs", "searches"]) == text
    }
}
