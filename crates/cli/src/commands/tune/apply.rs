//! `tune --apply`: edits the plan, and writes it only with the content that it makes.

use std::sync::Arc;

use levelwright_plan::{Content, Files, Finding, Keeping, Project, Write};
use levelwright_tune::edit_plan;

use super::Study;
use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::Folder;
use crate::terminal::{counted, note};

const UNCHANGED: &str = "The changes could not be made, so nothing was written.";

pub(super) fn apply(opened: &Opened, study: &Study, context: &Context) -> Result<(), Failure> {
    let game = opened.only_game().id();
    let path = format!("packs/{game}/plan.toml");
    let text = edited_plan(&opened.folder, &path, study)
        .map_err(|cause| Failure::job(format!("cannot edit {path}: {cause}; make the changes by hand")))?;
    let edited = Arc::new(Edited { folder: opened.folder.clone(), path: path.clone(), text: text.clone() });
    let engines = context.cached_registry(&opened.folder.root);
    let project = Project::load(edited, &engines, &[game.to_owned()]).map_err(Failure::input)?;
    let refusal = |findings: &[Finding]| {
        // The findings' places are in the edited plan, which the user never sees.
        let findings = crate::terminal::findings(findings, |_| None);
        Failure::rendered(1, format!("{findings}{UNCHANGED}\n"))
    };
    let update = context.with_clock(|clock| project.generate(Keeping::Committed, clock));
    let mut update = update.map_err(|findings| refusal(&findings))?;
    update.findings.retain(Finding::is_error);
    if !update.findings.is_empty() {
        return Err(refusal(&update.findings));
    }
    if !is_as_advised(&update.games[0].content, study) {
        let cause = "the plan no longer makes the levels that were judged, so nothing was written";
        return Err(Failure::job(format!("{cause}; run `generate`, and then `tune` again")));
    }
    update.changes.writes.insert(0, Write::new(&path, text));
    opened.apply(&update.changes)?;

    let retuning = &study.review.retuning;
    let moved = retuning.order.iter().enumerate().filter(|(slot, level)| slot != *level).count();
    let (moved, rules) = (counted(moved, "level"), counted(retuning.stars.len(), "star rule"));
    let gates = counted(retuning.gates.len(), "gate");
    note(format_args!("\nWrote {path} and its packs: moved {moved}, and changed {rules} and {gates}."));
    let pending = opened.project.pending_goldens().len();
    if pending > 0 {
        note(format_args!("{} pending: see with `review`, take with `accept`.", counted(pending, "golden")));
    }
    if opened.only_game().last_release().is_some() {
        note("`diff` shows what players would see change.");
    }
    Ok(())
}

/// The new text, with the line ends and any UTF-8 byte order mark of the old.
fn edited_plan(folder: &Folder, path: &str, study: &Study) -> Result<String, String> {
    let old = folder.text(path).ok_or("it cannot be read")?;
    let mut text = edit_plan(&old, &study.outline, &study.review.retuning, &study.numbered)?;
    let bytes = folder.read(path, u32::MAX.into())?.unwrap_or_default();
    if bytes.contains(&b'\r') {
        text = text.replace('\n', "\r\n");
    }
    if bytes.starts_with("\u{feff}".as_bytes()) {
        text.insert(0, '\u{feff}');
    }
    Ok(text)
}

fn is_as_advised(content: &Content, Study { outline, review, .. }: &Study) -> bool {
    let advised = review.retuning.order.iter().map(|&level| &outline.levels[level].id);
    content.levels().map(|level| &level.entry.id).eq(advised)
}

/// A project's folder as it will be, once one file is replaced.
struct Edited {
    folder: Arc<Folder>,
    path: String,
    text: String,
}

impl Files for Edited {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
        if path == self.path { Ok(Some(self.text.clone().into_bytes())) } else { self.folder.read(path, limit) }
    }

    fn is_file(&self, path: &str) -> bool {
        self.folder.is_file(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.folder.list(folder)
    }

    fn cannot_list(&self, folder: &str) -> Option<String> {
        self.folder.cannot_list(folder)
    }
}
