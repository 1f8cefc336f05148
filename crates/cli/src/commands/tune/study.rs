//! Reads a game's files of attempts, and reviews its levels by them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use levelwright_engine::level_id;
use levelwright_plan::{Content, Level, Place, PlannedGame, decode};
use levelwright_tune::{self as tune, ENOUGH_PLAYERS, Estimate, Evidence, Mistake, Numbering, Outline, Review, Seat};

use crate::failure::Failure;
use crate::folder::{read_file, read_up_to};
use crate::terminal::counted;

const MAX_BYTES: u64 = 128 << 20;

/// Which order of the levels the numbers in a file count in.
#[derive(Clone, Copy)]
pub(crate) enum Numbers<'a> {
    /// As the file was read when it was last applied; else that of the last release; else today's.
    AsShipped,
    OfRelease(&'a str),
    Today,
}

pub(crate) struct Study {
    pub(crate) outline: Outline,
    pub(crate) review: Review,
    /// The players who are told apart.
    pub(crate) players: usize,
    /// What a reader should know of the files and of what they lack, in sentences.
    pub(crate) notes: Vec<String>,
    /// By digest, how each file that names levels by number was read.
    pub(super) numbered: BTreeMap<String, Numbering>,
    /// Why the level numbers may be misread, so that nothing must be applied.
    pub(super) doubt: Option<String>,
}

/// The log that `play` keeps, if there is one.
pub(crate) fn usual_log(root: &Path, game: &PlannedGame) -> Option<PathBuf> {
    Some(root.join("playtests").join(format!("{}.csv", game.id()))).filter(|path| path.is_file())
}

impl Study {
    pub(crate) fn new(
        game: &PlannedGame,
        content: &Content,
        files: &[PathBuf],
        numbers: Numbers,
    ) -> Result<Self, Failure> {
        let outline = outline(game, content);
        let mut evidence = Evidence::new(outline.levels.len());
        let (mut notes, mut numbered, mut digests) = (Vec::new(), BTreeMap::new(), Vec::new());
        let texts: Vec<String> = files.iter().map(|path| read_text(path)).collect::<Result<_, _>>()?;
        let mut doubt = None;
        for (path, text) in files.iter().zip(&texts) {
            let name = path.file_name().unwrap_or(path.as_os_str()).display();
            let start = text.trim_end();
            let goes_on = |other: &String| other.trim_end().strip_prefix(start).is_some_and(|it| it.starts_with('\n'));
            if texts.iter().any(goes_on) {
                notes.push(format!("{name} is the start of another of the files, so it counts once."));
                continue;
            }
            let digest = level_id(&text.trim_end().into());
            if digests.contains(&digest) {
                notes.push(format!("{name} is the same as an earlier file, so it counts once."));
                continue;
            }
            let (numbering, origin) = numbering(game, numbers, &digest)?;
            let reading = evidence.read(text, &outline, &numbering).map_err(|Mistake { line, cause, fix }| {
                Failure::input(format!("{}:{line}: {cause}; {fix}", path.display()))
            })?;
            notes.extend(reading.notes.iter().map(|note| format!("{name}: {note}.")));
            if reading.is_totals {
                notes.push(format!("{name} has totals, which say nothing of stars, gates or who played what."));
            }
            if reading.has_numbers {
                let is_a_guess = matches!(numbers, Numbers::AsShipped) && game.tuned_numbers(&digest).is_none();
                // Until the next release, players still have the numbers of the last one.
                let has_moved =
                    (1..).zip(&outline.levels).any(|(at, level)| numbering.get(&at).is_some_and(|id| *id != level.id));
                if is_a_guess && game.was_tuned_by_numbers() && !has_moved {
                    doubt = Some(format!(
                        "{name} names levels by number, and `tune` has moved levels, so any rows from before that mean \
                         other levels. If all are from after it, add --unreleased; otherwise give --release NAME, or \
                         a file of the newer rows alone."
                    ));
                }
                if has_moved {
                    notes.push(format!("{name}: its level numbers are read as {origin}. Those shown are today's."));
                }
                numbered.insert(digest.clone(), numbering);
            }
            digests.push(digest);
        }
        let review = tune::review(&outline, &evidence);
        let mut study = Self { outline, review, players: evidence.players(), notes, numbered, doubt };
        study.notes.extend(study.doubt.clone());
        study.notes.extend(evidence.lacks(&study.outline));
        study.notes.extend(study.thinness());
        Ok(study)
    }

