//! What the two sides of a merge both changed, in different ways.

use std::fmt::Display;

use levelwright_engine::counted;

const MOST_LISTED: usize = 20;

/// One side of a merge, as git names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The branch being merged into.
    Ours,
    /// The other.
    Theirs,
}

/// The side that changed a value, or `None` if both did, differently.
pub(super) fn three_way<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base {
        Some(theirs)
    } else if theirs == base || theirs == ours {
        Some(ours)
    } else {
        None
    }
}

pub(super) struct Clashes {
    keep: Side,
    names: [String; 2],
    found: Vec<String>,
}

impl Clashes {
    pub(super) fn new(keep: Side) -> Self {
        Self { keep, names: ["ours".to_owned(), "theirs".to_owned()], found: Vec::new() }
    }

    pub(super) fn name_sides(&mut self, ours: &str, theirs: &str) {
        self.names = [format!("ours ({ours})"), format!("theirs ({theirs})")];
    }

    pub(super) fn note(&mut self, clash: String) {
        self.found.push(clash);
    }

    /// Notes a clash, and gives the value to keep. Each side is a value and its description.
    pub(super) fn settle<T>(&mut self, subject: impl Display, ours: (T, String), theirs: (T, String)) -> T {
        self.note(format!("{subject}: {} has {}, and {} has {}", self.names[0], ours.1, self.names[1], theirs.1));
        match self.keep {
            Side::Ours => ours.0,
            Side::Theirs => theirs.0,
        }
    }

    /// Merges one value, given as the base, ours and theirs.
    pub(super) fn merge<T: PartialEq + Copy>(
        &mut self,
        subject: impl Display,
        [base, ours, theirs]: [T; 3],
        describe: impl Fn(T) -> String,
    ) -> T {
        three_way(base, ours, theirs)
            .unwrap_or_else(|| self.settle(subject, (ours, describe(ours)), (theirs, describe(theirs))))
    }

    pub(super) fn report(mut self, game: &str) -> Option<String> {
        let count = self.found.len();
        if count == 0 {
            return None;
        }
        if count > MOST_LISTED {
            self.found.truncate(MOST_LISTED);
            self.found.push(format!("and {} more", count - MOST_LISTED));
        }
        Some(format!("{game}: the two sides clash in {}\n{}", counted(count, "place"), self.found.join("\n")))
    }
}

pub(super) fn or_nothing(value: Option<impl Display>) -> String {
    value.map_or("nothing".to_owned(), |value| value.to_string())
}
