//! Seeded puzzles of an exact grade. A puzzle depends on its request and its seed, and on facts (is it unique? do these
//! techniques finish it?), never on how the exact solver searched.
//!
//! ```
//! use levelwright_grid::generate::{Family, Generator, Request};
//! use levelwright_grid::logic::Grade;
//!
//! let mut generator = Generator::new(Request::new(&[Family::Thermo], 6, Some(Grade::Medium)))?;
//! let generated = generator.generate(7).map_err(|failure| failure.to_string())?;
//! assert_eq!(generated.rate().grade, Grade::Medium);
//! # Ok::<(), String>(())
//! ```

mod batch;
mod canvas;
mod carve;
mod marks;
mod outcome;
mod request;
mod sample;

use levelwright_engine::Rng;

pub use self::batch::{Batch, Ranked, member_seed};
use self::canvas::{Canvas, valid};
use self::carve::{Carver, Piece, Undecided, orbits};
pub use self::outcome::{Failure, Generated, Rejection};
pub use self::request::{Density, Family, Profile, Rank, Request, Symmetry};
use crate::exact::{self, Options, Verdict};
use crate::logic::state::State;
use crate::logic::{Grade, Ladder, Logic, Rating, Technique};
use crate::quality::{self, Minimality};
use crate::{Cell, Puzzle};

/// A candidate that misses is repaired so many times before its grid is given up.
const REPAIRS: u32 = 7;

/// Makes the puzzles of one request. No puzzle depends on those made before it.
pub struct Generator {
    request: Request,
    canvas: Canvas,
    /// The techniques that must finish a puzzle. With none, one solution is enough.
    ladder: Option<Ladder>,
    givens: Vec<Piece>,
    /// The skyscraper clues that may be removed.
    sights: Vec<Piece>,
}

impl From<Undecided> for Rejection {
    fn from(_: Undecided) -> Self {
        Self::Undecided
    }
}

impl Generated {
    /// Its grade and rating.
    pub fn rate(&self) -> Rating {
        rate(&self.puzzle)
    }
}

fn rate(puzzle: &Puzzle) -> Rating {
    let mut logic = Logic::new(puzzle);
    logic.prove_unique(&Options::default());
    logic.rate()
}

impl Generator {
    /// Prepares for a request, or says why no puzzle could meet it.
    pub fn new(mut request: Request) -> Result<Self, String> {
        request.check()?;
        request.families.sort();
        request.families.dedup();
        let profile = &request.profile;
        let hardest_needed = Technique::ALL.iter().rfind(|&&it| profile.bounds(it).0 > 0).map(|it| it.grade());
        request.grade = request.grade.or(hardest_needed);
        // Removal cannot assume one solution, so the chains stand in for a Unique Rectangle.
        let stands_in =
            |it: Technique| it.grade() == Grade::Master && profile.hardest.is_some_and(Technique::needs_uniqueness);
        let allowed = Ladder::of(|it| !it.needs_uniqueness() && (profile.bounds(it).1 > 0 || stands_in(it)));
        let ladder =
            request.grade.filter(|&grade| grade < Grade::Beyond).map(|grade| allowed.and(Ladder::up_to(grade)));
        let canvas = Canvas::new(&request);
        let keeps_sights = request.density == Density::Dense
            || request.density == Density::Balanced && request.grade == Some(Grade::Easy);
        let sights = (0..canvas.layout().sights.len() as u8).filter(|_| !keeps_sights).map(Piece::Sight).collect();
        Ok(Self { givens: orbits(canvas.layout(), request.symmetry), sights, ladder, canvas, request })
    }

    /// The puzzle of this seed.
    pub fn generate(&mut self, seed: u32) -> Result<Generated, Failure> {
        self.generate_with(seed, &|_| false)
    }

    /// The same, but `cancel` is given the number of tries so far, now and then, and stops it by returning true.
    pub fn generate_with(&mut self, seed: u32, cancel: &dyn Fn(u32) -> bool) -> Result<Generated, Failure> {
        let (mut rng, mut failure) = (Rng::new(seed), Failure::of(&self.request));
        let mut kept = None;
        for tries in 0..self.request.tries() {
            let stop = |_| cancel(tries);
            let options = Options::default().reversed(self.request.reversed).cancel(&stop);
            kept = kept.filter(|_| tries % (REPAIRS + 1) != 0);
            let result =
                if cancel(tries) { Err(Rejection::Cancelled) } else { self.attempt(&mut kept, &mut rng, options) };
            let rejection = match result {
                Ok(generated) => return Ok(Generated { tries: tries + 1, ..generated }),
                Err(Rejection::Undecided) if cancel(tries) => Rejection::Cancelled,
                Err(rejection) => rejection,
            };
            *failure.rejections.entry(rejection).or_default() += 1;
            if rejection.ends_search() {
                break;
            }
        }
        Err(failure)
    }

