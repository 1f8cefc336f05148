//! The whole Levelwright command line, for a game of our own.

mod blocks;

fn main() -> std::process::ExitCode {
    levelwright::Cli::new().game("blocks", blocks::Blocks).run()
}
