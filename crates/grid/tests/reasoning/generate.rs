use std::collections::BTreeSet;

use levelwright_grid::exact::{Options, Solver, Verdict};
use levelwright_grid::generate::{Density, Family, Generator, Rank, Rejection, Request, Symmetry, member_seed};
use levelwright_grid::logic::{Grade, Technique};
use levelwright_grid::quality::Minimality;
use levelwright_grid::{Puzzle, Regions};

use crate::{made, proved};

fn generator(families: &[Family], size: u8, grade: Grade, adjust: impl FnOnce(&mut Request)) -> Generator {
    let mut request = Request::new(families, size, Some(grade));
    adjust(&mut request);
    Generator::new(request).unwrap()
}

fn promised() -> Vec<(Family, u8, Grade)> {
    let mut all: Vec<_> = Grade::ALL.map(|grade| (Family::Classic, 9, grade)).into();
    all.extend((5..=9).flat_map(|size| Grade::ALL[..4].iter().map(move |&grade| (Family::Skyscrapers, size, grade))));
    all.extend(Family::ALL[2..].iter().flat_map(|&family| [Grade::Easy, Grade::Hard].map(|grade| (family, 9, grade))));
    all.extend([4, 6, 12, 16].map(|size| (Family::Classic, size, Grade::Easy)));
    all.push((Family::Skyscrapers, 4, Grade::Hard));
    all
}

#[test]
fn each_promised_request_gives_exactly_its_grade_by_both_paths_and_in_either_branching_order() {
    for (seed, (family, size, grade)) in (0..).zip(promised()) {
        let generated = made(family, size, grade, seed);
        let mut logic = proved(&generated.puzzle);
        assert!(generated.puzzle.is_solved_by(&generated.solution));
        assert_eq!((logic.solve().grade(), logic.rate().grade), (grade, grade), "{family} {size}");
        for cap in Grade::ALL.into_iter().take(5) {
            assert_eq!(logic.finishes(cap), cap >= grade, "{family} {size} {grade}, capped at {cap}");
        }
        let reversed = generator(&[family], size, grade, |it| it.reversed = true).generate(seed);
        assert_eq!(reversed.as_ref(), Ok(&generated));
    }
}

#[test]
fn a_puzzle_does_not_depend_on_those_made_before_it() {
    for family in [Family::Classic, Family::Skyscrapers, Family::Irregular, Family::Killer] {
        let batch = generator(&[family], 6, Grade::Medium, |_| {}).batch(9, 5, Rank::Difficulty, &|_, _| false);
        assert_eq!(batch.ranked.len(), 5);
        assert!(batch.ranked.is_sorted_by(|a, b| a.rating.rating >= b.rating.rating));
        for it in batch.ranked {
            assert_eq!(it.generated, made(family, 6, Grade::Medium, member_seed(9, it.member)));
        }
    }
}

#[test]
fn every_latin_square_of_size_four_can_come_out() {
    let mut generator = generator(&[Family::Skyscrapers], 4, Grade::Easy, |_| {});
    let squares: BTreeSet<Vec<u8>> = (0..12_000).map(|seed| generator.generate(seed).unwrap().solution).collect();
    assert_eq!(squares.len(), 576);
}

#[test]
fn givens_have_the_symmetry_asked_for() {
    let images: [fn(usize, usize) -> usize; 6] = [
        |r, c| (8 - r) * 9 + 8 - c,
        |r, c| c * 9 + 8 - r,
        |r, c| (8 - r) * 9 + c,
        |r, c| r * 9 + 8 - c,
        |r, c| c * 9 + r,
        |r, c| (8 - c) * 9 + 8 - r,
    ];
    for (&symmetry, image) in Symmetry::ALL[1..].iter().zip(images) {
        let it = generator(&[Family::Classic], 9, Grade::Medium, |it| it.symmetry = symmetry).generate(1).unwrap();
        let givens = &it.puzzle.givens;
        assert!(it.symmetric && (0..81).all(|at| (givens[at] == 0) == (givens[image(at / 9, at % 9)] == 0)));
    }
}

#[test]
fn minimal_givens_are_each_needed_and_a_broken_symmetry_is_reported() {
    let adjust = |it: &mut Request| (it.minimal, it.symmetry) = (true, Symmetry::QuarterTurn);
    let it = generator(&[Family::Classic], 9, Grade::Easy, adjust).generate(1).unwrap();
    assert_eq!((it.minimality, it.symmetric), (Some(Minimality::Proved), false));
    for at in (0..81).filter(|&at| it.puzzle.givens[at] != 0) {
        let mut fewer = it.puzzle.givens.clone();
        fewer[at] = 0;
        assert_eq!(Solver::new(&it.puzzle).solve(&fewer, &Options::default()).verdict(), Verdict::Ambiguous);
    }
}

