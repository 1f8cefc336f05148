//! Text forms and Towers IDs, as files really hold them.

mod support;

use levelwright_formats::{Format, MAX_PUZZLE_BYTES, Splitter, read, write};
use levelwright_grid::Cell;
use levelwright_grid::rules::{Rule, Side, Skyscraper};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::support::{lines_of, read_file};

const LINE: &str = "1.3..6.8..5.7.91.3..........3.5..8.1..7.9.2..8.1.3..6.3..6.8..2.7.9.2..59.2.4..7.";

fn rows(spell: impl Fn(&str) -> String) -> Vec<String> {
    (0..9).map(|row| spell(&LINE[9 * row..][..9])).collect()
}

fn separated(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn banded(rule: &str, spell: impl Fn(&str) -> String) -> String {
    rows(spell).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

#[test]
fn every_text_form_reads_alone_and_twice_in_a_file() {
    let boxed = |row: &str| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..]);
    let framed = banded("|---+---+---|", |row| format!("|{}|", boxed(row)));
    let mut forms = vec![
        format!("\u{feff}{LINE}\r\n\r\n"),
        format!("{LINE}  # rated 2.3"),
        format!("17,\"{LINE}\",easy"),
        separated(LINE, ","),
        LINE.replace("...", "…"),
        rows(|row| separated(row, " ").replace('.', "·")).join("\n"),
        banded("-----------", boxed).replace('.', "•"),
        rows(str::to_owned).join(" "),
        rows(str::to_owned).join("\r\n"),
        format!("Grid 01\n{}", rows(|row| row.replace('.', "0")).join("\n")),
        format!("#AAnn\n#DFirst\n{}", rows(str::to_owned).join("\n")),
        format!("[Puzzle]\n{}", rows(str::to_owned).join("\n")),
        format!("*-----------*\n{framed}\n*-----------*\nVersion 4.2n"),
        banded("-----------", boxed),
        rows(|row| format!("| {} |", separated(&row.replacen('.', " ", 8), " | "))).join("\n"),
        rows(|row| format!("| {} |", separated(row, " | "))).join(&format!("\n|{}\n", "   |".repeat(9))),
        banded("---!---!---", |row| boxed(row).replace('.', "X").replace('|', "!")),
        banded("---+---+---", |row| boxed(row).replace('.', "-")).replace("---|---|---", "...|...|..."),
        banded("------+-------+------", |row| separated(&boxed(row), " ")),
        banded("", |row| boxed(row).replace('|', " ")),
        rows(|row| separated(row, ",").replace('.', "")).join("\n"),
        rows(|row| separated(row, ";").replace('.', "0")).join("\n"),
        rows(|row| separated(row, "\t").replace('.', "")).join("\n"),
        format!("My grid,,,,,,,,\n,,,,,,,,\n{}", rows(|row| separated(row, ",").replace('.', "")).join("\n")),
        rows(|row| separated(&row.replace('.', "0"), ".0,") + ".0").join("\n"),
        rows(|row| row.replace('.', "-")).join("\n"),
    ];
    forms.extend(["0", "X", "*", "_", "-", " "].map(|blank| LINE.replace('.', blank)));
    for form in forms {
        assert_eq!(read(&form).and_then(|it| write(&it.puzzle, Format::Text)).as_deref(), Ok(LINE), "{form}");
        assert_eq!(lines_of(&format!("{form}\n{form}\n")), [LINE, LINE], "{form}");
    }
}

#[test]
fn csv_takes_a_trailing_separator_and_names_a_bad_field() {
    let csv = rows(|row| separated(row, ",")).join("\n");
    assert_eq!(lines_of(&(csv.replace('\n', ",\n") + ",")), [LINE]);
    assert!(lines_of(&csv.replacen('5', "#N/A", 1))[0].starts_with("line 2: \"#N/A\" is not a digit"));
}

