//! The flags of every command.

use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Global {
    /// The project [default: the nearest folder upward that has contracts/levels.json]
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) root: Option<PathBuf>,
    /// Work on these games only; repeat it, or separate ids with commas
    #[arg(long = "game", global = true, value_name = "ID", value_delimiter = ',')]
    pub(crate) games: Vec<String>,
    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
    /// Use this date in place of the clock
    #[arg(long, global = true, value_name = "DATE")]
    pub(crate) today: Option<Date>,
    /// Neither read nor write the cache of finished searches
    #[arg(long, global = true)]
    pub(crate) no_cache: bool,
    /// The most that the cache may hold [default: 512 MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = levelwright_plan::memory_size)]
    pub(crate) max_cache: Option<u64>,
}
