//! `cargo xtask`: the repository's chores, and for any other command the `levelwright` command line.

mod bench;
mod compat;
mod conda;
mod corpus;
mod kits;
mod packages;
mod print;
mod shell;
mod systems;
mod test;
mod toolchain;
mod web;
mod web_test;
mod web_toolchain;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Chores of this repository.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", disable_help_subcommand = true)]
enum Chore {
    /// Format, lint, test and check everything, installing the tools that it needs
    Test,
    /// Build, lint and test the kits and loaders of other languages, installing the SDKs that it needs
    Kits,
    /// Compare the Rust API with the first release, installing cargo-semver-checks if it is missing
    Compat,
    /// Build the wheel and the npm package, install them in a test, and lint the workflows
    Packages,
    /// Type-check the program and its tests for Windows and macOS
    Systems,
    /// Compare with outside data whose answers are known
    Corpus {
        /// The corpus folder [default: ../shared/corpus]
        dir: Option<PathBuf>,
    },
    /// Measure speed, beside peers where there are any
    Bench {
        /// The benchmarks to run [default: all]
        names: Vec<String>,
        /// The corpus folder [default: ../shared/corpus]
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
    },
    /// Build the browser player and serve it on localhost
    Serve {
        /// The port to listen on
        #[arg(long, default_value_t = 4173)]
        port: u16,
    },
    /// Write the browser player as a static site, with a zip of it
    Web {
        /// The folder to write [default: target/site]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if print::is_wanted(std::env::args_os().skip(1)) {
        return print::run();
    }
    if Chore::command().find_subcommand(&first).is_none() {
        let status = levelwright::Cli::new().run();
        if ["", "help", "--help", "-h"].iter().any(|help| first == *help) {
            let chores = Chore::command().help_template("Chores of this repository:\n{subcommands}").render_help();
            // A closed pipe is no fault.
            let _ = write!(std::io::stdout(), "\n{chores}");
        }
        return status;
    }
    let outcome = match Chore::parse() {
        Chore::Test => test::run(),
        Chore::Kits => kits::run(),
        Chore::Compat => compat::run(),
        Chore::Packages => packages::run(),
        Chore::Systems => systems::type_check(),
        Chore::Corpus { dir } => corpus::run(&dir.unwrap_or_else(corpus::usual_folder)),
        Chore::Serve { port } => web::serve(port),
        Chore::Web { out } => web::write(&out.unwrap_or_else(web::usual_folder)),
        Chore::Bench { names, corpus } => {
            bench::run(&shell::root(), &corpus.unwrap_or_else(corpus::usual_folder), &names)
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
