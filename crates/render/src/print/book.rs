//! Puzzles laid out on pages, with their answers at the back.

use levelwright_grid::notation::rules_in_words;
use levelwright_grid::{Colour, Puzzle};

use super::font::width;
use super::layout::{Item, LEADING, Page, shortened, wrap};
use super::{Error, pdf, unprintable};
use crate::mark::{INK, rgb};
use crate::{Options, Scene};

/// 15 mm, which is beyond what office printers cannot reach.
const MARGIN: f32 = 42.5;
/// The room for the running head, and for the page number.
const BAND: f32 = 22.0;
const GUTTER: f32 = 30.0;
/// A cell is at most about 21 mm, so that a small grid does not fill a page.
const LARGEST_CELL: f32 = 60.0;
/// Rules that need more of a puzzle's height than this go to the back of the book.
const RULES_SHARE: f32 = 0.3;
const SOFT: Colour = rgb(0x55555c);

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "numbers")]
pub enum PerPage {
    One,
    Two,
    #[default]
    Four,
    Six,
}

/// One puzzle of a book. Empty words are not printed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle. Paper cannot clear fog, so it is printed with none.
    pub puzzle: Puzzle,
    /// Its heading, over the puzzle and over its answer.
    pub title: String,
    /// How hard it is.
    pub grade: String,
    /// Its chapter. A new one starts a new page.
    pub section: String,
    /// Its digits in reading order, if it has one answer.
    pub answer: Option<Vec<u8>>,
}

impl Entry {
    /// With no grade or section, and the puzzle's stored solution, if that is full, for its answer.
    pub fn new(puzzle: Puzzle, title: String) -> Self {
        let answer = puzzle.solution.clone().filter(|solution| !solution.contains(&0));
        Self { answer, puzzle, title, grade: String::new(), section: String::new() }
    }

    fn heading(&self) -> String {
        match &self.puzzle.metadata.author[..] {
            "" => self.title.clone(),
            author => format!("{}, by {author}", self.title),
        }
    }

    /// The setter's words, or else ours.
    fn rules(&self) -> String {
        match self.puzzle.metadata.rules.trim() {
            "" => {
                let sentences = rules_in_words(&self.puzzle);
                // The last sentence is then about the fog.
                sentences[..sentences.len() - usize::from(self.puzzle.fog.is_some())].join(" ")
            }
            words => words.to_owned(),
        }
    }

    fn scene(&self) -> Scene {
        Scene::new(
            &self.puzzle,
            &Options { fog: false, caption: !self.puzzle.metadata.rules.is_empty(), ..Options::default() },
        )
    }
}

/// A printable book. By default it is on A4, four to a page, with answers.
///
/// ```
/// use levelwright_grid::{Document, Puzzle, Regions};
/// use levelwright_render::{Book, Entry, Paper};
///
/// let puzzle = Puzzle::new(Document::new(4, Regions::Boxes))?;
/// let mut book = Book::new("Sunday set".to_owned(), vec![Entry::new(puzzle, "Blank".to_owned())]);
/// book.paper = Paper::Letter;
/// assert!(book.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The running head.
    pub title: String,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
    /// The size of the pages.
    pub paper: Paper,
    /// How many puzzles share a page.
    pub per_page: PerPage,
    /// Whether answer pages follow.
    pub answers: bool,
}

/// The place of one puzzle: left, top, width and height.
type Slot = [f32; 4];

impl Book {
    /// A book of these puzzles.
    pub fn new(title: String, entries: Vec<Entry>) -> Self {
        Self { title, entries, paper: Paper::default(), per_page: PerPage::default(), answers: true }
    }

