//! Files of levels as games ship them. `LEVEL_FILE_CASES` runs more cases of damage than the usual few thousand.

use levelwright_engine::Rng;
use levelwright_plan::{FileLevel, Finding, LevelChoices, LevelFile, LevelReader, StoredAnswer, WrittenMoves};
use serde_json::{Value, json};

use crate::project::{Project, Run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files");

const XSB: &str = "Title: Two rooms\nAuthor: Ann\nA set for beginners.\n\n; 1\n\n#####\n#@$.#\n#####\nTitle: First\n\
    Date: 2020\nComment:\n#not a row#\n\nstill words\nComment-End:\nSolution (1/1)\nR\n\n\
    ; 2\n'Long one'\n ######\n#@ $ .#\n#######\nAuthor: Bo\nPar: 3\nSolution: r\nRR\n";
const SHEET: &str = "Sunday set;;\n\nName; Board; Par; Theme; Moves\nOne; ##./#../...; 1,0; x;\n;;;;\n\
    Two;\"#.\n..\"; 3; y; r1c1 r1c2\nThree; ; 2\nName; Board; Par; Theme; Moves\nFour;[[1]];;;\"[\"\"r1c1\"\"]\"\nTotal;;6";
const NESTED: &str = r#"{"meta": {"tags": ["a"]}, "packs": [
    {"levels": [{"board": [1], "info": {"best": 4}, "solution": "x"},
                {"board": [2], "title": "Second", "colour": 1}]},
    {"levels": [{"board": [3]}]}]}"#;

fn read_with(path: &str, text: &str, choices: &LevelChoices) -> Result<LevelFile, Box<Finding>> {
    let engine = levelwright_games::engine("lights-out").unwrap();
    LevelReader { path, choices, engine: &*engine, board_synonyms: &[] }.read(text)
}

fn read(text: &str) -> LevelFile {
    read_with("levels", text, &LevelChoices::default()).unwrap()
}

fn refusal(path: &str, text: &str, choices: &LevelChoices) -> String {
    let finding = read_with(path, text, choices).unwrap_err();
    format!("{}; {}", finding.message, finding.fix)
}

fn each<T>(file: &LevelFile, part: impl Fn(&FileLevel) -> T) -> Vec<T> {
    file.levels.iter().map(part).collect()
}

fn names(file: &LevelFile) -> Vec<String> {
    each(file, |level| level.name.clone().unwrap_or_default())
}

fn boards(file: &LevelFile) -> Value {
    json!(each(file, |level| level.board.clone().ok()))
}

/// Audits a file in a copy of the samples' folder.
pub(crate) fn audit(project: &Project, arguments: &str) -> Run {
    project.shell(&format!("cp -r '{SAMPLES}'/* .; cp adapters/* .; levelwright audit {arguments}"))
}

pub(crate) fn found(project: &Project, arguments: &str) -> Vec<String> {
    let findings = audit(project, &format!("--json {arguments}")).findings();
    findings.iter().map(|it| format!("{} {}", it["rule"].as_str().unwrap(), it["line"])).collect()
}

#[test]
fn sound_samples_pass_with_no_script() {
    for (arguments, count) in [
        ("07-puzzle-then-answer.txt --engine sudoku", "2 levels"),
        ("08-two-games.opensudoku --engine sudoku", "2 levels"),
        ("11-sudoku-arrays.json --engine sudoku", "2 levels"),
        ("12-sudoku-strings.json --engine sudoku", "2 levels"),
        ("13-bare-boards.json -- python3 jam.py", "1 level"),
        ("15-line-as-one-word.jsonl -- python3 soko.py", "1 level"),
        ("17-towers.sav --engine skyline", "1 level"),
        ("19-penpa-skyscrapers.txt --engine skyline --outside skyscrapers", "1 level"),
        ("26-title-above-header.csv --engine sudoku", "2 levels"),
    ] {
        audit(&Project::empty(), arguments).expect(0, &[count]);
    }
}

