//! The files that a project should have, beside those that it has. `generate` writes the difference; `check` reports it.

use crate::build::build;
use crate::content::{PROOFS_FILE, is_generated_name};
use crate::formats::schemas;
use crate::input::{MAX_GENERATED_BYTES, decode, refuse_newer};
use crate::stored::{Stored, stated_format};
use crate::{Built, Clock, Files, Finding, Golden, Keeping, PlannedGame, Project, Rule, Write};

/// One game built in memory, beside its files.
pub(crate) struct Comparison {
    pub(crate) built: Built,
    pub(crate) goldens: Vec<Golden>,
    /// The files that are missing or differ.
    pub(crate) differences: Vec<Difference>,
    /// The paths of all that it makes.
    pub(crate) paths: Vec<String>,
}

pub(crate) struct Difference {
    pub(crate) path: String,
    pub(crate) wanted: String,
    pub(crate) found: Option<Vec<u8>>,
}

impl Difference {
    /// `None` when the file is as wanted, or differs only by the line ends of a Windows checkout.
    fn of(files: &dyn Files, path: String, wanted: String) -> Option<Self> {
        let found = files.read(&path, MAX_GENERATED_BYTES).unwrap_or_else(|_| Some(Vec::new()));
        let is_same = |found: &Vec<u8>| {
            found == wanted.as_bytes() || str::from_utf8(found).is_ok_and(|text| text.replace("\r\n", "\n") == wanted)
        };
        if found.as_ref().is_some_and(is_same) { None } else { Some(Self { path, wanted, found }) }
    }

    pub(crate) fn into_write(self) -> Result<Write, Box<Finding>> {
        let text =
            self.found.as_deref().map(|bytes| decode(bytes).unwrap_or_else(|_| "?".to_owned())).unwrap_or_default();
        refuse_newer(stated_format(&text).as_ref(), Rule::PackJson).map_err(|finding| finding.in_file(&self.path))?;
        let opening = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(16).collect::<String>();
        let keeps_a_copy = !opening(&self.wanted).starts_with(&opening(&text));
        Ok(Write { path: self.path, text: self.wanted, keeps_a_copy })
    }
}

impl Project {
    pub(crate) fn build_and_compare(
        &self,
        game: &PlannedGame,
        stored: &Stored,
        keeping: Keeping,
        clock: Clock,
    ) -> Result<Comparison, Vec<Finding>> {
        let built = build(game, stored, keeping, clock)?;
        let goldens = game.goldens(&built.content).map_err(|finding| vec![*finding])?;
        let (mut files, proofs) =
            rayon::join(|| built.content.shipped_files(game), || built.content.proofs_file(game, &built.records));
        files.extend(proofs.map(|text| (PROOFS_FILE.to_owned(), text)));
        let paths = files.iter().map(|(name, _)| game.paths.file(name)).collect();
        let differences =
            files.into_iter().filter_map(|(name, text)| Difference::of(&*self.files, game.paths.file(&name), text));
        Ok(Comparison { differences: differences.collect(), built, goldens, paths })
    }

    pub(crate) fn schema_differences(&self) -> Vec<Difference> {
        schemas::all().filter_map(|(path, text)| Difference::of(&*self.files, path, text)).collect()
    }

    /// Files in the game's folder that are named like generated ones, and are not among `paths`.
    pub(crate) fn leftovers(&self, game: &PlannedGame, paths: &[String]) -> Vec<String> {
        let names = self.files.list(&game.paths.folder).into_iter().filter(|name| is_generated_name(name));
        names.map(|name| game.paths.file(&name)).filter(|path| !paths.contains(path)).collect()
    }
}