    /// The book as a PDF. The same book gives the same bytes.
    pub fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        if self.entries.is_empty() {
            return Err(Error("a book needs at least one puzzle".to_owned()));
        }
        pdf::write(&self.title, self.size(), &self.pages())
    }

    /// The characters in the book that the embedded font lacks.
    pub fn unprintable(&self) -> String {
        let words =
            |it: &Entry| [it.heading(), it.rules(), it.section.clone(), it.grade.clone(), it.scene().unprintable()];
        unprintable(&self.entries.iter().flat_map(words).chain([self.title.clone()]).collect::<String>())
    }

    fn size(&self) -> [f32; 2] {
        match self.paper {
            Paper::A4 => [595.276, 841.89],
            Paper::Letter => [612.0, 792.0],
        }
    }

    fn slots(&self, columns: u8, rows: u8) -> Vec<Slot> {
        let [width, height] = self.size();
        let share = |length: f32, count: u8| (length + GUTTER) / f32::from(count);
        let (across, down) = (share(width - 2.0 * MARGIN, columns), share(height - 2.0 * (MARGIN + BAND), rows));
        let slot = |row: u8, column: u8| {
            [MARGIN + across * f32::from(column), MARGIN + BAND + down * f32::from(row), across - GUTTER, down - GUTTER]
        };
        (0..rows).flat_map(|row| (0..columns).map(move |column| slot(row, column))).collect()
    }

    fn pages(&self) -> Vec<Page> {
        let (slots, size) = match self.per_page {
            PerPage::One => (self.slots(1, 1), 11.0),
            PerPage::Two => (self.slots(1, 2), 9.5),
            PerPage::Four => (self.slots(2, 2), 8.5),
            PerPage::Six => (self.slots(2, 3), 7.5),
        };
        let (mut pages, mut overflow) = (Vec::new(), Vec::new());
        for section in self.entries.chunk_by(|a, b| a.section == b.section) {
            let body = section.chunks(slots.len()).map(|entries| puzzle_page(entries, &slots, size, &mut overflow));
            self.add_section(&section[0].section, body.collect(), &mut pages);
        }
        self.add_section("Rules", self.rule_pages(&overflow), &mut pages);
        if self.answers {
            let is_large = self.entries.iter().any(|entry| entry.puzzle.size > 9);
            let slots = if is_large { self.slots(2, 3) } else { self.slots(3, 4) };
            let body = self.entries.chunks(slots.len()).map(|entries| answer_page(entries, &slots));
            self.add_section("Answers", body.collect(), &mut pages);
        }
        pages
    }

    /// Gives pages their running head and their numbers.
    fn add_section(&self, name: &str, body: Vec<Page>, pages: &mut Vec<Page>) {
        let [page_width, page_height] = self.size();
        let [title, section] =
            [&self.title, name].map(|it| shortened(it, 9.0, page_width / 2.0 - MARGIN - GUTTER, 1).concat());
        for (index, mut page) in body.into_iter().enumerate() {
            let number = (pages.len() + 1).to_string();
            page.bookmark = (index == 0 && !name.is_empty()).then(|| section.clone());
            page.write([MARGIN, MARGIN], 9.0, std::slice::from_ref(&title), SOFT);
            page.write(
                [page_width - MARGIN - 9.0 * width(&section), MARGIN],
                9.0,
                std::slice::from_ref(&section),
                SOFT,
            );
            page.write([(page_width - 9.0 * width(&number)) / 2.0, page_height - MARGIN - 12.0], 9.0, &[number], SOFT);
            pages.push(page);
        }
    }

    /// Words that were too long to stand beside their puzzles.
    fn rule_pages(&self, entries: &[&Entry]) -> Vec<Page> {
        const SIZE: f32 = 9.5;
        let [left, top, room, height] = self.slots(1, 1)[0];
        let block = |entry: &&Entry| {
            [wrap(&entry.heading(), SIZE, room), wrap(&entry.rules(), SIZE, room), vec![String::new()]]
        };
        let lines: Vec<String> = entries.iter().flat_map(block).flatten().collect();
        let page = |lines: &[String]| {
            let mut page = Page::default();
            page.write([left, top], SIZE, lines, INK);
            page
        };
        lines[..lines.len().saturating_sub(1)].chunks((height / SIZE / LEADING) as usize).map(page).collect()
    }
}

fn height(lines: &[String], size: f32) -> f32 {
    lines.len() as f32 * size * LEADING
}

/// Draws a scene as large as fits, at the top of a box, and gives its height.
fn picture(page: &mut Page, scene: Scene, [left, top, room, height]: Slot) -> f32 {
    let [_, _, across, down] = scene.view;
    let scale = (room / across).min(height / down).min(LARGEST_CELL);
    page.items.push(Item::Picture { at: [left + (room - across * scale) / 2.0, top], scale, scene });
    down * scale
}

fn puzzle_page<'a>(entries: &'a [Entry], slots: &[Slot], size: f32, overflow: &mut Vec<&'a Entry>) -> Page {
    let (mut page, large) = (Page::default(), size * 1.3);
    for (entry, &[left, top, room, tall]) in entries.iter().zip(slots) {
        let grade = shortened(&entry.grade, size, room / 3.0, 1).concat();
        let beside_grade = room - size * (width(&grade) + 1.0);
        let heading = shortened(&entry.heading(), large, beside_grade, 2);
        let set = |size: f32| {
            Some((wrap(&entry.rules(), size, room), size)).filter(|it| height(&it.0, size) <= tall * RULES_SHARE)
        };
        let rules = set(size).or_else(|| set(size * 0.85));
        if rules.is_none() || wrap(&entry.heading(), large, beside_grade).len() > heading.len() {
            overflow.push(entry);
        }
        let (rules, small) = rules.unwrap_or_else(|| (vec!["The rules are at the back of the book.".to_owned()], size));
        page.write([left, top], large, &heading, INK);
        page.write([left + room - size * width(&grade), top + large - size], size, &[grade], SOFT);
        let above = height(&heading, large) + 2.0;
        let drawn =
            picture(&mut page, entry.scene(), [left, top + above, room, tall - above - height(&rules, small) - 2.0]);
        page.write([left, top + above + drawn + 2.0], small, &rules, SOFT);
    }
    page
}