#[test]
fn faulty_samples_give_their_findings_on_their_lines() {
    let project = Project::empty();
    for (arguments, expected) in [
        ("02-wrong-stored-answer.csv --engine sudoku", &["proof-failed 3"][..]),
        ("04-par-under-another-key.jsonl --engine lights-out --par optimalMoves", &["wrong-par 1"]),
        ("09-one-short-row.sdm --engine sudoku", &["bad-board 2", "not-unique 3"]),
        ("10-lights-arrays.jsonl --engine lights-out", &["wrong-par 1"]),
        ("14-sheet.csv -- python3 kub.py", &["wrong-par 3"]),
        ("24-towers-id-then-grid.txt --engine skyline", &["proof-failed 1"]),
    ] {
        assert_eq!(found(&project, arguments), expected, "{arguments}");
    }
    audit(&project, "04-par-under-another-key.jsonl --engine lights-out").expect(0, &["optimalMoves"]);
    audit(&project, "14-sheet.csv -- python3 kub.py").expect(1, &["level 2 (second)"]);
}

#[test]
fn a_wrong_answer_is_found_wherever_a_grid_game_stores_it() {
    let project = Project::empty();
    let (puzzle, wrong) = ("1..4.4.2..4.4..1", "1324341221434321");
    let rows = json!([[1, 0, 0, 4], [0, 4, 0, 2], [0, 0, 4, 0], [4, 0, 0, 1]]);
    for text in [
        format!("{puzzle}\n{wrong}"),
        json!([{ "board": rows, "solution": wrong }]).to_string(),
        json!({ "data": { "easy": [{ "id": 1, "grid": rows, "answer": wrong }] } }).to_string(),
    ] {
        project.write("levels", &text);
        assert_eq!(found(&project, "levels --engine sudoku"), ["proof-failed 1"], "{text}");
    }
    let sheet = std::fs::read_to_string(format!("{SAMPLES}/02-wrong-stored-answer.csv")).unwrap();
    project.write("levels", format!("```\n{}```", sheet.replace(&sheet[16..97], "n/a")));
    assert_eq!(found(&project, "levels --engine sudoku"), ["bad-board 3", "proof-failed 4"]);
    for sound in [json!([rows]).to_string(), rows.to_string(), json!({ "puzzles": [puzzle] }).to_string()] {
        project.write("levels", &sound);
        project.run("audit levels --engine sudoku").expect(0, &["1 level"]);
    }
}

#[test]
fn an_answer_that_has_lost_a_digit_is_wrong() {
    let project = Project::empty();
    let sheet = std::fs::read_to_string(format!("{SAMPLES}/02-wrong-stored-answer.csv")).unwrap();
    let (puzzle, answer) = sheet.lines().nth(1).unwrap().split_once(',').unwrap();
    for text in [format!("{puzzle} {}", &answer[1..]), format!("quizzes,solutions\n{puzzle},{}", &answer[1..])] {
        project.write("levels", text);
        project.run("audit levels --engine sudoku").expect(1, &["proof-failed", "80 cells, the puzzle has 81"]);
        project.run("puzzle judge levels").expect(1, &["80 cells, the puzzle has 81"]);
    }
}

