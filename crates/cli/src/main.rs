//! The `levelwright` command, with the built-in games.

fn main() -> std::process::ExitCode {
    levelwright::Cli::new().run()
}
