//! The entry point, for our `main` and for a user's.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use levelwright_engine::{Engine, Game};
use levelwright_solver::{Prover, Typed};

use crate::args::Arguments;
use crate::commands::goldens;
use crate::context::Context;
use crate::failure::Failure;
use crate::global::Global;
use crate::{Snapshot, dispatch, terminal};

/// Games recurse, and searches run on these threads.
pub(crate) const STACK_BYTES: usize = 32 << 20;

/// The command line, with the built-in games and any of your own.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     levelwright::Cli::new().run()
/// }
/// ```
#[must_use = "nothing happens until `run` is called"]
pub struct Cli {
    engines: Vec<(String, Arc<dyn Engine>)>,
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}

impl Cli {
    /// The command line with the built-in games.
    pub fn new() -> Self {
        Self {
            engines: levelwright_games::registry()
                .into_iter()
                .map(|(name, engine)| (name.to_owned(), engine))
                .collect(),
        }
    }

    /// Registers a game, proved by generic search, under the name that a plan's `engine` gives.
    /// The last game registered is the one that `init` starts with.
    pub fn game(self, name: &str, game: impl Game) -> Self {
        self.register(name, Arc::new(Typed::new(game)))
    }

    /// Registers a game that has a prover of its own.
    ///
    /// ```
    /// use levelwright::{Budget, Cli, Game, Prover, Search};
    /// # use levelwright::Outcome;
    /// # struct Countdown;
    /// # impl Game for Countdown {
    /// #     type Board = u32;
    /// #     type State = u32;
    /// #     type Move = u32;
    /// #     type Tuning = ();
    /// #     fn start(&self, from: &u32) -> Result<u32, String> { Ok(*from) }
    /// #     fn moves(&self, _: &u32, left: &u32) -> Vec<u32> { (1..=3.min(*left)).collect() }
    /// #     fn apply(&self, _: &u32, left: &u32, take: &u32) -> Result<u32, String> {
    /// #         left.checked_sub(*take).filter(|_| (1..=3).contains(take)).ok_or("take 1 to 3".into())
    /// #     }
    /// #     fn outcome(&self, _: &u32, left: &u32) -> Outcome { if *left == 0 { Outcome::Won } else { Outcome::Playing } }
    /// #     fn describe(&self, _: &u32, left: &u32) -> String { left.to_string() }
    /// # }
    ///
    /// /// `Countdown` takes 1 to 3 from a number until it is 0, so the shortest line takes all that it can.
    /// struct Greedy;
    ///
    /// impl Prover<Countdown> for Greedy {
    ///     fn finish(&self, _: &Countdown, _board: &u32, left: &u32, _: Budget) -> Search<Vec<u32>> {
    ///         Search::Solved((0..*left).step_by(3).map(|taken| 3.min(left - taken)).collect())
    ///     }
    /// }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let levels = folder.path().join("levels.jsonl");
    /// std::fs::write(&levels, r#"{"board": 10, "par": 4}"#)?;
    /// let cli = Cli::new().game_with_prover("countdown", Countdown, Greedy);
    /// let status = cli.run_from(["countdown", "audit", levels.to_str().unwrap(), "--engine", "countdown"]);
    /// assert_eq!(status, std::process::ExitCode::SUCCESS);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn game_with_prover<G: Game>(self, name: &str, game: G, prover: impl Prover<G>) -> Self {
        self.register(name, Arc::new(Typed::with_prover(game, prover)))
    }

    fn register(mut self, name: &str, engine: Arc<dyn Engine>) -> Self {
        self.engines.retain(|(known, _)| known != name);
        self.engines.insert(0, (name.to_owned(), engine));
        self
    }

    /// Runs the command in the process's arguments.
    pub fn run(self) -> ExitCode {
        self.run_from(std::env::args_os())
    }

    /// Runs the command in `arguments`, of which the first is the program's name.
    pub fn run_from(self, arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
        let Arguments { global, command } = match Arguments::try_parse_from(arguments) {
            Ok(arguments) => arguments,
            Err(error) => {
                let _ = error.print();
                return ExitCode::from(error.exit_code() as u8);
            }
        };
        let threads = rayon::ThreadPoolBuilder::new().num_threads(global.jobs.map_or(0, usize::from));
        let outcome = match threads.stack_size(STACK_BYTES).build() {
            Ok(pool) => pool.install(|| {
                dispatch::run(command, &Context::new(global, self.engines, crate::level_files::read_for_a_plan))
            }),
            Err(error) => Err(Failure::job(format!("cannot start threads: {error}; lower --jobs"))),
        };
        let mut status = ExitCode::SUCCESS;
        for result in [terminal::flush(), outcome] {
            if let Err(failure) = result {
                status = failure.report();
            }
        }
        status
    }

    /// The goldens of the project at `root`. Each board is made again from its committed seed, so a change to a
    /// generator shows here with no search. An `Err` says what is wrong with the project.
    pub fn snapshots(self, root: impl AsRef<Path>) -> Result<Vec<Snapshot>, String> {
        let context = Context::new(
            Global { root: Some(root.as_ref().to_owned()), ..Global::default() },
            self.engines,
            crate::level_files::read_for_a_plan,
        );
        goldens::snapshots(&context).map_err(|failure| failure.to_string())
    }
}
