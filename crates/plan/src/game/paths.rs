//! Where a game's files are, from the project's root.

pub(crate) struct Paths {
    /// The folder of its plan, packs, calendars and proofs.
    pub(crate) folder: String,
    /// The folder of its goldens.
    pub(crate) goldens: String,
}

impl Paths {
    pub(crate) fn of(game: &str) -> Self {
        Self { folder: format!("packs/{game}"), goldens: format!("goldens/{game}") }
    }

    /// A file beside the plan.
    pub(crate) fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    pub(crate) fn golden(&self, name: &str) -> String {
        format!("{}/{name}.snap", self.goldens)
    }
}
