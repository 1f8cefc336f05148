//! Features that keep turning up in vain, and are never seen on a won line. Ranking alone would only put them a little
//! behind, where a dead end belongs far behind.

use super::feature::{Family, SLOTS, Slot};

/// A feature is suspect once it has been seen in vain in more lessons than this.
const BENEFIT_OF_DOUBT: u8 = 2;
const MOST_LESSONS_COUNTED: u8 = 10;
const PENALTY_FOR_EACH: f32 = 0.15;

#[derive(Clone, Copy, Default)]
struct Record {
    is_on_a_won_line: bool,
    lessons_in_vain: u8,
    /// The last of those lessons, which may wrap round.
    last_lesson: u16,
}

pub(super) struct DeadEnds {
    records: Vec<Record>,
    lesson: u16,
}

impl DeadEnds {
    pub(super) fn new() -> Self {
        Self { records: vec![Record::default(); SLOTS], lesson: 0 }
    }

    pub(super) fn start_lesson(&mut self) {
        self.lesson = self.lesson.wrapping_add(1);
    }

    pub(super) fn seen_on_the_line(&mut self, slot: Slot) {
        self.records[slot as usize].is_on_a_won_line = true;
    }

    pub(super) fn seen_in_vain(&mut self, slot: Slot) {
        let record = &mut self.records[slot as usize];
        if std::mem::replace(&mut record.last_lesson, self.lesson) != self.lesson {
            record.lessons_in_vain = MOST_LESSONS_COUNTED.min(record.lessons_in_vain + 1);
        }
    }

    /// What is added to the feature's weight. Only the families that hold for any board are trusted to have one.
    pub(super) fn penalty(&self, slot: Slot) -> f32 {
        let record = self.records[slot as usize];
        let is_general = [Family::Turned, Family::Pattern, Family::Span].iter().any(|family| family.has(slot));
        if record.is_on_a_won_line || !is_general {
            return 0.0;
        }
        PENALTY_FOR_EACH * f32::from(record.lessons_in_vain.saturating_sub(BENEFIT_OF_DOUBT))
    }
}