fn answer_page(entries: &[Entry], slots: &[Slot]) -> Page {
    const SIZE: f32 = 8.5;
    let mut page = Page::default();
    for (entry, &[left, top, room, tall]) in entries.iter().zip(slots) {
        let above = SIZE * LEADING + 2.0;
        page.write([left, top], SIZE, &shortened(&entry.title, SIZE, room, 1), INK);
        match entry.answer.as_ref().and_then(|answer| Scene::solved(&entry.puzzle, answer)) {
            Some(scene) => drop(picture(&mut page, scene, [left, top + above, room, tall - above])),
            None => page.write([left, top + above], SIZE, &wrap("No single answer is known.", SIZE, room), SOFT),
        }
    }
    page
}

#[cfg(test)]
mod tests {
    use super::super::outline;
    use super::*;

    fn entry(rules: &str, title: &str) -> Entry {
        let mut document =
            Puzzle::from_json(include_str!("../../../formats/tests/every-rule.json")).unwrap().into_document();
        document.metadata.rules = rules.to_owned();
        Entry { grade: "expert".to_owned(), ..Entry::new(Puzzle::new(document).unwrap(), title.to_owned()) }
    }

    /// Left, top, right and bottom of the ink, from the very paths that are drawn.
    fn inked(item: &Item) -> [f32; 4] {
        match *item {
            Item::Text { at: [x, y], size, ref text, .. } => [x, y - size, x + size * width(text), y + 0.3 * size],
            Item::Picture { at: [x, y], scale, ref scene } => {
                let extent = |mark: &crate::Mark| {
                    let (it, reach) = (outline::path(&mark.shape).unwrap().bounds(), mark.thickness / 2.0);
                    [it.left() - reach, it.top() - reach, it.right() + reach, it.bottom() + reach]
                };
                let cells = scene.marks.iter().map(extent).reduce(crate::mark::union).unwrap();
                [0, 1, 2, 3].map(|side| [x, y][side % 2] + (cells[side] - scene.view[side % 2]) * scale)
            }
        }
    }

    #[test]
    fn nothing_crosses_a_margin_or_another_item() {
        let (long, unbroken) = ("Some words, then more. ".repeat(400), "W".repeat(300));
        let entries = [entry("", "Plain"), entry(&long, &long), entry(&unbroken, &unbroken), entry("Short.", "")];
        for paper in [Paper::A4, Paper::Letter] {
            for per_page in [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six] {
                let book = Book { paper, per_page, ..Book::new(long.clone(), [&entries[..], &entries[..]].concat()) };
                let ([right, bottom], mut words) = (book.size().map(|side| side - MARGIN + 0.01), 0);
                for page in book.pages() {
                    let boxes: Vec<[f32; 4]> = page.items.iter().map(inked).collect();
                    for (index, a) in boxes.iter().enumerate() {
                        assert!(a[0].min(a[1]) >= MARGIN - 0.01 && a[2] <= right && a[3] <= bottom, "{a:?}");
                        let overlaps = |b: &[f32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
                        assert!(!boxes[..index].iter().any(overlaps), "{a:?} on {paper:?}, {per_page:?}");
                    }
                    let count = |item: &Item| {
                        if let Item::Text { text, .. } = item { text.matches("more.").count() } else { 0 }
                    };
                    words += page.items.iter().map(count).sum::<usize>();
                }
                assert!(words >= 4 * 400, "long titles and rules are printed whole");
            }
        }
    }

    #[test]
    fn seven_puzzles_four_to_a_page_take_two_pages_and_one_of_answers() {
        let book = Book::new("Seven".to_owned(), vec![entry("Short.", "One"); 7]);
        let pictures = |page: &Page| page.items.iter().filter(|item| matches!(item, Item::Picture { .. })).count();
        let pages = book.pages();
        assert_eq!((pages.len(), pictures(&pages[0]), pictures(&pages[1])), (3, 4, 3));
        assert_eq!(book.to_pdf(), book.to_pdf());
    }
}
