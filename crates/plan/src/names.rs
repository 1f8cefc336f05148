//! The catalogs that name a game's packs.

use std::collections::BTreeMap;

use crate::finding::BareFinding;
use crate::input::{Document, refuse_newer};
use crate::{Files, Finding, PlannedGame, Project, Rule};

impl Project {
    /// A game's pack names by locale, in the order of its packs. Names that are missing are empty.
    pub fn pack_names(&self, game: &PlannedGame) -> BTreeMap<String, Vec<String>> {
        let readable = catalogs(&*self.files, game).into_iter().filter_map(|(locale, it)| Some((locale, it.ok()?)));
        let keys: Vec<String> = (1..=game.schedule.packs.len()).map(|number| game.name_key(number)).collect();
        (readable.map(|(locale, it)| {
            (locale, keys.iter().map(|key| it.pack_name(key).unwrap_or_default().to_owned()).collect())
        }))
        .collect()
    }
}

/// Each locale of a game and its catalog.
fn catalogs(files: &dyn Files, game: &PlannedGame) -> Vec<(String, Result<Document, Box<Finding>>)> {
    let folder = game.paths.file("names");
    let open = |name: String| {
        let (locale, _) = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("json"))?;
        let path = format!("{folder}/{name}");
        if !locale.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')) {
            let fix = "name the file for its language, such as `en.json` or `pt-BR.json`, or move it away";
            let finding = Finding::new(Rule::PackNameKey, path, format!("`{locale}` is not a locale"), fix);
            return Some((locale.to_owned(), Err(finding.into())));
        }
        let catalog = Document::open(files, &path, Rule::PackNameKey).transpose()?;
        let known = |catalog: Document| match refuse_newer(catalog.value.get("format"), Rule::PackNameKey) {
            Ok(()) => Ok(catalog),
            Err(finding) => Err(catalog.at("/format", finding).into()),
        };
        Some((locale.to_owned(), catalog.and_then(known)))
    };
    files.list(&folder).into_iter().filter_map(open).collect()
}

impl Document {
    /// The name of a pack in this catalog, whatever the letter case of its key.
    fn pack_name(&self, key: &str) -> Option<&str> {
        let (_, name) = self.value.as_object()?.iter().find(|(known, _)| known.trim().eq_ignore_ascii_case(key))?;
        name.as_str().map(str::trim).filter(|name| !name.is_empty())
    }
}

/// A finding for each name that a catalog lacks.
pub(crate) fn check(files: &dyn Files, game: &PlannedGame) -> Vec<Finding> {
    let keys: Vec<String> = (1..=game.schedule.packs.len()).map(|number| game.name_key(number)).collect();
    let catalogs = catalogs(files, game);
    if catalogs.is_empty()
        && let Some(first) = keys.first()
    {
        let fix = format!("create it, starting with {{\"{first}\": \"…\"}}");
        return vec![Finding::new(Rule::PackNameKey, game.paths.file("names/en.json"), "the packs have no names", fix)];
    }
    let mut findings = Vec::new();
    for (_, catalog) in catalogs {
        let catalog = match catalog {
            Ok(catalog) => catalog,
            Err(finding) => {
                findings.push(*finding);
                continue;
            }
        };
        for key in keys.iter().filter(|key| catalog.pack_name(key).is_none()) {
            let finding = BareFinding::new(
                Rule::PackNameKey,
                format!("the catalog has no name under `{key}`"),
                format!("add \"{key}\": \"…\""),
            );
            findings.push(catalog.at(&format!("/{key}"), finding));
        }
    }
    findings
}