#[test]
fn density_changes_the_number_of_marks() {
    for family in [Family::Killer, Family::Thermo, Family::Kropki, Family::Inequality] {
        let marks = |&density: &Density| {
            generator(&[family], 9, Grade::Easy, |it| it.density = density).generate(3).unwrap().puzzle.rules.len()
        };
        assert!(Density::ALL.iter().map(marks).is_sorted_by(|a, b| a < b), "{family}");
    }
}

#[test]
fn each_rule_of_a_mix_can_be_made_necessary() {
    let mix = [Family::Thermo, Family::Irregular, Family::Xv];
    let it = generator(&mix, 9, Grade::Medium, |it| it.rules_needed = true).generate(1).unwrap();
    assert!(matches!(it.puzzle.regions, Regions::Irregular(_)));
    for kind in ["thermometer", "xv"] {
        let mut without = it.puzzle.clone().into_document();
        without.rules.retain(|clue| clue.rule.kind().id != kind);
        let outcome = levelwright_grid::exact::solve(&Puzzle::new(without).unwrap(), &Options::default());
        assert_eq!(outcome.verdict(), Verdict::Ambiguous);
    }
}

#[test]
fn profiles_are_met() {
    let rate = |grade, adjust: &dyn Fn(&mut Request)| {
        generator(&[Family::Classic], 9, grade, adjust).generate(1).unwrap().rate()
    };
    for technique in [Technique::XWing, Technique::UniqueRectangle1] {
        assert_eq!(rate(technique.grade(), &|it| it.profile.hardest = Some(technique)).hardest, Some(technique));
    }
    let rating = rate(Grade::Hard, &|it| {
        it.profile.forbid = vec![Technique::Claiming];
        it.profile.require = vec![Technique::HiddenPair];
        it.profile.min.insert(Technique::NakedPair, 2);
        it.profile.max.insert(Technique::Pointing, 3);
    });
    let counts = [Technique::Claiming, Technique::HiddenPair, Technique::NakedPair, Technique::Pointing];
    assert!(matches!(counts.map(|it| rating.count(it)), [0, (1..), (2..), ..=3]), "{rating:?}");
}

#[test]
fn an_impossible_request_ends_within_its_budget_and_says_why() {
    let mut tiny = generator(&[Family::Skyscrapers], 3, Grade::Master, |it| it.max_tries = Some(50));
    assert!(tiny.generate(1).unwrap_err().to_string().starts_with("no puzzle in 50 tries: 50 too easy"));
    let batch = tiny.batch(1, 3, Rank::FewestGivens, &|_, _| false);
    assert_eq!((batch.ranked.len(), batch.failures.len()), (0, 3));
    assert_eq!(tiny.batch(1, 3, Rank::MostGivens, &|_, tries| tries == 5).failures[0].1.cause(), Rejection::Cancelled);
    let no_grid = generator(&[Family::AntiKing], 4, Grade::Easy, |_| {}).generate(1);
    assert_eq!(no_grid.unwrap_err().cause(), Rejection::Impossible);

    let mut request = Request::new(&[Family::Classic], 9, Some(Grade::Easy));
    request.profile.require = vec![Technique::XWing];
    assert!(request.check().unwrap_err().contains("needs x-wing, which is expert"));
    assert!(Request::new(&[Family::Classic], 7, None).check().unwrap_err().contains("`size` is 7"));
}

#[test]
fn a_technique_that_cannot_apply_is_refused() {
    for (family, technique) in
        [(Family::Classic, Technique::KillerCombinations), (Family::Skyscrapers, Technique::Pointing)]
    {
        let mut request = Request::new(&[family], 6, None);
        request.profile.require = vec![technique];
        assert!(request.check().unwrap_err().contains(&format!("{technique}, which never applies to {family}")));
    }
}

#[test]
fn advice_names_the_options_that_bear_on_the_request() {
    let adjust = |it: &mut Request| (it.min_givens, it.max_tries) = (78, Some(2));
    let failure = generator(&[Family::Classic], 9, Grade::Master, adjust).generate(1).unwrap_err().to_string();
    assert!(failure.ends_with("ask for a lower `min_givens`, a lower grade or a larger size"), "{failure}");
}
