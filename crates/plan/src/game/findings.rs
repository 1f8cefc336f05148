//! Where in a game's files a finding points, and which findings its plan excuses.

use super::{Curation, Origin, PlannedGame};
use crate::check::grouped;
use crate::content::{calendar_file, pack_file};
use crate::finding::{BareFinding, of_game};
use crate::{Finding, Level, Place, Rule};

impl PlannedGame {
    /// A failure of the game while it worked on `place`.
    pub(crate) fn failure_at(&self, place: Place, error: levelwright_engine::EngineError) -> Finding {
        self.in_plan(place, BareFinding::from(error).of(place)).at(place)
    }

    /// A finding at the table of the plan that `place` comes from.
    pub(crate) fn in_plan(&self, place: Place, finding: BareFinding) -> Finding {
        self.source.at(&self.schedule.table_at(place).pointer(), finding)
    }

    pub(crate) fn in_curation(&self, curation: &Curation, finding: BareFinding) -> Finding {
        self.at_key(curation, "", finding)
    }

    /// A finding at a key of the curation's table, which `key` names with its `/`.
    pub(crate) fn at_key(&self, curation: &Curation, key: &str, finding: BareFinding) -> Finding {
        match &curation.origin {
            Origin::Plan(index) => self.source.at(&format!("/curate/{index}{key}"), finding),
            Origin::File(listing) => listing.locate(finding),
        }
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

    /// Whether a finding of `rule` on the levels `ids` is switched off, waived, or accepted by `rerate`.
    pub(crate) fn excuses(&self, rule: Rule, ids: &[String]) -> bool {
        let is_of_stars =
            matches!(rule, Rule::WrongPar | Rule::ScoreChanged | Rule::StarsUnreachable | Rule::ProofFailed);
        self.exceptions.excuses(rule, ids) || (is_of_stars && ids.iter().any(|id| self.lock.keeps_wrong_stars(id)))
    }

    /// Names the game in each finding, drops those that are excused, and groups those that have one cause.
    pub(crate) fn sift(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain(|finding| !self.excuses(finding.rule, &finding.ids));
        of_game(self.id(), grouped(findings))
    }
}
