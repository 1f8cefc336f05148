//! `audit`.

mod live;
pub(crate) mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use levelwright_adapter::{Adapter, Caps, Identity};
use levelwright_engine::{Engine, Limits, StarKind};
use levelwright_plan::{Audit, AuditObserver, Baseline, Finding, LevelFile, decode, memory_size};
use serde_json::json;

use self::live::Live;
use super::check::{Output, Scope};
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::{read_file, read_up_to};
use crate::level_files::LevelFlags;
use crate::report::{AuditPage, refuse_another_file};
use crate::terminal::{self, counted, note, what_learning_gained};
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
    /// Also prove that each level has one won position only
    #[arg(long)]
    unique: bool,
    /// Also prove that par changes without any one piece; the game needs `simpler`
    #[arg(long)]
    minimal: bool,
    /// Fail on anything unknown
    #[arg(long)]
    strict: bool,
    /// Write a page with each board, its line and the curve
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Leave out the findings that this file lists, so that only new ones fail
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's findings to this file as the baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Positions that one level's search may expand to find a win, learning included
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_nodes)]
    max_nodes: u32,
    /// More, to shorten the line or raise the score, and prove it best; 0 takes the first win [default: --max-nodes]
    #[arg(long, value_name = "N")]
    prove_nodes: Option<u32>,
    /// Positions that one search may hold [default: no limit, or 1000000 for a game with a prover of its own]
    #[arg(long, value_name = "N")]
    max_states: Option<u32>,
    /// What one search may hold
    #[arg(long, value_name = "SIZE", default_value = "512 MiB", value_parser = memory_size)]
    max_memory: u64,
    /// What to look for: the fewest moves, or the highest score [default: the game's usual rule]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    star_rule: Option<StarRuleFlag>,
    /// A file of easier levels to practise on first; it may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "no_learn")]
    learn_from: Vec<PathBuf>,
    /// Learn no guide from the levels that are won
    #[arg(long)]
    no_learn: bool,
    /// Seconds that the command may take over one reply [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=3600))]
    timeout: Option<u32>,
    /// Copies of the command that may run at once [default: one for each job]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    max_copies: Option<u32>,
    /// The longest line that the command can read [default: no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_request_bytes: Option<u32>,
    #[command(flatten)]
    reading: LevelFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum StarRuleFlag {
    Par,
    Score,
    Time,
}

impl Options {
    fn read_levels(&self, file: &Path, engine: &dyn Engine) -> Result<LevelFile, Failure> {
        self.reading
            .read(&file.display().to_string(), &read_text(file)?, engine)
            .map_err(|finding| unreadable(*finding))
    }

    fn limits(&self) -> Limits {
        let Self { max_nodes, max_states, max_memory, .. } = *self;
        Limits { max_nodes, prove_nodes: self.prove_nodes.unwrap_or(max_nodes), max_states, max_memory }
    }

    fn star_kind(&self, engine: &dyn Engine) -> Result<Option<StarKind>, Failure> {
        let kind = match self.star_rule {
            None => return Ok(None),
            Some(StarRuleFlag::Par) => StarKind::Par,
            Some(StarRuleFlag::Score) => StarKind::Score,
            Some(StarRuleFlag::Time) => StarKind::Time,
        };
        if !engine.about().star_kinds.contains(&kind) {
            return Err(Failure::input(format!("this game has no {kind} rule; leave --star-rule out")));
        }
        Ok(Some(kind))
    }
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    if let Some(target) = &options.report {
        refuse_another_file(target)?;
    }
    let engine = match &options.engine {
        Some(name) => context.engine(name).ok_or_else(|| context.no_such_engine(name, &[]))?.1.clone(),
        None => Arc::new(
            Adapter::new(".".into(), options.command.clone(), options.timeout, Identity::AskTheGame)
                .capped(Caps { copies: options.max_copies, request_bytes: options.max_request_bytes })
                .waiting_out_every_hang(),
        ),
    };
    let path = options.file.display().to_string();
    let LevelFile { levels, unused, .. } = options.read_levels(&options.file, &*engine)?;
    let mut practice = Vec::new();
    for file in &options.learn_from {
        practice.push((file.display().to_string(), options.read_levels(file, &*engine)?.levels));
    }
    let read_baseline = |path: &PathBuf| {
        Baseline::parse(&path.display().to_string(), &read_text(path)?).map_err(|finding| unreadable(*finding))
    };
    let mut baseline = options.baseline.as_ref().map(read_baseline).transpose()?;
    let audit = Audit {
        path: &path,
        levels: &levels,
        engine: &*engine,
        limits: options.limits(),
        star_kind: options.star_kind(&*engine)?,
        learns: !options.no_learn,
        checks_unique: options.unique,
        checks_minimal: options.minimal,
        is_strict: options.strict,
        practice: &practice,
    };
    let live = Live::new(&levels, !options.output.json);
    let outcome = audit.run(AuditObserver {
        on_round: &|progress| live.show_round(progress),
        on_first_win: &|index, line| live.show_first_win(index, line),
        on_level: &|row| live.show_level(row),
    });
    let render = |findings: &[Finding]| format!("\n{}", terminal::findings(findings, |_| None));
    let mut audited = match outcome {
        Ok(audited) => audited,
        Err(failure) => {
            let title = "The audit stopped at a failure of the game, so no level is vouched for";
            return options.output.conclude(&[*failure], render, Scope::new(title.to_owned()));
        }
    };
    if let Some(target) = &options.write_baseline {
        if read_text(target).is_ok_and(|text| !text.trim().is_empty()) && read_baseline(target).is_err() {
            return Err(Failure::input(format!(
                "{} is not a baseline, so it is left alone; name another file",
                target.display()
            )));
        }
        write_file(target, baseline.insert(Baseline::of(&audited.findings)).to_text().as_bytes())?;
    }
    if let Some((known, mended)) = baseline.map(|baseline| baseline.remove_known(&mut audited.findings)) {
        note(format_args!("The baseline covers {}; {mended} in it no longer occur.", counted(known, "finding")));
    }
    let page = AuditPage { path: &path, engine: &*engine, levels: &levels, unused: &unused, audited: &audited };
    // The results are printed even if the page cannot be made.
    let written = options
        .report
        .as_ref()
        .map_or(Ok(()), |target| page.write(target).inspect(|()| note(format_args!("Wrote {}", target.display()))));
    let mut scope = Scope::new(format!("Audited {}", counted(levels.len(), "level")));
    scope.notes.extend(audited.learned.and_then(what_learning_gained));
    scope.notes.extend(summary::closing(&audited.coverage, &audited.gaps, &unused));
    if options.output.json {
        scope.fields.extend([
            ("levels".to_owned(), json!(audited.rows)),
            ("checked".to_owned(), json!(audited.coverage)),
            ("notChecked".to_owned(), json!(audited.gaps)),
            ("unused".to_owned(), json!(unused)),
        ]);
    }
    written.and(options.output.conclude(&audited.findings, render, scope))
}

pub(crate) fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes =
        if path == Path::new("-") { read_up_to(std::io::stdin(), MAX_BYTES) } else { read_file(path, MAX_BYTES) };
    let fix = "check its path, size and permissions";
    let bytes = bytes.map_err(|cause| Failure::input(format!("cannot read {}: {cause}; {fix}", path.display())))?;
    decode(&bytes).map_err(|line| {
        Failure::input(format!("{}:{line}: the file is not UTF-8 text; save it as UTF-8", path.display()))
    })
}

pub(crate) fn unreadable(finding: Finding) -> Failure {
    Failure::rendered(2, terminal::findings(&[finding], |_| None))
}
