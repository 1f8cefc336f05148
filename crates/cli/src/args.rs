//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use jiff::civil::Date;

use crate::commands::{audit, check, diff, export, init, release, show, triage};
use crate::puzzle::PuzzleCommand;
use crate::report;

/// Generates, proves and checks level packs and daily calendars for puzzle games.
///
/// Exit status: 0 fine; 1 findings, or a job that could not be done; 2 bad usage or unreadable input.
#[derive(Parser)]
#[command(name = "levelwright", version)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) global: Global,
    #[command(subcommand)]
    pub(crate) command: Command,
}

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
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a small working project
    Init(init::Options),
    /// Rebuild packs, calendars, proofs and schemas from the plans
    Generate,
    /// Regenerate in memory and apply every check rule; writes nothing
    Check(check::Options),
    /// Replay the stored proofs only: quick, with no search
    Verify(check::Output),
    /// Show pending changes to goldens
    Review,
    /// Take pending changes to goldens
    Accept,
    /// Show one board, and its witness line
    Show(show::Options),
    /// Regenerate a game whenever its plan or rules change, and show what changed
    Watch,
    /// Write one self-contained HTML page about every game
    Report(report::Options),
    /// Lock today's content as what players have
    Release(release::Options),
    /// Free a released level or a future date, so that it is made again
    Unpin(release::Unpin),
    /// Show what players of the last release would see change
    Diff(diff::Options),
    /// Write what a game ships: packs, calendars, names, the id map and a loader
    Export(export::Options),
    /// Check levels that were made elsewhere; needs no project
    Audit(audit::Options),
    /// Find where a player's game went wrong, from a share code
    Triage(triage::Options),
    /// Work on grid puzzles, such as Sudoku and Skyscrapers; needs no project
    #[command(subcommand)]
    Puzzle(PuzzleCommand),
    /// Print a game's packs, or a file of grid puzzles, as a PDF with answers
    Book(crate::print::Book),
    /// Print the JSON Schema of the protocol for games in other languages
    Protocol,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use clap::{Arg, CommandFactory};

    use super::*;

    fn spelled(arg: &Arg) -> String {
        let longs = arg.get_long_and_visible_aliases().into_iter().flatten().map(|long| format!("--{long}"));
        let mut words: Vec<String> = longs.chain(arg.get_short().map(|short| format!("-{short}"))).collect();
        if arg.get_action().takes_values() {
            let choices: Vec<_> = arg.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
            let name = arg.get_value_names().map_or(String::new(), |names| names.join(" "));
            words.push(format!("<{}>", if choices.is_empty() { name } else { choices.join("|") }));
            words.extend(arg.get_default_values().iter().map(|default| format!("= {}", default.display())));
        }
        words.extend(arg.is_required_set().then(|| "(required)".to_owned()));
        words.join(" ")
    }

    fn outline(command: &clap::Command, line: &str, text: &mut String) {
        writeln!(text, "{line}").unwrap();
        command.get_arguments().for_each(|arg| writeln!(text, "  {}", spelled(arg)).unwrap());
        command.get_subcommands().for_each(|inner| outline(inner, &format!("{line} {}", inner.get_name()), text));
    }

    /// Scripts depend on these, so lines are only ever added.
    #[test]
    fn commands_and_flags() {
        Arguments::command().debug_assert();
        let mut text = String::new();
        outline(&Arguments::command(), "levelwright", &mut text);
        insta::assert_snapshot!(text);
    }
}
