//! A golden, as a user's tests see it.

/// What one golden should hold, for a test to assert with insta.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The game, which is the snapshot's folder under `goldens/`.
    pub game: String,
    /// The snapshot's name.
    pub name: String,
    /// Its body.
    pub text: String,
}
