//! Takes the star rules that released entries deserve under today's rules.

use crate::build::build;
use crate::formats::lock::Rerated;
use crate::stored::Stored;
use crate::{Changes, Clock, Finding, Keeping, Place, PlannedGame, Project};

/// What `rerate` does.
#[derive(Default)]
#[non_exhaustive]
pub struct Rerating {
    /// The new lock, if anything is to be taken.
    pub changes: Changes,
    /// The entries that get today's star rule.
    pub taken: Vec<Place>,
    /// The dates that have begun, and so keep theirs.
    pub begun: Vec<Place>,
    /// The entries that today's rules give no star rule, such as unsolvable ones.
    pub left: Vec<Place>,
}

impl Project {
    /// Rates again each released entry that a rule change has made wrong, or whose table now gives other stars:
    /// those at `places`, or all if there are none.
    pub fn rerate(
        &self,
        game: &PlannedGame,
        places: &[Place],
        reason: &str,
        clock: Clock,
    ) -> Result<Rerating, Vec<Finding>> {
        let mut rerating = Rerating::default();
        let Some(last) = game.lock.last() else { return Ok(rerating) };
        let built = build(game, &Stored::read(&*self.files, game), Keeping::Committed, clock)?;
        let mut lock = self.lock.clone();
        let rerated = &mut lock.games.entry(game.id().to_owned()).or_default().rerated;
        for level in built.content.all().filter(|level| places.is_empty() || places.contains(&level.place)) {
            let id = &level.entry.id;
            let Some(condition) = built.conditions.get(id) else { continue };
            let is_excused =
                condition.findings.iter().all(|finding| game.excuses(finding.rule, std::slice::from_ref(id)));
            if is_excused && !condition.has_older_stars {
                continue;
            }
            let Some(fresh) = condition.fresh else {
                rerating.left.push(level.place);
                continue;
            };
            let (stars, list) = match level.place.has_begun(clock.begun) {
                true => (None, &mut rerating.begun),
                false => (Some(fresh), &mut rerating.taken),
            };
            list.push(level.place);
            rerated.insert(id.clone(), Rerated { release: last.name.clone(), stars, reason: reason.to_owned() });
        }
        if !rerating.taken.is_empty() || !rerating.begun.is_empty() {
            rerating.changes = lock.changes().map_err(|finding| vec![*finding])?;
        }
        Ok(rerating)
    }
}
