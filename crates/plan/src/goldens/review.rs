//! Changes to goldens: proposed by `generate`, and taken by `accept`.

use super::snapshot::{read_body, snapshot};
use crate::{Changes, Golden, PlannedGame, Project, Write};

/// A change to a golden that waits for a person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pending {
    /// The accepted snapshot's path.
    pub path: String,
    /// Its body, unless the golden is new.
    pub accepted: Option<String>,
    /// The body to come, unless the golden is no longer wanted.
    pub proposed: Option<String>,
}

impl Project {
    pub(crate) fn propose_goldens(&self, game: &PlannedGame, goldens: &[Golden], changes: &mut Changes) {
        let files = &*self.files;
        for golden in goldens {
            let (path, wanted) = (game.paths.golden(&golden.name), Some(&golden.text));
            let proposal = format!("{path}.new");
            let proposed = read_body(files, &proposal);
            if read_body(files, &path).as_ref() == wanted {
                if proposed.is_some() {
                    changes.removals.push(proposal);
                }
            } else if proposed.as_ref() != wanted {
                changes.writes.push(Write::new(proposal, snapshot(game, &golden.text)));
            }
        }
        changes.removals.extend(game.unpinned_snapshots(files).into_iter().filter(|path| path.ends_with(".new")));
    }

    /// The golden changes that wait for review.
    pub fn pending_goldens(&self) -> Vec<Pending> {
        self.games.iter().flat_map(|game| self.pending_of(game)).collect()
    }

    /// What accepting every pending golden does.
    pub fn accept_goldens(&self) -> Changes {
        let mut changes = Changes::default();
        for game in &self.games {
            for Pending { path, proposed, .. } in self.pending_of(game) {
                match proposed {
                    Some(body) => {
                        changes.removals.push(format!("{path}.new"));
                        changes.writes.push(Write::new(path, snapshot(game, &body)));
                    }
                    None => changes.removals.push(path),
                }
            }
        }
        changes
    }

    fn pending_of(&self, game: &PlannedGame) -> Vec<Pending> {
        let files = &*self.files;
        let mut pending = Vec::new();
        for pin in game.all_pins() {
            let path = game.paths.golden(&pin.name());
            if let Some(proposed) = read_body(files, &format!("{path}.new")) {
                pending.push(Pending { accepted: read_body(files, &path), proposed: Some(proposed), path });
            }
        }
        for path in game.unpinned_snapshots(files).into_iter().filter(|path| path.ends_with(".snap")) {
            pending.push(Pending { accepted: read_body(files, &path), proposed: None, path });
        }
        pending
    }
}
