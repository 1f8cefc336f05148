//! `check` and `verify`.

use clap::Args;
use levelwright_plan::{Checked, Depth, Finding, Shard};
use serde_json::{Map, Value, json};

use super::since;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{GREEN, RED, counted, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    output: Output,
    /// Also hold the lock to the one at REF, and require a Gate-Change trailer on each commit since REF that touches packs or goldens
    #[arg(long, value_name = "REF")]
    since: Option<String>,
    /// Also search again each level that a plan's `[search]` keeps
    #[arg(long)]
    deep: bool,
    /// With --deep, search only share K of N
    #[arg(long, value_name = "K/N", requires = "deep")]
    shard: Option<Shard>,
}

#[derive(Args)]
pub(crate) struct Output {
    /// Print the findings as JSON
    #[arg(long)]
    pub(super) json: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = if options.deep { context.open(Access::Read)? } else { context.open_cached(Access::Read)? };
    let mut of_commits = Vec::new();
    if let Some(since) = &options.since {
        of_commits = since::check(&opened, since, &context.global.games)?;
    }
    let depth = if options.deep { options.shard.map_or(Depth::Deep, Depth::DeepShare) } else { Depth::Replay };
    let Checked { mut findings, not_searched, .. } = context.with_clock(|clock| opened.project.check(depth, clock));
    findings.extend(of_commits);
    findings.sort_by_key(|finding| finding.severity);
    let mut scope = Scope::new(format!("Checked {}", counted(opened.project.games().len(), "game")));
    if not_searched > 0 {
        let levels = counted(not_searched, "level");
        let searcher = if options.shard.is_some() { "the other shards search them" } else { "`check --deep` searches" };
        scope.notes.push(format!("Replayed {levels} with no search, so a better line would be missed; {searcher}."));
        scope.fields.insert("notSearched".to_owned(), not_searched.into());
    }
    options.output.conclude(&findings, |findings| opened.render(findings), scope)
}

pub(crate) fn verify(output: &Output, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Read)?;
    let (count, findings) = opened.project.verify();
    output.conclude(
        &findings,
        |findings| opened.render(findings),
        Scope::new(format!("Replayed {}", counted(count, "proof"))),
    )
}

/// What a command covered, to be told beside its findings.
pub(super) struct Scope {
    title: String,
    /// Lines of text to go above the title.
    pub(super) notes: Vec<String>,
    /// What says the same in JSON.
    pub(super) fields: Map<String, Value>,
}

impl Scope {
    pub(super) fn new(title: String) -> Self {
        Self { title, notes: Vec::new(), fields: Map::new() }
    }
}

impl Output {
    /// Prints the findings and the result, and fails if one is an error.
    pub(super) fn conclude(
        &self,
        findings: &[Finding],
        render: impl Fn(&[Finding]) -> String,
        scope: Scope,
    ) -> Result<(), Failure> {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let (result, style) = if errors == 0 { ("PASS", GREEN) } else { ("FAIL", RED) };
        if self.json {
            let mut fields = scope.fields;
            fields.extend([
                ("findings".to_owned(), json!(findings)),
                ("result".to_owned(), json!(result.to_lowercase())),
            ]);
            say(Value::Object(fields));
        } else {
            let counts = format!("{}, {}", counted(errors, "error"), counted(findings.len() - errors, "warning"));
            let (notes, title) = (scope.notes.iter().map(|note| format!("{note}\n")).collect::<String>(), scope.title);
            say(format_args!("{}{notes}{title}: {counts}\n{style}RESULT: {result}{style:#}", render(findings)));
        }
        if errors == 0 { Ok(()) } else { Err(Failure::silent(1)) }
    }
}