#[test]
fn headers_progress_and_solutions_are_kept() {
    let grid = rows(str::to_owned).join("\n");
    let sdk = format!("#AAnn\n#LEasy\n[Puzzle]\n{grid}\n[State]\n{}", grid.replacen('.', "2", 1));
    let puzzle = read_file(&sdk).remove(0).unwrap().puzzle;
    assert_eq!((puzzle.metadata.author.as_str(), puzzle.metadata.other["level"].as_str()), ("Ann", "Easy"));
    assert_eq!(puzzle.progress.values[..3], [0, 2, 0]);

    let sdx = rows(|row| separated(row, " ")).join("\n").replacen('.', "u2", 1).replace('.', "479");
    let puzzle = read(&sdx).unwrap().puzzle;
    assert_eq!((puzzle.progress.values[1], &puzzle.progress.centre[&Cell::new(0, 3)][..]), (2, &[4, 7, 9][..]));

    let solved = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let puzzle = read_file(&format!("quizzes,solutions\n{LINE},{solved}")).remove(0).unwrap().puzzle;
    assert_eq!(puzzle.solution.as_ref().unwrap()[..4], [1, 2, 3, 4]);
}

#[test]
fn other_sizes_read_in_each_spelling() {
    assert_eq!(lines_of("1..4.4.2..4.4..1\n.2.43..2.1..4.2."), ["1..4.4.2..4.4..1", ".2.43..2.1..4.2."]);
    let letters = format!("1AG{}", ".".repeat(253));
    for form in [letters.to_lowercase(), format!("09F{}", ".".repeat(253)), format!("011016{}", "00".repeat(253))] {
        assert_eq!(lines_of(&form), [letters.as_str()], "{form}");
    }
}

#[test]
fn a_bad_puzzle_names_its_line_and_spares_the_rest() {
    let file = format!(
        "My puzzles\n{LINE}\n\n{}\nnot a puzzle\n{{\"size\":9,\n{}\n{LINE}",
        &LINE[1..],
        LINE.replace('6', "q")
    );
    let lines = lines_of(&file);
    assert_eq!((lines.len(), lines[0].as_str(), lines[5].as_str()), (6, LINE, LINE));
    assert!(lines[1].starts_with("line 4: the puzzle has 80 cells; a 9x9 needs 81"), "{lines:?}");
    assert!(lines[2].starts_with("line 5: no puzzle found"), "{lines:?}");
    assert!(lines[3].starts_with("line 6: bad JSON"), "{lines:?}");
    assert!(lines[4].starts_with("line 7: r1c6 is \"q\""), "{lines:?}");

    let mut grid = rows(str::to_owned);
    grid[3].pop();
    assert!(lines_of(&format!("#AAnn\n{}", grid.join("\n")))[0].starts_with("line 5: this row has 8 cells"));
}

