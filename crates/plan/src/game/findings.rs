//! Where in a game's files a finding points, and which findings its plan excuses.

use super::{Curation, PlannedGame, Table};
use crate::content::{calendar_file, pack_file};
use crate::finding::{BareFinding, of_game};
use crate::{Finding, Level, Place};

impl PlannedGame {
    /// A failure of the game while it worked on `place`.
    pub(crate) fn failure_at(&self, place: Place, error: levelwright_engine::EngineError) -> Finding {
        self.in_plan(place, BareFinding::from(error).of(place)).at(place)
    }

    /// A finding at the table of the plan that `place` comes from.
    pub(crate) fn in_plan(&self, place: Place, finding: BareFinding) -> Finding {
        let table = match place {
            Place::Level(number) => Table::Pack(self.schedule.pack_index(number)),
            Place::Date(_) => Table::Daily,
        };
        self.source.at(&table.pointer(), finding)
    }

    pub(crate) fn in_curation(&self, curation: &Curation, finding: BareFinding) -> Finding {
        self.source.at(&curation.pointer(), finding)
    }

    /// The file that `level` was read from, or else the plan.
    pub(crate) fn file_of(&self, level: &Level) -> String {
        if level.line.is_none() {
            return self.source.path.clone();
        }
        self.paths.file(&match level.place {
            Place::Level(number) => pack_file(self.schedule.pack_index(number) + 1),
            Place::Date(date) => calendar_file(date.year()),
        })
    }

    /// A finding at the line that `level` was read from, or else at the table of the plan that makes it.
    pub(crate) fn on_level(&self, level: &Level, finding: BareFinding) -> Finding {
        if level.line.is_none() {
            return self.in_plan(level.place, finding);
        }
        finding.in_file(self.file_of(level)).on_line(level.line)
    }

    /// Names the game in each finding, and drops those that the plan switches off or waives.
    pub(crate) fn sift(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain(|finding| !self.exceptions.excuses(finding.rule, &finding.ids));
        of_game(self.id(), findings)
    }
}