#[test]
fn no_part_of_a_file_is_dropped_in_silence() {
    let beside = read(r#"{"levels": [{"board": 1}], "title": "A", "bonus": {"board": 2}, "solutions": ["up"]}"#);
    assert_eq!(beside.unused, ["/bonus", "/solutions"]);
    assert_eq!(boards(&read("board\": 1}\n{\"board\": 2}\n{\"board\": 3}")), json!([null, 2, 3]));
    assert_eq!(read("ab\nba\nPar: 2\nPar: 9").unused, ["a level's second Par"]);
    for below in ["c,3", "\"c\",3\nd,4"] {
        let sheet = format!("name,board\na,1\n\"b,2\n{below}");
        let finding = read_with("levels.csv", &sheet, &LevelChoices::default()).unwrap_err();
        assert!(finding.message.contains("not closed") && finding.line == Some(3), "{finding:?}");
    }
}

#[test]
fn json_lists_are_found_at_any_depth_and_several_need_a_choice() {
    let said = refusal("levels", NESTED, &LevelChoices::default());
    assert!(
        said.contains("`/packs/0/levels` (2), `/packs/1/levels` (1)") && said.contains("'/packs/*/levels'"),
        "{said}"
    );
    let at = |pointer: &str| LevelChoices { levels_at: Some(pointer.to_owned()), ..LevelChoices::default() };
    let file =
        read_with("levels", NESTED, &LevelChoices { par: Some("info.best".to_owned()), ..at("/packs/*/levels") });
    let file = file.unwrap();
    assert_eq!((boards(&file), each(&file, |level| level.line)), (json!([[1], [2], [3]]), vec![2, 3, 4]));
    assert_eq!(
        (file.levels[0].par, names(&file)[1].as_str(), &file.unused),
        (Some(4), "Second", &vec!["colour".into(), "/meta".into()])
    );
    assert_eq!(file.levels[0].answer, Some(StoredAnswer::Unchecked(json!("x"))));
    assert!(refusal("levels", NESTED, &at("/packs/0/level")).contains("the file has `levels`"));
    let unknown_key = LevelChoices { par: Some("best".to_owned()), ..at("packs.0.levels") };
    assert!(refusal("levels", NESTED, &unknown_key).contains("no level has `best`; give `--par` one of `info`"));

    let by_name = read(r#"{"game": {"z": {"board": 1}, "a": {"board": 2}}}"#);
    assert_eq!((names(&by_name), boards(&by_name)), (vec!["z".into(), "a".into()], json!([1, 2])));
}

#[test]
fn an_item_with_no_board_is_the_board_less_what_is_said_about_it() {
    let file = read(r##"{"easy": [{"id": 7, "par": 1, "rows": ["#"], "moves": 9}, {"rows": ["."], "par": null}]}"##);
    assert_eq!(boards(&file), json!([{ "rows": ["#"], "moves": 9 }, { "rows": ["."] }]));
    assert_eq!((names(&file)[0].as_str(), file.levels[0].par), ("7", Some(1)));
    assert_eq!(boards(&read("[1, 0]\n[0, 1]")), json!([[1, 0], [0, 1]]));
    assert_eq!(
        boards(&read(r##"{"rows": ["#.", ".."]}"##)),
        json!([{ "rows": ["#.", ".."] }]),
        "the game takes it whole"
    );
}

#[test]
fn one_bad_level_spares_the_rest() {
    let deep = format!("{{\"board\": {}{}}}", "[".repeat(200), "]".repeat(200));
    let large = json!({ "board": vec![0; 500_001] });
    let file = read(&format!(
        "{{\"board\": 1}}\n{{\"board\": \n{{\"board\": 3, \"par\": \"x\"}}\n{deep}\n{large}\n{{\"board\": 6}}"
    ));
    assert_eq!(boards(&file), json!([1, null, null, null, null, 6]));
    for (level, words) in file.levels[1..].iter().zip(["not valid JSON", "`par` is \"x\"", "127 deep", "500000 keys"]) {
        assert!(level.board.as_ref().unwrap_err().contains(words), "{level:?}");
    }
    assert!(
        refusal("levels", "[\n{\"board\": 1}\n{\"board\": 2}\n]", &LevelChoices::default()).contains("not valid JSON")
    );
}

#[test]
fn a_sheet_is_read_below_its_header_with_any_delimiter() {
    let file = read(SHEET);
    assert_eq!(
        (names(&file).join(" "), each(&file, |level| level.line)),
        ("One Two Three Four".into(), vec![4, 6, 8, 10])
    );
    assert_eq!((boards(&file), &file.unused), (json!([null, "#.\n..", null, [[1]]]), &vec!["Theme".into()]));
    assert_eq!(file.levels[1].moves, Some(WrittenMoves::Text("r1c1 r1c2".into())));
    assert_eq!(file.levels[3].moves, Some(WrittenMoves::List(vec!["r1c1".into()])));
    let digits = "100000000072000000050000600001";
    assert_eq!(boards(&read(&format!("board\tpar\n{digits}\t2\n12\t2\n012"))), json!([digits, 12, "012"]));
    assert!(read("board,par\n1,2\n1,2,3").levels[1].board.as_ref().unwrap_err().contains("3 cells"));
    let said = refusal("levels.csv", "id,cells\n1,#", &LevelChoices::default());
    assert!(said.contains("`id`, `cells`") && said.contains("--board"), "{said}");
    let chosen = LevelChoices { board: Some("Cells".to_owned()), ..LevelChoices::default() };
    assert_eq!(boards(&read_with("-", "id,cells\n1,#", &chosen).unwrap()), json!(["#"]));
}

#[test]
fn a_row_of_units_is_no_level_and_one_that_has_lost_its_board_is() {
    for units in [",-,", "-,moves,-", "(text),(moves),[rows]"] {
        assert_eq!(boards(&read(&format!("name,par,board\n{units}\nOne,2,#"))), json!(["#"]), "{units}");
    }
    for lost in ["First,,", ",2,"] {
        assert_eq!(boards(&read(&format!("name,par,board\n{lost}\nOne,2,#"))), json!([null, "#"]), "{lost}");
    }
}

#[test]
fn text_has_its_titles_authors_and_solutions_above_or_below_its_boards() {
    let file = read(XSB);
    assert_eq!(
        boards(&file),
        json!([{ "rows": ["#####", "#@$.#", "#####"] }, { "rows": [" ######", "#@ $ .#", "#######"] }])
    );
    assert_eq!((names(&file).join("|"), each(&file, |level| level.line)), ("First|2".into(), vec![7, 22]));
    assert_eq!(
        each(&file, |level| (level.author.clone().unwrap(), level.par)),
        [("Ann".into(), None), ("Bo".into(), Some(3))]
    );
    assert_eq!(each(&file, |level| level.moves.clone().unwrap()), ["R", "rRR"].map(|it| WrittenMoves::Text(it.into())));
    assert_eq!(file.unused, ["Date"]);
    for layout in [
        "; A\n\n@\n\n; B\n\n@",
        "; A\n@\n; B\n@",
        "@\n; A\n\n@\n; B",
        "@\n\n; A\n\n@\n\n; B",
        "Title: A\n@\n\nTitle: B\n@",
        "Title: All\n\nTitle: A\n@\nTitle: B\n@",
        "Title: All\n\n@\nTitle: A\n@\nTitle: B",
        "; By Ann\n\n; Title: A\n\n@\n\n\n; Title: B\n\n@\n\n; The end",
    ] {
        let file = read(&layout.replace('@', "size 2\nab\nba"));
        assert_eq!(names(&file), ["A", "B"], "{layout}");
        assert_eq!(file.levels[1].board, Ok(json!({ "rows": ["size 2", "ab", "ba"] })), "{layout}");
    }
}

#[test]
fn moves_are_read_in_the_one_way_that_wins() {
    let project = Project::empty();
    let line =
        |moves: &str, board: Value| project.write("levels", json!({ "board": board, "moves": moves }).to_string());
    for (moves, expected) in
        [("rRR", None), ("r R\nR", None), ("r2R", None), ("r;R;R", None), ("rrR", Some("proof-failed 1"))]
    {
        line(moves, json!(["#######", "#@ $ .#", "#######"]));
        assert_eq!(found(&project, "levels -- python3 soko.py"), Vec::from_iter(expected), "{moves}");
    }
    audit(&project, "levels -- python3 soko.py").expect(1, &["illegal move 2"]);
    for moves in ["x+y-x+", "x+ y- x+"] {
        line(moves, json!({ "goal": [2, -1, 0] }));
        assert_eq!(found(&project, "levels -- python3 walk3.py"), [""; 0], "{moves}");
    }
    // Three steps to the right, with names that run together in two ways, or that are directions.
    for (steps, moves, expected) in [
        ("{'a': 1, 'b': 2, 'ab': 3}", "abab", &["unknown 1"][..]),
        ("{'a': 1, 'b': 2, 'ab': 3}", "ab ab", &[]),
        ("{'right': 2, 'left': -1}", "rRr", &[]),
        ("{'r': 2, 'l': -1}", "rRR", &[]),
        ("{'r': 2, 'R': -1}", "rRR", &["proof-failed 1"]),
    ] {
        let node = "def node(at): return {'state': at, 'outcome': 'won' if at == 6 else 'playing'}";
        let expand =
            format!("lambda states: [[{{'move': m, **node(at + by)}} for m, by in {steps}.items()] for at in states]");
        project.write(
            "steps.py",
            format!("from rpc import serve\n{node}\nserve(start=lambda board: node(0), expand={expand})"),
        );
        line(moves, json!(0));
        assert_eq!(found(&project, "levels -- python3 steps.py"), expected, "{moves}");
    }
}

#[test]
fn files_over_a_limit_are_refused() {
    for (text, words) in [
        ("[]\n".repeat(500_001), "500000 levels"),
        ("#\n\n".repeat(500_001), "500000 levels"),
        (format!("board\n{}", "#\n".repeat(500_001)), "500000 levels"),
        (format!("board\tpar\n#{}", "\t".repeat(3_000_000)), "3000000 cells"),
        ("#\n".repeat(3_000_001), "3000000 lines"),
        (format!("{}[{{\"board\": 1}}]{}", "{\"a\":".repeat(100_000), "}".repeat(100_000)), "127 deep"),
    ] {
        let said = refusal("levels", &text, &LevelChoices::default());
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_damaged_file_gives_levels_in_order_or_a_finding() {
    const SPLINTERS: [&str; 20] = [
        "", "\n", "\n\n", "\"", ",", ";", "\t", "[", "]", "{", "}", ":", "#", "é", "board", "9", "*", "Title:",
        "Comment:", "null",
    ];
    let cases = std::env::var("LEVEL_FILE_CASES").map_or(5_000, |cases| cases.parse().unwrap());
    let (mut rng, engine) = (Rng::new(4), levelwright_games::engine("lights-out").unwrap());
    let everywhere = LevelChoices { levels_at: Some("/packs/*/levels".to_owned()), ..LevelChoices::default() };
    let lines = "{\"board\": [[1, 1], [1, 0]], \"moves\": \"r1c2r2c1 2rU\"}\n{\"board\": \"1\", \"moves\": \"r1c1\"}";
    for _ in 0..cases {
        let mut text: Vec<char> = rng.pick(&[XSB, SHEET, NESTED, lines]).unwrap().chars().collect();
        for _ in 0..=rng.below(4) {
            let start = rng.below(text.len() as u32) as usize;
            let end = text.len().min(start + rng.below(4) as usize);
            text.splice(start..end, rng.pick(&SPLINTERS).unwrap().chars());
        }
        let text = String::from_iter(text);
        for choices in [&LevelChoices::default(), &everywhere] {
            let Ok(file) = read_with("levels", &text, choices) else { continue };
            let lines = each(&file, |level| level.line as usize);
            assert!(lines.is_sorted() && lines.iter().all(|line| (1..=text.lines().count()).contains(line)), "{text}");
            for level in &file.levels {
                if let (Ok(board), Some(moves)) = (&level.board, &level.moves) {
                    assert_eq!(
                        moves.read(&*engine, board).is_ok(),
                        engine.replay(board, &[]).is_ok() || matches!(moves, WrittenMoves::List(_))
                    );
                }
            }
        }
    }
}
