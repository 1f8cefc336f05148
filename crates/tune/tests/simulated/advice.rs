//! Planted faults are found, and sound games are left alone. `--nocapture` prints the counts.

use levelwright_engine::{Play, StarRule};
use levelwright_tune::{Kind, Review, Seat};

use crate::world::{PACK, World, advised, totals};

const SEEDS: u32 = 200;

/// In how many seeded worlds something holds.
fn count(name: &str, holds: impl Fn(World) -> bool) -> usize {
    let count = (0..SEEDS).filter(|&seed| holds(World::sound(seed))).count();
    println!("{name}: {count} of {SEEDS}");
    count
}

fn by_totals(world: &mut World, players: usize) -> Review {
    let log = world.play(players);
    world.review(&totals(&log))
}

#[test]
fn a_sound_game_rarely_gets_advice_however_many_play_it() {
    for players in [5, 10, 30, 100] {
        let name = format!("advice on a sound game, {players} players");
        assert!(count(&name, |mut world| !world.played_by(players).advice.is_empty()) <= 6);
    }
    assert!(count("advice on sound totals", |mut world| !by_totals(&mut world, 200).advice.is_empty()) <= 6);
}

#[test]
fn a_wall_is_found_and_put_last_in_its_pack() {
    let is_found = |review: Review| {
        advised(&review).first() == Some(&(Kind::Wall, vec![6])) && review.retuning.order[PACK - 1] == 5
    };
    let with_a_wall = |mut world: World| {
        world.truths[5].ease = -2.0;
        world
    };
    assert!(count("wall, 10 players", |world| is_found(with_a_wall(world).played_by(10))) >= 150);
    assert!(count("wall, 30 players", |world| is_found(with_a_wall(world).played_by(30))) >= 190);
    assert!(count("wall in totals", |world| is_found(by_totals(&mut with_a_wall(world), 200))) >= 190);
}

#[test]
fn a_swapped_pair_is_found_though_par_does_not_show_it() {
    let is_mended = |mut world: World, players| {
        world.truths.swap(2, 7);
        let review = world.played_by(players);
        let slot = |level| review.retuning.order.iter().position(|&it| it == level);
        review.advice.iter().all(|advice| advice.kind == Kind::Order) && slot(7) < slot(2)
    };
    assert!(count("swapped pair, 10 players", |world| is_mended(world, 10)) >= 100);
    assert!(count("swapped pair, 30 players", |world| is_mended(world, 30)) >= 190);
    let mut world = World::sound(1);
    world.truths.swap(2, 7);
    assert_eq!(advised(&world.played_by(200)), [(Kind::Order, vec![3, 8])]);
}

#[test]
fn a_rest_level_and_a_curated_slot_stay_where_they_are() {
    for seat in [Seat::Rest, Seat::Tied] {
        let mut world = World::sound(2);
        world.truths[8] = world.truths[0];
        assert_eq!(advised(&world.played_by(100)), [(Kind::Order, vec![9])]);
        world.outline.levels[8].seat = seat;
        assert!(world.played_by(100).retuning.is_empty());
    }
}

#[test]
fn four_players_are_too_few_for_any_advice() {
    let mut world = World::sound(3);
    world.truths[0].ease = -9.0;
    world.truths[1].seconds *= 50.0;
    let review = world.played_by(4);
    assert!(review.advice.is_empty() && review.estimates.iter().all(|it| !it.is_judged() && it.time.is_some()));
}

#[test]
fn stars_that_nobody_earns_are_eased_and_no_result_loses_one() {
    let mut world = World::sound(4);
    world.truths[6].at_par = 0.0;
    let review = world.played_by(60);
    assert_eq!(advised(&review), [(Kind::StarsTooHard, vec![7])]);
    let (old, new) = (world.outline.levels[6].stars, review.retuning.stars[&6]);
    assert!(matches!(new, StarRule::Moves { three: 11..=13, two: 14..=16 }), "{old} became {new}");
    assert!((0..40).map(|moves| Play::win().with_moves(moves)).all(|play| new.stars(&play) >= old.stars(&play)));
}

#[test]
fn ten_testers_can_show_that_a_whole_pack_is_too_strict() {
    let mut world = World::sound(5);
    world.outline.packs[1].gate = 0;
    world.truths[..PACK].iter_mut().for_each(|truth| truth.at_par = 0.0);
    assert_eq!(advised(&world.played_by(10)), [(Kind::StarsTooHard, (1..=10).collect())]);
}

#[test]
fn stars_that_everybody_earns_are_tightened_only_before_release() {
    for is_released in [false, true] {
        let mut world = World::sound(6);
        let level = &mut world.outline.levels[6];
        (level.stars, level.is_released) = (StarRule::Moves { three: 30, two: 40 }, is_released);
        let review = world.played_by(60);
        assert_eq!(advised(&review), [(Kind::StarsTooEasy, vec![7])]);
        assert_eq!(review.advice[0].applies, !is_released);
        match review.retuning.stars.get(&6) {
            Some(rule) => assert!(!is_released && matches!(rule, StarRule::Moves { three: 10..=12, .. }), "{rule}"),
            None => assert!(is_released),
        }
    }
}

#[test]
fn score_and_time_rules_are_eased_to_what_a_quarter_reach() {
    let mut world = World::sound(7);
    let mut log = "player,level,won,seconds,score,hints\n".to_owned();
    for player in 1..=40 {
        log += &format!("p{player},5,1,{},{},0\n", 100 + player, 10 * player);
    }
    let rules = [
        (StarRule::Score { thresholds: [200, 500, 900] }, StarRule::Score { thresholds: [169, 170, 310] }),
        (StarRule::Time { seconds: 60 }, StarRule::Time { seconds: 110 }),
    ];
    for (old, new) in rules {
        world.outline.levels[4].stars = old;
        assert_eq!(world.review(&log).retuning.stars[&4], new);
    }
}

#[test]
fn a_gate_that_blocks_is_lowered_until_nine_in_ten_pass() {
    let mut world = World::sound(8);
    world.outline.packs[1].gate = 27;
    let log = world.play(50);
    let review = world.review(&log);
    assert_eq!(advised(&review), [(Kind::Gate, vec![])]);
    world.outline.packs[1].gate = review.retuning.gates[&1];
    assert!((17..=22).contains(&world.outline.packs[1].gate));
    assert!(world.review(&log).advice.is_empty());
}
