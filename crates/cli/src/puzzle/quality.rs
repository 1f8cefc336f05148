//! `puzzle quality`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use levelwright_formats::Import;
use levelwright_grid::digit_char;
use levelwright_grid::quality::{self, Audit, Control, Core, Findings, Heat, Limits, Minimality, Report, Role};
use serde::Serialize;

use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

#[derive(clap::Args)]
pub(crate) struct Quality {
    #[command(flatten)]
    source: Source,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// The most guesses in one check
    #[arg(long, value_name = "N", default_value_t = Limits::default().check_nodes)]
    max_nodes: u32,
    /// The most guesses in all the checks of a puzzle
    #[arg(long, value_name = "N", default_value_t = Limits::default().total_nodes)]
    total_nodes: u32,
    /// The most checks of a puzzle
    #[arg(long, value_name = "N", default_value_t = Limits::default().total_checks)]
    max_checks: u32,
    /// The most time for one check
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    check_seconds: Option<Duration>,
    /// The most time for a puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    total_seconds: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok()).ok_or("give a number of seconds, such as 2.5")
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    report: &'a Report,
    milliseconds: u32,
    warnings: &'a [String],
}

impl Quality {
    pub(crate) fn run(&self) -> Status {
        let style = if self.json { Style::JsonWithWarnings } else { Style::Text };
        stream::for_each(&self.source, Answers::Skipped, style, |import| self.analyse(import))
    }

    #[allow(clippy::disallowed_methods, reason = "time limits are the caller's to keep")]
    fn analyse(&self, Import { puzzle, warnings, .. }: &Import) -> Result<String, String> {
        let mut limits = Limits::default();
        (limits.check_nodes, limits.total_nodes, limits.total_checks) =
            (self.max_nodes, self.total_nodes, self.max_checks);
        let started = Instant::now();
        let check = Cell::new((0, started));
        let report = quality::analyse(puzzle, limits, &|progress| {
            if progress.checks != check.get().0 {
                check.set((progress.checks, Instant::now()));
            }
            match (self.total_seconds, self.check_seconds) {
                (Some(limit), _) if started.elapsed() >= limit => Control::Stop,
                (_, Some(limit)) if check.get().1.elapsed() >= limit => Control::Skip,
                _ => Control::Continue,
            }
        });
        if self.json {
            let milliseconds = started.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
            return serde_json::to_string(&Answer { report: &report, milliseconds, warnings })
                .map_err(|it| it.to_string());
        }
        let findings = match &report.findings {
            Findings::Unique(audit) => describe_audit(audit, puzzle.size),
            Findings::Unsolvable { core } => describe_core(core),
            Findings::Unknown { reason } => format!("unknown: {reason}; raise the limits"),
            Findings::Ambiguous { witness } => {
                let [a, b] =
                    witness.grids.each_ref().map(|grid| grid.iter().copied().map(digit_char).collect::<String>());
                format!("many solutions; these two differ in {}\n  {a}\n  {b}", list(&witness.differences))
            }
        };
        Ok(format!("{findings}\nchecks {}, guesses {}\n", report.checks, report.nodes))
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn describe_audit(audit: &Audit, size: u8) -> String {
    let critical = audit.items.iter().filter(|it| it.role == Role::Critical).count();
    let minimality = match &audit.minimality {
        Minimality::Proved => "proved minimal".to_owned(),
        Minimality::NotMinimal { redundant } => format!("not minimal: {redundant} can go, though perhaps not together"),
        Minimality::Unknown { reasons } => format!("minimality unknown: {}", list(reasons)),
    };
    let mut lines =
        vec![format!("one solution; {critical} of {} givens and clues are critical; {minimality}", audit.items.len())];
    lines.extend(audit.items.iter().filter_map(|it| match it.role {
        Role::Critical => None,
        Role::Redundant => Some(format!("  redundant: {}", it.item)),
        Role::Unknown(reason) => Some(format!("  unknown: {} ({reason})", it.item)),
    }));
    lines.push(
        "heat map (a digit counts the critical givens and clues on a cell; - only redundant, ? unknown):".to_owned(),
    );
    let mark = |heat: &Heat| match (heat.critical, heat.unknown, heat.redundant) {
        (1.., _, _) => digit_char(heat.critical.min(9) as u8),
        (_, 1.., _) => '?',
        (_, _, 1..) => '-',
        _ => '.',
    };
    lines.extend(
        audit.heat.chunks(size.into()).map(|row| row.iter().flat_map(|it| [' ', ' ', mark(it)]).collect::<String>()),
    );
    lines.join("\n")
}

fn describe_core(core: &Core) -> String {
    let mut lines = vec![match core.items.len() {
        0 => "no solution: the regions cannot be filled".to_owned(),
        _ if core.unknown.is_empty() => "no solution; these contradict each other, and each plays a part:".to_owned(),
        _ => format!("no solution; these contradict each other, though fewer may ({}):", list(&core.unknown)),
    }];
    lines.extend(core.items.iter().map(|item| format!("  {item}")));
    lines.extend(core.contradiction.iter().map(|it| format!("logic finds: {}", it.message)));
    lines.join("\n")
}
