//! `check` and `verify`.

use clap::Args;
use levelwright_plan::Finding;
use serde_json::json;

use super::gate_change;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{GREEN, RED, counted, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    output: Output,
    /// Also require a Gate-Change trailer on each commit since REF that touches packs or goldens
    #[arg(long, value_name = "REF")]
    since: Option<String>,
}

#[derive(Args)]
pub(crate) struct Output {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Read)?;
    let mut of_commits = Vec::new();
    if let Some(since) = &options.since {
        of_commits = gate_change::since(&opened.folder.root, since, &context.global.games)?;
    }
    let mut findings = context.with_clock(|clock| opened.project.check(clock));
    findings.extend(of_commits);
    findings.sort_by_key(|finding| finding.severity);
    let scope = format!("Checked {}", counted(opened.project.games().len(), "game"));
    options.output.conclude(&findings, |findings| opened.render(findings), &scope)
}

pub(crate) fn verify(output: &Output, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Read)?;
    let (count, findings) = opened.project.verify();
    output.conclude(&findings, |findings| opened.render(findings), &format!("Replayed {}", counted(count, "proof")))
}

impl Output {
    /// Prints the findings and the result, and fails if one is an error.
    pub(super) fn conclude(
        &self,
        findings: &[Finding],
        render: impl Fn(&[Finding]) -> String,
        scope: &str,
    ) -> Result<(), Failure> {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let (result, style) = if errors == 0 { ("PASS", GREEN) } else { ("FAIL", RED) };
        if self.json {
            say(json!({"findings": findings, "result": result.to_lowercase()}));
        } else {
            let counts = format!("{}, {}", counted(errors, "error"), counted(findings.len() - errors, "warning"));
            say(format_args!("{}{scope}: {counts}\n{style}RESULT: {result}{style:#}", render(findings)));
        }
        if errors == 0 { Ok(()) } else { Err(Failure::silent(1)) }
    }
}
