//! The files that a project should have, beside those that it has. `generate` writes the difference; `check` reports it.

use rayon::prelude::*;
use serde_json::Value;

use crate::build::build;
use crate::content::{PROOFS_FILE, is_generated_name};
use crate::formats::schemas;
use crate::goldens::{read_body, snapshot};
use crate::input::{MAX_GENERATED_BYTES, decode, refuse_newer};
use crate::stored::{Stored, stated_format};
use crate::{Built, Clock, Files, Finding, Game, Golden, Project, Rule, check};

/// Files to write and then files to remove.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// In order.
    pub writes: Vec<Write>,
    /// Paths from the project's root.
    pub removals: Vec<String>,
}

/// One file to write.
#[derive(Debug)]
#[non_exhaustive]
pub struct Write {
    /// Its path from the project's root.
    pub path: String,
    /// Its whole text.
    pub text: String,
    /// The file there now does not look generated, so a copy must be kept.
    pub keeps_a_copy: bool,
}

impl Write {
    /// A write that replaces only what was generated.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), keeps_a_copy: false }
    }
}

impl From<Vec<Write>> for Changes {
    fn from(writes: Vec<Write>) -> Self {
        Self { writes, removals: Vec::new() }
    }
}

/// What `generate` made.
#[non_exhaustive]
pub struct Generated {
    /// What to do to the files.
    pub changes: Changes,
    /// Each game's content, in the order of [`Project::games`].
    pub games: Vec<Built>,
    /// What `check` will still say of the new content.
    pub findings: Vec<Finding>,
}

/// One game made in memory, beside its files.
pub(crate) struct Made {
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
        (!found.as_ref().is_some_and(is_same)).then_some(Self { path, wanted, found })
    }

    fn into_write(self) -> Result<Write, Box<Finding>> {
        let text =
            self.found.as_deref().map(|bytes| decode(bytes).unwrap_or_else(|_| "?".to_owned())).unwrap_or_default();
        refuse_newer(stated_format(&text).as_ref(), Rule::PackJson).map_err(|flaw| flaw.in_file(&self.path))?;
        let opening = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(16).collect::<String>();
        let keeps_a_copy = !opening(&self.wanted).starts_with(&opening(&text));
        Ok(Write { path: self.path, text: self.wanted, keeps_a_copy })
    }
}

impl Project {
    pub(crate) fn make(&self, game: &Game, stored: &Stored, clock: Clock) -> Result<Made, Vec<Finding>> {
        let built = build(game, &stored.content, clock)?;
        let goldens = game.goldens(&built.content).map_err(|finding| vec![*finding])?;
        let (mut files, proofs) = rayon::join(|| built.content.shipped_files(game), || built.content.proofs_file(game));
        files.extend(proofs.map(|text| (PROOFS_FILE.to_owned(), text)));
        let paths = files.iter().map(|(name, _)| game.path(name)).collect();
        let differences =
            files.into_iter().filter_map(|(name, text)| Difference::of(&*self.files, game.path(&name), text));
        Ok(Made { differences: differences.collect(), built, goldens, paths })
    }

    pub(crate) fn schema_differences(&self) -> Vec<Difference> {
        schemas::all().filter_map(|(path, text)| Difference::of(&*self.files, path, text)).collect()
    }

    /// Makes every game in memory. After any failure there is nothing to write.
    pub fn generate(&self, clock: Clock) -> Result<Generated, Vec<Finding>> {
        let mut failures = self.mistakes();
        if !failures.is_empty() {
            return Err(failures);
        }
        let make = |game: &Game| self.make(game, &Stored::read(&*self.files, game), clock);
        let (made, mut differences): (Vec<_>, _) =
            rayon::join(|| self.games.par_iter().map(make).collect(), || self.schema_differences());
        let mut generated = Generated { changes: Changes::default(), games: Vec::new(), findings: Vec::new() };
        for (game, made) in self.games.iter().zip(made) {
            match made {
                Err(findings) => {
                    failures.extend(findings.into_iter().map(|it| Finding { game: Some(game.id().to_owned()), ..it }))
                }
                Ok(made) => {
                    self.propose_goldens(game, &made.goldens, &mut generated.changes);
                    let leftovers = self.leftovers(game, &made.paths).into_iter();
                    generated.changes.removals.extend(leftovers.filter(|path| self.was_generated(game, path)));
                    generated.findings.extend(game.sift(check::of_built(game, &made.built, clock)));
                    differences.extend(made.differences);
                    generated.games.push(made.built);
                }
            }
        }
        for difference in differences {
            difference
                .into_write()
                .map_or_else(|newer| failures.push(*newer), |write| generated.changes.writes.push(write));
        }
        if failures.is_empty() { Ok(generated) } else { Err(failures) }
    }

    fn propose_goldens(&self, game: &Game, goldens: &[Golden], changes: &mut Changes) {
        let files = &*self.files;
        for golden in goldens {
            let (path, wanted) = (golden.path(game), Some(&golden.text));
            let proposal = format!("{path}.new");
            let proposed = read_body(files, &proposal);
            if read_body(files, &path).as_ref() == wanted {
                changes.removals.extend(proposed.map(|_| proposal));
            } else if proposed.as_ref() != wanted {
                changes.writes.push(Write::new(proposal, snapshot(game, &golden.text)));
            }
        }
        changes.removals.extend(game.unpinned_snapshots(files).into_iter().filter(|path| path.ends_with(".new")));
    }

    /// Files in the game's folder that are named like generated ones, and are not among `paths`.
    pub(crate) fn leftovers(&self, game: &Game, paths: &[String]) -> Vec<String> {
        let names = self.files.list(&format!("packs/{}", game.id())).into_iter().filter(|name| is_generated_name(name));
        names.map(|name| game.path(&name)).filter(|path| !paths.contains(path)).collect()
    }

    /// Whether the file is, to the byte, in the form that `generate` gives a file of this name. Anything else is the user's.
    fn was_generated(&self, game: &Game, path: &str) -> bool {
        let text = self.files.read(path, MAX_GENERATED_BYTES).ok().flatten().and_then(|bytes| decode(&bytes).ok());
        let Some((text, file)) =
            text.and_then(|text| serde_json::from_str::<Value>(&text).ok().map(|file| (text, file)))
        else {
            return false;
        };
        let number = file["nameKey"].as_str().and_then(|key| key.rsplit('.').next());
        let name = match (number, file["year"].as_i64()) {
            (Some(number), _) => format!("pack-{number}.json"),
            (None, Some(year)) => format!("daily-{year}.json"),
            (None, None) => PROOFS_FILE.to_owned(),
        };
        file["format"] == 1
            && file["game"] == game.id()
            && game.path(&name) == path
            && crate::formats::one_to_a_line(&file, &["levels", "days", "proofs"]) == text
    }
}