    /// One candidate: a repair of the pieces in `last`, or a new grid.
    fn attempt(
        &mut self,
        last: &mut Option<Vec<Piece>>,
        rng: &mut Rng,
        options: Options,
    ) -> Result<Generated, Rejection> {
        let pieces = match last.take() {
            Some(kept) => self.reopened(kept, rng),
            None => {
                self.canvas.redraw(&self.request, rng)?;
                let mut pieces = [&self.givens[..], &self.sights].concat();
                let (givens, sights) = pieces.split_at_mut(self.givens.len());
                rng.shuffle(givens);
                rng.shuffle(sights);
                pieces
            }
        };
        let mut state = State::blank(self.canvas.layout());
        if !self.sights.is_empty() {
            state.sights = 0;
        }
        let mut carver = Carver { canvas: &mut self.canvas, ladder: self.ladder, options };
        let mut kept = last.insert(carver.carve(&state, &pieces)?).clone();
        if self.request.minimal && self.request.symmetry != Symmetry::None {
            kept = carver.carve(&state, &one_by_one(&kept))?;
        }
        self.canvas.add(&mut state, &kept);
        self.top_up(&mut state, rng);
        self.judge(&state, options)
    }

    /// The pieces of a puzzle that missed, and last a few new ones, which let some of the old ones go.
    fn reopened(&self, mut kept: Vec<Piece>, rng: &mut Rng) -> Vec<Piece> {
        rng.shuffle(&mut kept);
        for (pool, count) in [(&self.givens, if self.sights.is_empty() { 4 } else { 1 }), (&self.sights, 4)] {
            let mut unused: Vec<Piece> = pool.iter().copied().filter(|piece| !kept.contains(piece)).collect();
            kept.extend_from_slice(rng.sample(&mut unused, count));
        }
        kept
    }

    fn top_up(&self, state: &mut State, rng: &mut Rng) {
        let most_empty = self.canvas.layout().area() as u16 - self.request.min_givens;
        while let Some(&piece) = (state.empty > most_empty).then(|| rng.pick(&self.givens)).flatten() {
            self.canvas.add(state, &[piece]);
        }
    }

    /// Holds a candidate to the whole request, cheapest test first.
    fn judge(&mut self, state: &State, options: Options) -> Result<Generated, Rejection> {
        if let Some(wanted) = self.request.grade {
            match self.canvas.engine().grade(state.clone(), Ladder::up_to(Grade::Master)) {
                grade if grade < wanted || state.empty == 0 => return Err(Rejection::TooEasy),
                grade if grade > wanted => return Err(Rejection::TooHard),
                _ => {}
            }
        }
        let mut document = self.canvas.document(state.sights);
        document.givens = state.digits(self.canvas.layout());
        let puzzle = valid(document);
        if self.request.profile != Profile::default() && !self.request.profile.fits(&rate(&puzzle)) {
            return Err(Rejection::OffProfile);
        }
        if self.request.rules_needed {
            self.request.families.iter().try_for_each(|&family| check_needed(&puzzle, family, options))?;
        }
        let solution = self.canvas.solution.clone();
        let minimality = self.request.minimal.then(|| quality::minimal_givens(&puzzle, &solution, options));
        if matches!(minimality, Some(Minimality::NotMinimal { .. })) {
            return Err(Rejection::NotMinimal);
        }
        let outcome = if self.request.has(Family::Skyscrapers) {
            exact::solve(&puzzle, &options)
        } else {
            self.canvas.solver().solve(&puzzle.givens, &options)
        };
        if outcome.unique() != Some(&solution) {
            return Err(Rejection::Undecided);
        }
        let is_given = |cell: Cell| puzzle.givens[cell.index(puzzle.size)] != 0;
        let symmetric =
            Cell::all(puzzle.size).all(|it| is_given(it) == is_given(self.request.symmetry.image(it, puzzle.size)));
        Ok(Generated { puzzle, solution, tries: 0, symmetric, minimality })
    }
}

fn one_by_one(pieces: &[Piece]) -> Vec<Piece> {
    let mut singles = Vec::new();
    for piece in pieces.iter().flat_map(|&piece| match piece {
        Piece::Givens(cells) => cells.map(|cell| Piece::Givens([cell; 4])),
        Piece::Sight(_) => [piece; 4],
    }) {
        if !singles.contains(&piece) {
            singles.push(piece);
        }
    }
    singles
}

/// Refuses a puzzle that has one solution even without this family's rules.
fn check_needed(puzzle: &Puzzle, family: Family, options: Options) -> Result<(), Rejection> {
    let mut without = puzzle.clone().into_document();
    match family {
        Family::Classic => return Ok(()),
        Family::Irregular => without.regions = crate::Regions::None,
        _ => without.rules.retain(|clue| !family.brings(&clue.rule)),
    }
    match exact::solve(&valid(without), &options).verdict() {
        Verdict::Ambiguous => Ok(()),
        Verdict::Unknown => Err(Rejection::Undecided),
        Verdict::Unique | Verdict::Unsolvable => Err(Rejection::RuleNotNeeded),
    }
}