#[test]
fn json_reads_pretty_in_an_array_and_one_to_a_line() {
    let json = read(LINE).unwrap().puzzle.to_json();
    let value: serde_json::Value = serde_json::from_str(&json).unwrap();
    let array = serde_json::json!([value, value]);
    for file in [format!("{json}\n{json}"), format!("{value:#}\n{value:#}"), format!("{array}"), format!("{array:#}")] {
        assert_eq!(lines_of(&file), [LINE, LINE], "{file}");
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    assert!(lines_of(&"1".repeat(MAX_PUZZLE_BYTES + 1))[0].contains("over the limit"));
    assert!(read(&"{\"a\":".repeat(10_000)).unwrap_err().message.contains("recursion limit"));
}

#[test]
fn a_towers_id_places_clues_and_givens() {
    let id = "6:2/1//4/////3//2///2/5////2/2/1/5//,t3_1za";
    assert!(read(id).unwrap_err().message.contains("too many cells"));
    let id = id.replace("za", "n");
    let puzzle = read(&id).unwrap().puzzle;
    assert_eq!(puzzle.rules[2].rule, Rule::Skyscraper(Skyscraper { side: Side::Top, line: 4, count: 4 }));
    assert_eq!(puzzle.givens[Cell::new(3, 2).index(6)..][..2], [3, 1]);
    assert_eq!(write(&puzzle, Format::Tatham).unwrap(), id);
    assert!(write(&puzzle, Format::Text).unwrap_err().message.contains("skyscraper"));
    assert!(read("6dh#12345").unwrap_err().message.contains("random seed"));
    assert!(read("4:1/2/3").unwrap_err().message.contains("needs 16"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_puzzles_or_errors_with_lines(
        text in "(4:|N4Ig|\\[Puzzle\\]\n|\\{\"size\":4|#|)([0-4.]{4}\n|([0-4]?,){3,4}\n|[0-9.,/ |_aué{}\"%-]{0,20}\n?){0,12}"
    ) {
        for error in read_file(&text).into_iter().filter_map(Result::err) {
            prop_assert!(error.line.is_some_and(|line| line <= text.lines().count()), "{error}");
        }
    }
}

#[test]
fn headings_among_one_line_puzzles_are_skipped_and_stray_words_are_not() {
    let readable = |layout: &str| {
        let (mut splitter, mut records) = (Splitter::default(), Vec::new());
        layout.replace('@', "123.............").lines().for_each(|line| splitter.push(line, &mut records));
        splitter.finish(&mut records);
        records.iter().map(|record| record.read().is_ok()).collect::<Vec<_>>()
    };
    for layout in ["@\n\nHard ones\n@", "@\nHard ones:\n@", "@\nPuzzle 2\n@", "Snakes\n@\nLadders\n@"] {
        assert_eq!(readable(layout), [true, true], "{layout}");
    }
    assert_eq!(readable("@\nnot a puzzle\n@"), [true, false, true]);
}

#[test]
fn puzzles_are_read_out_of_generated_lines_and_packs() {
    let board = r#"{"size":4,"regions":"boxes","givens":["1..4",".4.2","..4.","4..1"]}"#;
    let generated = format!("{{\"seed\":1,\"puzzle\":{board}}}\n{{\"seed\":2,\"puzzle\":\"1..4.4.2..4.4..1\"}}\n");
    let level = format!("{{\"level\":1,\"board\":{board}}}");
    let pack = format!("{{\"format\":1,\"game\":\"sudoku\",\"levels\":[\n{level},\n{level}\n]}}\n");
    for file in [generated, pack] {
        assert_eq!(lines_of(&file), ["1..4.4.2..4.4..1"; 2], "{file}");
    }
}

#[test]
fn a_csv_may_put_solutions_first_and_its_odd_rows_are_named() {
    let solution = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let puzzle = solution.replace(['2', '5'], ".");
    assert_eq!(lines_of(&format!("solutions,quizzes\n{solution},{puzzle}\n")), [puzzle]);
    assert!(read(&format!("Sunday,{solution}")).unwrap().warnings[0].contains("may be a solution"));
    assert!(read(solution).unwrap().warnings.is_empty());
    let error = read_file(&format!(",,,,,,,,n/a\n{}", "1,,,,,,,,2\n".repeat(8))).remove(0).unwrap_err();
    assert!(error.line == Some(1) && error.message.contains("n/a"), "{error}");
}

#[test]
fn what_a_spreadsheet_adds_is_skipped_and_what_it_spoils_is_named() {
    let solution = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let puzzle = solution.replace(['2', '5', '7', '9'], ".");
    for total in [solution, "1.2E+81", &format!("{solution}7")] {
        assert_eq!(lines_of(&format!("puzzle,solution\n{puzzle},{solution}\nTotal,{total}\n")), [&*puzzle]);
    }
    assert_eq!(lines_of(&format!("Total,{puzzle}")), [&*puzzle]);
    for spoilt in ["1.23457E+80", &format!("{solution}.0")] {
        assert!(read(&format!("{puzzle},{spoilt}")).unwrap().warnings[0].contains("format the column as text"));
    }
    assert!(read(&format!("{puzzle},7.5")).unwrap().warnings.is_empty());
    assert!(
        lines_of("puzzle,solution\n1.034E+80,1.23457E+80")[0].starts_with("line 2: 1.034E+80 is a puzzle that was")
    );
    assert_eq!(lines_of("1E+00,,,4.00\n,4.0,,2\n,,4,\n4,,,1.00E+00"), ["1..4.4.2..4.4..1"]);
}

#[test]
fn our_json_reads_in_any_letter_case_and_names_the_line_of_a_mistake() {
    let clean =
        r#"{"size":4,"regions":"boxes","rules":[{"type":"anti-king"}],"metadata":{"title":"A B","other":{"K":"V"}}}"#;
    let typed =
        clean.replace("4", "4.0").replace("boxes", "Boxes").replace("anti-king", "ANTI_KING ").replace("size", "Size");
    assert_eq!(read(&typed).unwrap(), read(clean).unwrap());
    let error = read_file("\n\n{\n  \"regions\": \"none\",\n  \"size\": \"n/a\"\n}").remove(0).unwrap_err();
    assert!(error.line == Some(5) && error.message.ends_with("a whole number from 0 to 255"), "{error}");
}

#[test]
fn a_rounded_puzzle_alone_on_its_line_is_named() {
    assert!(lines_of("puzzle\n5.3007E+80")[0].contains("rounded as a number"));
}

#[test]
fn several_puzzles_on_one_line_are_all_read() {
    let other = LINE.replacen('1', ".", 1);
    for file in [format!(r#"["{LINE}", "{other}", "{other}"]"#), format!("{LINE} {other},{other}")] {
        assert_eq!(lines_of(&file), [LINE, &other, &other], "{file}");
        assert!(read(&file).unwrap_err().message.contains("second puzzle"));
    }
}

#[test]
fn a_short_grid_borrows_no_row_from_the_next() {
    let grid = rows(str::to_owned);
    for gap in ["", "Grid 02"] {
        let lines = lines_of(&format!("{}\n{gap}\n{}", grid[..8].join("\n"), grid.join("\n")));
        assert_eq!(lines, ["line 1: a grid 9 cells wide needs 9 rows, but this one has 8", LINE]);
    }
    assert_eq!(lines_of(&grid.join("\n\n")), [LINE]);
}

#[test]
fn grids_are_found_between_a_spreadsheets_margins_and_headings() {
    let blank = ".".repeat(9);
    let (top_empty, bottom_empty) = (blank.clone() + &LINE[9..], LINE[..72].to_owned() + &blank);
    let counting = "123456789".to_owned() + &LINE[9..];
    let puzzles = [LINE, &top_empty, &bottom_empty, &counting, LINE];
    // Each layout is the rows above a grid, and a row with `#` for its number and `@` for its cells.
    let layouts = [
        ("", "@"),
        (",,,,,,,,\n", "@"),
        (",,,,,,,,\n,,,,,,,,\n", "@"),
        ("Next,,,,,,,,\n,,,,,,,,\n", "@"),
        ("0,1,2,3,4,5,6,7,8\n", "@"),
        (",0,1,2,3,4,5,6,7,8\n", "#,@"),
        (",,,,,,,,,\n", ",@"),
        (",,,,,,,,,,\n", ",@,"),
        ("", "@,"),
    ];
    for (above, pattern) in layouts {
        let sheet = |puzzle: &&str| {
            let cells = |row: usize| separated(&puzzle[9 * row..][..9], ",").replace('.', "");
            let row = |row: usize| pattern.replace('#', &row.to_string()).replace('@', &cells(row)) + "\n";
            above.to_owned() + &(0..9).map(row).collect::<String>()
        };
        assert_eq!(write(&read(&sheet(&LINE)).unwrap().puzzle, Format::Text).unwrap(), LINE, "{above}{pattern}");
        assert_eq!(lines_of(&puzzles.iter().map(sheet).collect::<String>()), puzzles, "{above}{pattern}");
    }
    let sparse = format!(",1,2,,,,,,7,\n{}", ",,,,,,,,,\n".repeat(8));
    assert!(read(&sparse).unwrap().warnings[0].contains("both outer columns"));
    let ten = format!("{}10,,,,,,,,,1\n", ",,,,,,,,,\n".repeat(9));
    assert_eq!(read_file(&ten).remove(0).unwrap().puzzle.size, 10);
}

#[test]
fn a_margin_may_be_long_but_has_one_row_of_headings() {
    let grid = rows(|row| separated(row, ",")).join("\n");
    let margin = ",,,,,,,,\n".repeat(1000);
    assert_eq!(lines_of(&format!("{margin}{grid}\n{margin}")), [LINE]);
    assert!(lines_of(&format!("{margin}{}", grid.replacen(",8,", ",", 1)))[0].starts_with("line 1001: this row has 8"));
    let (mut splitter, mut records) = (Splitter::default(), Vec::new());
    (0..400).for_each(|_| splitter.push("1,2,3,4", &mut records));
    assert!(records.len() >= 78, "{} grids were handed over before the end", records.len());
}