    /// Every level, and the dailies too once any of them was played.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (Place, &tune::Level, &Estimate)> {
        let all = || self.outline.levels.iter().zip(&self.review.estimates);
        let shows_dailies =
            self.outline.packs.is_empty() || all().any(|(level, it)| level.date.is_some() && it.attempts > 0);
        let shown = all().filter(move |(level, _)| shows_dailies || level.date.is_none());
        (1..).zip(shown).map(|(number, (level, it))| (level.date.map_or(Place::Level(number), Place::Date), level, it))
    }

    pub(crate) fn judged(&self) -> usize {
        self.rows().filter(|(.., estimate)| estimate.is_judged()).count()
    }

    pub(crate) fn attempts(&self) -> usize {
        self.rows().map(|(.., estimate)| estimate.attempts as usize).sum()
    }

    /// What to say where there is no advice.
    pub(crate) fn all_clear(&self) -> String {
        match self.judged() {
            0 => "No advice, as there is too little to judge.".to_owned(),
            judged => format!("No advice: nothing stands out on the {} that can be judged.", counted(judged, "level")),
        }
    }

    fn thinness(&self) -> Option<String> {
        let all = self.rows().count();
        let thin = all - self.judged();
        let so_far = if self.attempts() == 0 { "nothing was played" } else { "their figures lean on par and measures" };
        let which = format!("{thin} of {}, which fewer than {ENOUGH_PLAYERS} players played", counted(all, "level"));
        if thin == 0 { None } else { Some(format!("There is too little to judge {which}: {so_far}.")) }
    }
}

fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes =
        if path == Path::new("-") { read_up_to(std::io::stdin(), MAX_BYTES) } else { read_file(path, MAX_BYTES) };
    let (path, fix) = (path.display(), "check its path, size and permissions");
    let bytes = bytes.map_err(|cause| Failure::input(format!("cannot read {path}: {cause}; {fix}")))?;
    decode(&bytes)
        .map_err(|line| Failure::input(format!("{path}:{line}: the file is not UTF-8 text; save it as CSV UTF-8")))
}

/// What a file's level numbers stand for, and in words where that comes from.
fn numbering(game: &PlannedGame, numbers: Numbers, digest: &str) -> Result<(Numbering, String), Failure> {
    let release = match numbers {
        Numbers::Today => None,
        Numbers::OfRelease(name) => Some(name),
        Numbers::AsShipped => match game.tuned_numbers(digest) {
            Some(numbering) => return Ok((numbering, "they were when it was applied".to_owned())),
            None => game.last_release(),
        },
    };
    let Some(name) = release else { return Ok((Numbering::new(), "today's".to_owned())) };
    let Some(ids) = game.released_levels(name) else {
        let fix = "name one that is in contracts/released.json";
        return Err(Failure::input(format!("{} has no release `{name}`; {fix}", game.id())));
    };
    Ok(((1..).zip(ids).collect(), format!("in the release {name}, unless you give --unreleased")))
}

fn outline(game: &PlannedGame, content: &Content) -> Outline {
    let mut outline = Outline::default();
    for pack in &content.packs {
        let first = outline.packs.last().map_or(0, |before| before.levels.end);
        outline.packs.push(tune::Pack {
            id: pack.id.clone(),
            gate: pack.gate,
            levels: first..first + pack.levels.len(),
        });
    }
    let rests = game.rests().into_iter().chain(std::iter::repeat(false));
    outline.levels.extend(content.all().zip(rests).map(|(level, is_rest)| outline_level(game, level, is_rest)));
    outline
}

fn outline_level(game: &PlannedGame, level: &Level, is_rest: bool) -> tune::Level {
    let proof = level.proof.clone().unwrap_or_default();
    let mut measures: BTreeMap<String, f64> =
        proof.facts.measures.into_iter().map(|(name, value)| (name, value as f64)).collect();
    measures.extend(proof.claims.rating.map(|rating| ("rating".to_owned(), rating.into())));
    measures.extend(proof.facts.bot.map(|bot| ("bot's losses".to_owned(), 100.0 - f64::from(bot.win_rate))));
    // `check` allows a level that is won in one move only among the first.
    let seat = if is_rest {
        Seat::Rest
    } else if game.is_tied_to_its_slot(level) || proof.line.len() == 1 {
        Seat::Tied
    } else {
        Seat::Free
    };
    tune::Level {
        id: level.entry.id.clone(),
        date: if let Place::Date(date) = level.place { Some(date) } else { None },
        difficulty: level.entry.difficulty,
        stars: level.entry.stars,
        line_length: proof.line.len() as u32,
        best_score: proof.claims.best_score,
        measures,
        is_released: game.is_released(level),
        seat,
    }
}
