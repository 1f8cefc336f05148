//! Hands each command to its module.

use clap::CommandFactory;
use levelwright_adapter::protocol_schema;

use crate::args::{Arguments, Command};
use crate::commands::{
    audit, check, diff, export, generate, goldens, grow, init, merge_lock, release, show, triage, watch,
};
use crate::context::Context;
use crate::failure::Failure;
use crate::terminal::say;

pub(crate) fn run(command: Command, context: &Context) -> Result<(), Failure> {
    match command {
        Command::Init(options) => init::run(&options, context),
        Command::Generate(options) => generate::run(&options, context),
        Command::Check(options) => check::run(&options, context),
        Command::Verify(output) => check::verify(&output, context),
        Command::Review => goldens::review(context),
        Command::Accept => goldens::accept(context),
        Command::Show(options) => show::run(&options, context),
        Command::Watch => watch::run(context),
        Command::Play(options) => crate::play::run(&options, context),
        Command::Report(options) => crate::report::run(&options, context),
        Command::Tune(options) => crate::commands::tune::run(&options, context),
        Command::Release(options) => release::run(&options, context),
        Command::Unpin(options) => release::unpin(&options, context),
        Command::Withdraw(options) => release::withdraw(&options, context),
        Command::Rerate(options) => release::rerate(&options, context),
        Command::MergeLock(options) => merge_lock::run(&options, context),
        Command::Diff(options) => diff::run(&options, context),
        Command::Export(options) => export::run(&options, context),
        Command::Audit(options) => audit::run(&options, context),
        Command::Grow(options) => grow::run(&options, context),
        Command::TestRules(options) => crate::commands::test_rules::run(&options, context),
        Command::Triage(options) => triage::run(&options, context),
        Command::Puzzle(command) => command.run(),
        Command::Book(book) => book.run(context),
        Command::Protocol => {
            say(format_args!("{:#}", protocol_schema()));
            Ok(())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "levelwright", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}
