//! Plans as the commands use them, with files in memory and a small game.

mod curation;
mod estimates;
mod histories;
mod level_files;
mod lock;
mod merges;
mod releases;
mod shapes;
mod support;
mod win_rates;
