//! The estimates against the truth.

use levelwright_tune::Estimate;

use crate::world::{World, totals};

fn seconds(estimate: &Estimate) -> f64 {
    estimate.time.unwrap().seconds
}

fn is_near(value: f64, truth: f64, ratio: f64) -> bool {
    value < truth * ratio && truth < value * ratio
}

#[test]
fn the_intervals_hold_the_truth_about_four_times_in_five() {
    for (players, spread) in [(3, 0.1), (10, 0.1), (10, 0.4), (40, 0.1), (40, 0.4)] {
        let mut held = 0;
        for seed in 0..100 {
            let mut world = World::sound(seed);
            for level in 0..20 {
                world.truths[level].seconds *= (spread * world.normal()).exp();
            }
            for (estimate, truth) in world.played_by(players).estimates.iter().zip(&world.truths) {
                let time = estimate.time.unwrap();
                held += u32::from((time.low..=time.high).contains(&truth.seconds));
            }
        }
        println!("{players} players, levels {spread} off par: {held} of 2000 intervals hold");
        assert!((1400..=1850).contains(&held));
    }
}

#[test]
fn a_level_that_only_strong_players_reach_is_not_taken_for_easy() {
    let mut world = World::sound(1);
    let mut log = world.play(0);
    for player in 0..200 {
        let (skill, levels) = if player % 4 == 0 { (2.0, 20) } else { (-0.5, 10) };
        for level in 0..levels {
            world.attempt(&mut log, player, skill, level);
        }
    }
    let estimates = world.review(&log).estimates;
    let truth = world.truths[15].seconds / world.truths[5].seconds;
    assert!(is_near(seconds(&estimates[15]) / seconds(&estimates[5]), truth, 1.2));
    let late = &estimates[10..];
    let (rate, seen) = late
        .iter()
        .fold((0.0, 0.0), |(rate, seen), it| (rate + it.win_rate.unwrap(), seen + it.wins as f64 / it.attempts as f64));
    // Wins and losses say less of a player than times do, so win rates are corrected only in part.
    assert!(rate / 10.0 < seen / 10.0 - 0.02, "{rate} and {seen}");
}

#[test]
fn giving_up_makes_a_level_slower_than_its_winners_say() {
    let world = World::sound(2);
    let mut log = "player,level,won,seconds\n".to_owned();
    for player in 0..20 {
        log += &format!("p{player},1,1,20\np{player},3,1,25\n");
        log += &format!("p{player},2,{}\n", if player < 8 { "1,20" } else { "0,200" });
    }
    let estimates = world.review(&log).estimates;
    assert!(seconds(&estimates[1]) > 2.0 * seconds(&estimates[0]));
    assert!(is_near(estimates[1].win_rate.unwrap(), 0.4, 1.25));
}

#[test]
fn an_unplayed_level_leans_on_par_and_on_a_measure_that_has_proved_itself() {
    let mut world = World::sound(3);
    for (index, (level, truth)) in world.outline.levels.iter_mut().zip(&mut world.truths).enumerate() {
        level.measures.insert("traps".to_owned(), if index % 2 == 0 { 0.0 } else { 30.0 });
        truth.seconds *= if index % 2 == 0 { 1.0 } else { 2.0 };
    }
    let truths = world.truths.clone();
    world.truths.truncate(14);
    let estimates = world.played_by(30).estimates;
    for (estimate, truth) in estimates.iter().zip(truths).skip(14) {
        assert!(estimate.players == 0 && is_near(seconds(estimate), truth.seconds, 1.45));
    }
    let width = |estimate: &Estimate| estimate.time.unwrap().high / estimate.time.unwrap().low;
    assert!(width(&estimates[19]) > width(&estimates[5]));
}

#[test]
fn plentiful_totals_are_taken_at_their_word() {
    let mut world = World::sound(4);
    (world.truths[3].seconds, world.truths[6].ease) = (300.0, -1.0);
    let sheet = totals(&world.play(3000));
    for (estimate, row) in world.review(&sheet).estimates.iter().zip(sheet.lines().skip(1)) {
        let cells: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert!((estimate.win_rate.unwrap() - cells[2] / cells[1]).abs() < 0.01, "{row}: {estimate:?}");
        assert!(is_near(seconds(estimate), cells[3], 1.05), "{row}: {estimate:?}");
    }
}

#[test]
fn what_nothing_shows_is_not_made_up() {
    let world = World::sound(5);
    assert!(world.review("player,level,won,seconds").estimates.iter().all(|it| it.win_rate.is_none()));
    for log in ["player,level,won,seconds\nann,1,0,50", "level,attempts,wins\n1,900000000,0\n2,900000000,900000000"] {
        for estimate in world.review(log).estimates {
            assert!(estimate.time.is_none() && (0.0..=1.0).contains(&estimate.win_rate.unwrap()));
        }
    }
}
