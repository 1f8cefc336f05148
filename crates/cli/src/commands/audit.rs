//! `audit`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use clap::Args;
use levelwright_engine::Budget;
use levelwright_plan::{Audit, Baseline, Finding, decode};

use super::check::Output;
use crate::adapter::Adapter;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::{read_file, read_up_to};
use crate::level_files::LevelFlags;
use crate::terminal::{self, Bars, counted, note};
use crate::transaction::write_file;

const MAX_BYTES: u64 = 32 << 20;

#[derive(Args)]
pub(crate) struct Options {
    /// Levels in JSON, JSON Lines, CSV, TSV or text such as .xsb; - for standard input. For grid engines, also any file
    /// that `puzzle solve` reads
    file: PathBuf,
    /// The registered engine to judge by
    #[arg(long, value_name = "ID", required_unless_present = "command", conflicts_with = "command")]
    engine: Option<String>,
    /// Or, after --, the command of a game in any language
    #[arg(last = true)]
    command: Vec<String>,
    #[command(flatten)]
    output: Output,
    /// Leave out the findings that this file lists, so that only new ones fail
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's findings to this file as the baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Positions that one search may expand
    #[arg(long, value_name = "N", default_value_t = Budget::default().nodes)]
    max_nodes: u32,
    /// Positions that one search may hold
    #[arg(long, value_name = "N", default_value_t = Budget::default().states)]
    max_states: u32,
    /// Seconds that the command may take over one reply [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=3600))]
    timeout: Option<u32>,
    #[command(flatten)]
    reading: LevelFlags,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let engine = match &options.engine {
        Some(name) => context.engine(name).ok_or_else(|| context.no_such_engine(name, &[]))?.1.clone(),
        None => Arc::new(Adapter::new(".".into(), options.command.clone(), options.timeout)),
    };
    let path = options.file.display().to_string();
    let text = read_text(&options.file)?;
    let file = options.reading.read(&path, &text, &*engine).map_err(|finding| unreadable(*finding))?;
    if !file.unused.is_empty() {
        note(terminal::printable(&format!("These keys or columns were not used: {}.", file.unused.join(", "))));
    }
    let levels = file.levels;
    let read_baseline = |path: &PathBuf| {
        Baseline::parse(&path.display().to_string(), &read_text(path)?).map_err(|finding| unreadable(*finding))
    };
    let mut baseline = options.baseline.as_ref().map(read_baseline).transpose()?;
    let audit = Audit {
        path: &path,
        levels: &levels,
        engine: &*engine,
        budget: Budget::new(options.max_nodes, options.max_states),
    };
    let (bars, done) = (Bars::default(), AtomicU32::new(0));
    let outcome = audit.run(&|| bars.set("audit", done.fetch_add(1, Ordering::Relaxed), levels.len() as u32));
    drop(bars);
    let render = |findings: &[Finding]| terminal::findings(findings, |_| None);
    let mut findings = match outcome {
        Ok(findings) => findings,
        Err(failure) => return options.output.conclude(&[*failure], render, "The audit stopped"),
    };
    if let Some(target) = &options.write_baseline {
        if read_text(target).is_ok_and(|text| !text.trim().is_empty()) && read_baseline(target).is_err() {
            return Err(Failure::input(format!(
                "{} is not a baseline, so it is left alone; name another file",
                target.display()
            )));
        }
        write_file(target, baseline.insert(Baseline::of(&findings)).to_text().as_bytes())?;
    }
    if let Some((known, mended)) = baseline.map(|baseline| baseline.remove_known(&mut findings)) {
        note(format_args!("The baseline covers {}; {mended} in it no longer occur.", counted(known, "finding")));
    }
    options.output.conclude(&findings, render, &format!("Audited {}", counted(levels.len(), "level")))
}

fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes =
        if path == Path::new("-") { read_up_to(std::io::stdin(), MAX_BYTES) } else { read_file(path, MAX_BYTES) };
    let fix = "check its path, size and permissions";
    let bytes = bytes.map_err(|cause| Failure::input(format!("cannot read {}: {cause}; {fix}", path.display())))?;
    decode(&bytes).map_err(|line| {
        Failure::input(format!("{}:{line}: the file is not UTF-8 text; save it as UTF-8", path.display()))
    })
}

fn unreadable(finding: Finding) -> Failure {
    Failure::rendered(2, terminal::findings(&[finding], |_| None))
}
