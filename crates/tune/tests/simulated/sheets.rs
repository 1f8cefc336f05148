//! Files as games log them and spreadsheets save them.

use levelwright_tune::{Evidence, Numbering};

use crate::world::World;

const CLEAN: &str = "player,level,won,seconds,moves\nann,1,1,12.5,4\nann,2,0,1234.5,9\nbo,2,1,65,6\n";

fn figures(log: &str) -> String {
    let estimates = World::sound(0).review(log).estimates;
    format!("{:.6?}", estimates.iter().map(|it| (it.players, it.attempts, it.win_rate, it.time)).collect::<Vec<_>>())
}

#[test]
fn attempts_read_the_same_however_they_were_saved() {
    for log in [
        "player;level;won;seconds;moves\nann;1;WAHR;12,5;4\nann;2;FALSCH;1.234,5;9\nbo;2;WAHR;65;6",
        "Play-test, March\n\nUser ID\tLevel\tResult\tTime (m:ss)\n\t\t\t\nann\t1\twon\t0:12.5\nann\t2\tquit\t20:34.5\nbo\t2\tWon\t1:05\nTotal\t\t2\t1312",
        "player,level,won,seconds,version\nann,1,1,12.5,7\nann,2,0,1234.5,7\nbo,2,1,65,8",
        "sep=,\ndate,levelId,userId,success,duration_ms,\n2027-01-01,Level 1,ann,true,12500,\n2027-01-01,level_2,ann,false,\"1,234,500\",\n2027-01-02,2.0,bo,yes,65000,",
        "level, player, won, seconds\n,,,(s)\nabc0000000000000, ann, 1, 12.5\n# lunch\nlevel,player,won,seconds\n'ABC0000000000001,ann,0,1234.5\n=\"abc0000000000001\",bo,1,65",
    ] {
        assert_eq!(figures(log), figures(CLEAN), "{log}");
    }
}

#[test]
fn totals_read_the_same_however_they_were_saved() {
    let clean = figures("level,attempts,wins,seconds\n1,2000,1500,30\n2,1000,400,90\n");
    for log in [
        "Level;Starts;Completions;Median time (min)\n1;2.000;1.500;0,5\n2;1.000;400;1,5\nTotal;3.000;1.900;",
        "level,attempts,wins,total_seconds\n1,\"2,000\",\"1,500\",60000\n2,1000,400,90000\n3,0,0,",
        "date,level,attempts,won,avg seconds\n2027-01-01,1,500,400,30\n2027-01-02,1,1500,1100,30\n2027-01-01,2,1000,400,90",
    ] {
        assert_eq!(figures(log), clean, "{log}");
    }
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    let outline = World::sound(0).outline;
    for (log, line, cause) in [
        ("", 1, "no row names the columns"),
        ("Results\nplayer,level,seconds\nann,1,5", 2, "no column `won`"),
        ("level,won,Won\n1,1,0", 1, "mean the same"),
        ("player,level,won\n\nann,1,1\n\n\nann,2,maybe", 6, "`maybe` under `won` says neither"),
        ("player,level,won\nann,,1", 2, "the `level` cell is empty"),
        ("player,level,won\nann,0,1", 2, "count from 1"),
        ("player,level,won\nann,01/02/2027,1", 2, "not a date that can be read one way"),
        ("player,level,won\nann,99,1", 2, "no row names a level of this game"),
        ("player,level,won,seconds\nann,1,1,-5", 2, "not the length of one attempt"),
        ("player,level,won,seconds\nann,1,1,12,5", 2, "5 cells and the header has 4"),
        ("player;level;won;seconds\nann;1;1;1,234", 2, "decimal mark or a thousands mark"),
        ("player,level,won,moves\nann,1,1,2.5", 2, "not a whole number"),
        ("player,level,won\n\"ann,1,1\nbo,1,1\n", 2, "not closed"),
        ("level,attempts,wins\n1,5,6", 2, "more than the 5 attempts"),
    ] {
        let mistake = Evidence::new(20).read(log, &outline, &Numbering::new()).unwrap_err();
        assert!(mistake.line == line && mistake.cause.contains(cause), "{log}: {mistake:?}");
    }
}

#[test]
fn rows_for_levels_that_are_gone_are_counted_aloud() {
    let log = format!("{CLEAN}ann,0123456789abcdef,1,5,5\nann,21,1,5,5\n");
    let reading = Evidence::new(20).read(&log, &World::sound(0).outline, &Numbering::new()).unwrap();
    assert!(reading.rows == 3 && reading.notes[0].starts_with("left out 2 rows, from line 5"), "{reading:?}");
    assert_eq!(figures(&log), figures(CLEAN));
}
