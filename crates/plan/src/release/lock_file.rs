//! Reads the lock, and writes only a lock that can be read again.

use crate::formats::lock::{LOCK, Lock};
use crate::input::{MAX_GENERATED_BYTES, conflict};
use crate::stored::GeneratedFile;
use crate::{Changes, Finding, Rule, Write};

const RESTORE: &str = "restore the lock from version control. To change a released level, `unpin` it; to take a \
                       release back, `withdraw` it; to join two branches' locks, run `merge-lock`";

impl Lock {
    /// A lock whose seals hold. It may be one side of a conflict, and so not whole.
    pub(super) fn parse(text: String) -> Result<Self, Box<Finding>> {
        let fix = "run `levelwright merge-lock`, which keeps the releases of both sides; taking one side loses some";
        if let Some(finding) = conflict(&text, LOCK, Rule::LevelsConfig, fix) {
            return Err(finding.into());
        }
        let file = GeneratedFile::new(LOCK, text, Rule::LevelsConfig)?;
        let lock: Self = file.parse().map_err(|finding| Finding { fix: RESTORE.to_owned(), ..*finding })?;
        for (game, part) in &lock.games {
            let edited = |cause| Finding::new(Rule::ReleasedChanged, LOCK, format!("{game}: {cause}"), RESTORE);
            part.check_seals().map_err(edited)?;
        }
        Ok(lock)
    }

    pub(crate) fn read(text: String) -> Result<Self, Box<Finding>> {
        let lock = Self::parse(text)?;
        for (game, part) in &lock.games {
            let damaged = |cause| Finding::new(Rule::LevelsConfig, LOCK, format!("{game}: {cause}"), RESTORE);
            part.check_whole().map_err(damaged)?;
        }
        Ok(lock)
    }

    /// A finding for each game with releases from two branches that were put together by hand.
    pub(crate) fn unmerged(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (game, part) in &self.games {
            if let [first, second, ..] = part.heads()[..] {
                let (first, second) = (&first.name, &second.name);
                let message = format!("{game}: releases {first} and {second} are of two branches, and are not merged");
                findings.push(Finding::new(Rule::ReleasedChanged, LOCK, message, "run `levelwright merge-lock`"));
            }
        }
        findings
    }

    pub(super) fn readable_text(&self) -> Result<String, Box<Finding>> {
        let refusal = |cause: String, fix: &str| {
            Finding::new(Rule::LevelsConfig, LOCK, format!("the new lock could not be read back: {cause}"), fix)
        };
        let text = self.to_text();
        if text.len() as u64 > MAX_GENERATED_BYTES {
            let cause = format!("it has {} MiB, over the limit of {} MiB", text.len() >> 20, MAX_GENERATED_BYTES >> 20);
            return Err(refusal(cause, "make boards smaller, or give each large game a project of its own").into());
        }
        match Self::read(text.clone()) {
            Ok(_) => Ok(text),
            Err(finding) => Err(refusal(finding.message, "if a board is nested very deeply, flatten it").into()),
        }
    }

    pub(super) fn changes(&self) -> Result<Changes, Box<Finding>> {
        Ok(vec![Write::new(LOCK, self.readable_text()?)].into())
    }
}
