//! `book`.

use std::path::Path;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, Verdict};
use levelwright_grid::logic::Logic;
use levelwright_render::{self as render, Entry, PerPage};
use rayon::prelude::*;

use super::{Book, Paper, PuzzlesPerPage, files};
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::puzzle::source::Source;
use crate::terminal::{counted, note};

impl Book {
    pub(crate) fn run(&self, context: &Context) -> Result<(), Failure> {
        let (title, mut entries) = match (&self.source, &context.global.games[..]) {
            (Some(path), _) if is_file(path) => self.of_file(path)?,
            (Some(game), _) => self.of_game(&game.to_string_lossy(), context)?,
            (None, [game]) => self.of_game(game, context)?,
            (None, _) => return Err(Failure::input("name one game, or a file of puzzles, as in `book skyline`")),
        };
        let warnings: Vec<String> = entries.par_iter_mut().filter_map(grade_and_answer).collect();
        for warning in &warnings {
            files::warn(warning);
        }
        let mut book = render::Book::new(self.title.clone().unwrap_or(title), entries);
        book.answers = !self.no_answers;
        book.paper = match self.paper {
            Paper::A4 => render::Paper::A4,
            Paper::Letter => render::Paper::Letter,
        };
        book.per_page = match self.per_page {
            PuzzlesPerPage::One => PerPage::One,
            PuzzlesPerPage::Two => PerPage::Two,
            PuzzlesPerPage::Four => PerPage::Four,
            PuzzlesPerPage::Six => PerPage::Six,
        };
        files::warn_of_lacking(&book.unprintable());
        if book.entries.iter().any(|entry| entry.puzzle.fog.is_some()) {
            files::warn("paper cannot clear fog, so fog puzzles are printed with every clue showing");
        }
        files::write(Some(&self.out), &book.to_pdf().map_err(Failure::job)?)?;
        note(format!("Wrote {} to {}.", counted(book.entries.len(), "puzzle"), self.out.display()));
        Ok(())
    }

    fn of_file(&self, path: &Path) -> Result<(String, Vec<Entry>), Failure> {
        if !self.packs.is_empty() {
            return Err(Failure::input("--pack picks from a game, not from a file; leave it out"));
        }
        let puzzles: Option<Vec<Puzzle>> = files::read(&Source::of(path))?.into_iter().collect();
        let puzzles = puzzles.ok_or_else(|| Failure::input("no book was written; mend or remove those puzzles"))?;
        let entries = (1..).zip(puzzles).map(|(number, puzzle)| entry(puzzle, "Puzzle", number)).collect();
        let name = path.file_stem().filter(|name| *name != "-").map_or("Puzzles".into(), |name| name.to_string_lossy());
        Ok((name.into_owned(), entries))
    }

    fn of_game(&self, id: &str, context: &Context) -> Result<(String, Vec<Entry>), Failure> {
        let opened = context.open_games(Access::Read, &[id.to_owned()])?.readable()?;
        let content = opened.project.committed(opened.only_game());
        let content = content.map_err(|findings| opened.refusal(&findings, "There is nothing to print."))?;
        if let Some(pack) = self.packs.iter().find(|&&wanted| content.packs.iter().all(|pack| pack.number != wanted)) {
            return Err(Failure::input(format!("{id} has no pack {pack}; use 1 to {}", content.packs.len())));
        }
        let names = opened.project.pack_names(opened.only_game()).remove(&self.locale);
        if names.is_none() {
            files::warn(&format!("packs/{id}/names/{}.json cannot be read, so packs go by their numbers", self.locale));
        }
        let names = names.unwrap_or_default();
        let (mut entries, mut number) = (Vec::new(), 0);
        for pack in &content.packs {
            let name = names.get(pack.number - 1).filter(|name| !name.is_empty());
            for level in &pack.levels {
                number += 1;
                if self.packs.is_empty() || self.packs.contains(&pack.number) {
                    let puzzle = Puzzle::from_json(&level.entry.board.to_string()).map_err(|_| {
                        Failure::input(format!("{id} is not a game of grid puzzles, and only those can be printed"))
                    })?;
                    let mut entry = entry(puzzle, "Level", number);
                    entry.section = name.map_or_else(|| format!("Pack {}", pack.number), String::clone);
                    entries.push(entry);
                }
            }
        }
        Ok((id.to_owned(), entries))
    }
}

/// A game's id has no dot or slash, so a name with one is a file, even if it is missing.
fn is_file(path: &Path) -> bool {
    path.is_file() || path.as_os_str() == "-" || path.extension().is_some() || path.components().count() > 1
}

fn entry(puzzle: Puzzle, noun: &str, number: usize) -> Entry {
    let title = match puzzle.metadata.title.trim() {
        "" => format!("{noun} {number}"),
        title => format!("{number}. {title}"),
    };
    Entry::new(puzzle, title)
}

/// Fills in what solving shows, or says why it shows nothing.
fn grade_and_answer(entry: &mut Entry) -> Option<String> {
    let mut logic = Logic::new(&entry.puzzle);
    let outcome = logic.prove_unique(&Options::default());
    if let Some(answer) = outcome.unique() {
        (entry.answer, entry.grade) = (Some(answer.to_vec()), logic.rate().grade.to_string());
    }
    let verdict = match outcome.verdict() {
        Verdict::Unique => return None,
        Verdict::Ambiguous => "has many solutions under the enforced rules",
        Verdict::Unsolvable => "has no solution",
        Verdict::Unknown => "was not proved unique",
    };
    let answer = if entry.answer.is_some() { "its stored answer" } else { "no answer" };
    Some(format!("\"{:.60}\" {verdict}, so it has no grade and {answer}", entry.title))
}
