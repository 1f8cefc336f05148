//! Plans as the commands use them, with files in memory and a small game.

mod curation;
mod releases;
mod support;
