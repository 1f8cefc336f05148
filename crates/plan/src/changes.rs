//! What a command does to a project's files.

/// Files to write and then files to remove.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// In order.
    pub writes: Vec<Write>,
    /// Paths from the project's root.
    pub removals: Vec<String>,
}

/// One file to write.
#[derive(Debug)]
#[non_exhaustive]
pub struct Write {
    /// Its path from the project's root.
    pub path: String,
    /// Its whole text.
    pub text: String,
    /// The file there now does not look generated, so a copy must be kept.
    pub keeps_a_copy: bool,
}

impl Write {
    /// A write that replaces only what was generated.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), keeps_a_copy: false }
    }
}

impl From<Vec<Write>> for Changes {
    fn from(writes: Vec<Write>) -> Self {
        Self { writes, removals: Vec::new() }
    }
}
