//! Pairs a puzzle with the answer that stands under it.

use super::Record;

#[derive(Default)]
pub(super) struct Answers {
    /// Whether each puzzle is handed over at once, and so without its answer.
    are_skipped: bool,
    /// The last puzzle, for as long as its answer may follow.
    last: Option<Record>,
}

impl Answers {
    pub(super) fn skipped() -> Self {
        Self { are_skipped: true, last: None }
    }

    pub(super) fn push(&mut self, record: Record, records: &mut Vec<Record>) {
        if let Some(last) = &mut self.last
            && let Some(answer) = answer_to(last, &record)
        {
            last.answer = Some(answer);
            return self.finish(records);
        }
        self.finish(records);
        if self.are_skipped {
            records.push(record.clone());
        }
        self.last = Some(record);
    }

    pub(super) fn finish(&mut self, records: &mut Vec<Record>) {
        if let Some(last) = self.last.take()
            && !self.are_skipped
        {
            records.push(last);
        }
    }
}

fn answer_to(puzzle: &Record, below: &Record) -> Option<Vec<u8>> {
    // Most records show a blank at a glance, and are not read twice.
    let last_line = below.text.trim_end().lines().next_back()?;
    let has_blanks = last_line.contains("..") || last_line.len() < 200 && last_line.contains("000");
    if has_blanks || crate::detect::Syntax::of(&below.text) != crate::detect::Syntax::Text {
        return None;
    }
    let below = crate::read_as_written(&below.text).ok()?;
    let empty = below.puzzle.givens.iter().filter(|&&digit| digit == 0).count();
    if empty > 2 * usize::from(below.puzzle.size) {
        return None;
    }
    crate::read_as_written(&puzzle.text).ok()?.answer_in(&below)
}
