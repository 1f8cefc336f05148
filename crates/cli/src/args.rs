//! The commands and their flags.

use clap::{Parser, Subcommand};

use crate::commands::{audit, check, diff, export, generate, grow, init, merge_lock, release, show, triage, tune};
use crate::global::Global;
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

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a small working project
    Init(init::Options),
    /// Rebuild packs, calendars, proofs and schemas from the plans
    Generate(generate::Options),
    /// Regenerate in memory and apply every check rule; writes nothing
    Check(check::Options),
    /// Replay the stored proofs only: quick, with no search
    Verify(check::Output),
    /// Show pending changes to goldens
    Review,
    /// Take pending changes to goldens
    Accept,
    /// Show one board, and its stored line
    Show(show::Options),
    /// Regenerate a game whenever its plan or rules change, and show what changed
    Watch,
    /// Play a game in the browser, and log each attempt
    Play(crate::play::Options),
    /// Write one self-contained HTML page about every game
    Report(report::Options),
    /// Estimate how hard each level is from what players did, and advise changes
    Tune(tune::Options),
    /// Lock today's content as what players have
    Release(release::Options),
    /// Free a released level or a future date, so that it is made again
    Unpin(release::Unpin),
    /// Take back a release that never reached players
    Withdraw(release::Withdraw),
    /// After a change of rules, give released levels the stars that they now deserve
    Rerate(release::Rerate),
    /// Merge the locks of two branches, keeping the releases of both
    MergeLock(merge_lock::Options),
    /// Show what players of the last release would see change
    Diff(diff::Options),
    /// Write what a game ships: packs, calendars, names, the id map and a loader
    Export(export::Options),
    /// Check levels that were made elsewhere; needs no project
    Audit(Box<audit::Options>),
    /// Climb to hard, distinct levels, and write them to a file
    Grow(grow::Options),
    /// Hold a game's rules to each promise of the protocol, on sampled play, and report their speed
    TestRules(crate::commands::test_rules::Options),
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
        if arg.is_required_set() {
            words.push("(required)".to_owned());
        }
        words.join(" ")
    }

    fn outline(command: &clap::Command, line: &str, text: &mut String) {
        writeln!(text, "{line}").unwrap();
        for arg in command.get_arguments() {
            writeln!(text, "  {}", spelled(arg)).unwrap();
        }
        for inner in command.get_subcommands() {
            outline(inner, &format!("{line} {}", inner.get_name()), text);
        }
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
