//! Benchmarks on one thread, with any peer in the same run. Run them with `cargo xtask bench [NAME...]`.

mod classic;
mod commands;
mod generation;
mod hints;
mod timing;
mod typed;
mod variants;

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A benchmark's name, and what runs it on the corpus folder.
type Benchmark = (&'static str, fn(&Path) -> Result);

const BENCHMARKS: &[Benchmark] = &[
    ("classic", classic::run),
    ("classic-command", classic::run_command),
    ("variants", variants::run),
    ("towers", variants::run_towers),
    ("hints", hints::run),
    ("generation", generation::run),
    ("generation-command", generation::run_command),
    ("pipeline", commands::pipeline),
    ("kits", commands::kits),
    ("typed", typed::run),
    ("search", commands::search),
    ("guide", commands::guide),
    ("guide-long", commands::guide_long),
    ("grow", commands::grow),
    ("tuning", commands::tuning),
];

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let corpus = arguments.next().ok_or("usage: levelwright-bench CORPUS [NAME...]")?;
    let wanted: Vec<String> = arguments.collect();
    let names: Vec<&str> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no benchmark {unknown}; use {}", names.join(", ")).into());
    }
    for (name, run) in BENCHMARKS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("\n## {name}\n");
        run(Path::new(&corpus))?;
    }
    Ok(())
}

/// The `levelwright` program, as `cargo install` builds it.
fn program() -> Result<OsString> {
    Ok(std::env::var_os("LEVELWRIGHT").ok_or("run this through `cargo xtask bench`")?)
}

fn read(corpus: &Path, name: &str) -> Result<String> {
    let path = corpus.join(name);
    std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()).into())
}
