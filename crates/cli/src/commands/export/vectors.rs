//! Test vectors for the loader and its ports, worked out by the engine.

use jiff::civil::{Date, date};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ToSpan};
use levelwright_engine::{Pack, Play, Progress, ShareCode, StarRule};
use serde_json::{Value, json};

use super::{load_vectors, save_vectors};

pub(super) fn text() -> String {
    let sections = [
        ("stars", stars()),
        ("progress", progress()),
        ("today", today()),
        ("servedDate", served()),
        ("shareCode", codes()),
        ("badPlays", save_vectors::bad_plays()),
        ("saves", save_vectors::saves()),
        ("badSaves", save_vectors::bad_saves()),
        ("byNumber", save_vectors::by_number()),
        ("exports", load_vectors::exports()),
        ("badExports", load_vectors::bad_exports()),
    ];
    let section = |(name, cases): (&str, Vec<Value>)| {
        format!("\"{name}\":[\n{}\n]", cases.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"))
    };
    format!("{{\"format\":1,{}}}\n", sections.map(section).join(","))
}

fn stars() -> Vec<Value> {
    let win = Play::win();
    let by_moves = [4, 5, 6, 7, 8].map(|moves| (StarRule::Par { par: 5 }, win.with_moves(moves)));
    let by_score = [39, 40, 99, 100, 119, 120]
        .map(|score| (StarRule::Score { thresholds: [40, 100, 120] }, win.with_score(score)));
    let by_time = [(60, 0), (61, 0), (60, 1), (120, 1), (121, 0), (1, 2)]
        .map(|(seconds, hints)| (StarRule::Time { seconds: 60 }, win.with_time(seconds, hints)));
    let with_slack = [10, 11, 12, 13, 14].map(|moves| (StarRule::Moves { three: 11, two: 13 }, win.with_moves(moves)));
    let wins = by_moves.into_iter().chain(by_score).chain(by_time).chain(with_slack);
    let plays = wins.flat_map(|(rule, play)| {
        let mut loss = play;
        loss.won = false;
        [(rule, play), (rule, loss)]
    });
    plays.map(|(rule, play)| json!({"rule": rule, "play": play, "stars": rule.stars(&play)})).collect()
}

/// What a step is about, the packs at that time, a result to record and a save to merge.
type Step<'a> = (&'a str, &'a Vec<Pack>, Option<(&'a str, u8)>, Option<&'a Progress>);

/// One player's story. Each step starts from the save that the step before it ends with.
fn progress() -> Vec<Value> {
    let packs = |first: &str, gate: u32, second: &str| {
        vec![Pack::new("one", 0, first.chars()), Pack::new("two", gate, second.chars())]
    };
    let (released, updated) = (packs("abcd", 6, "ef"), packs("xbyacd", 18, "fz"));
    let mut tablet = Progress::default();
    tablet.record(&[], "b", 3);
    tablet.record(&[], "x", 1);
    tablet.record_daily("2027-01-01", "q", 2);
    let steps: [Step; _] = [
        ("a loss opens nothing", &released, Some(("a", 0)), None),
        ("a win opens the next level", &released, Some(("a", 3)), None),
        ("a worse result is not kept", &released, Some(("a", 1)), None),
        ("one star short of the gate", &released, Some(("b", 2)), None),
        ("the gate opens", &released, Some(("c", 1)), None),
        ("a level of the second pack", &released, Some(("e", 2)), None),
        ("an update inserts, moves, retires and raises the gate", &updated, None, None),
        ("a save from another device is merged", &updated, None, Some(&tablet)),
    ];
    let mut progress = Progress::default();
    let mut cases = Vec::new();
    for (about, packs, result, other) in steps {
        if let Some(other) = other {
            progress.merge(other);
        }
        if let Some((level, stars)) = result {
            progress.record(packs, level, stars);
        }
        progress.remember_open(packs);
        let open =
            |pack: &Pack| (0..pack.levels.len()).map(|index| progress.is_level_open(pack, index)).collect::<Vec<_>>();
        cases.push(json!({
            "about": about,
            "packs": packs,
            "merge": other,
            "record": result.map(|(id, stars)| json!({"id": id, "stars": stars})),
            "totalStars": progress.total_stars(),
            "starsMissing": packs.iter().map(|pack| progress.stars_missing(pack)).collect::<Vec<_>>(),
            "levelsOpen": packs.iter().map(open).collect::<Vec<_>>(),
            "save": progress,
        }));
    }
    cases
}

fn today() -> Vec<Value> {
    // New York's midnights either side of a clock change, and one instant in the first and last zones of a day.
    let moments = [
        ("2022-03-13T04:59:59Z", -300),
        ("2022-03-13T05:00:00Z", -300),
        ("2022-03-14T04:00:00Z", -240),
        ("2022-03-13T10:30:00Z", 840),
        ("2022-03-13T10:30:00Z", -660),
        ("2022-03-14T10:30:00Z", 840),
    ];
    let effective = date(2022, 3, 14);
    let mut cases = Vec::new();
    for (now, minutes) in moments {
        let under = |offset: i32| {
            let zone = TimeZone::fixed(Offset::from_seconds(offset * 60).expect("an offset of under a day"));
            zone.to_datetime(now.parse::<Timestamp>().expect("a valid instant")).date()
        };
        let (local, utc) = (under(minutes), under(0));
        let changing = json!({"rollover": "utc", "rolloverChange": {"before": "local", "effective": effective}});
        let policies = [
            (json!({"rollover": "local"}), local),
            (json!({"rollover": "utc"}), utc),
            (changing, if utc < effective { local } else { utc }),
        ];
        cases.extend(policies.map(
            |(calendar, date)| json!({"calendar": calendar, "now": now, "utcOffsetMinutes": minutes, "date": date}),
        ));
    }
    cases
}

fn served() -> Vec<Value> {
    let (from, until) = (date(2028, 2, 20), date(2028, 3, 4));
    let calendar: Vec<Date> = from.series(1.day()).take_while(|day| *day <= until).collect();
    let case = |day: Date| {
        let served = usize::try_from((day - from).get_days()).ok().map(|elapsed| calendar[elapsed % calendar.len()]);
        json!({"calendar": {"from": from, "until": until}, "date": day, "served": served})
    };
    [date(2028, 2, 19), from, date(2028, 2, 29), until, date(2028, 3, 5), date(2031, 7, 1)].map(case).into()
}

fn codes() -> Vec<Value> {
    let case = |moves: &[&str]| {
        let code = ShareCode::new("lights-out", "0123456789abcdef", moves);
        json!({"game": code.game, "id": code.level, "moves": moves, "code": code.to_string()})
    };
    [&[][..], &["r1c2"], &["r1c2=4", "→?>", "🎲~"]].map(case).into()
}
