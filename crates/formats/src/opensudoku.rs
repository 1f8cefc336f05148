//! The XML of OpenSudoku: a `<game data="…"/>` for each puzzle.

use levelwright_grid::{Document, Regions};
use xmlparser::{Token, Tokenizer};

use crate::json::quoted;
use crate::{Error, Format, Import};

const CELLS: usize = 81;

/// One game's `data`.
pub(crate) struct Game<'a> {
    /// Its line in the text, from 1.
    pub(crate) line: usize,
    /// The attribute as it is written, and its value.
    attribute: &'a str,
    data: &'a str,
}

impl Game<'_> {
    /// A document of this game alone, on one line.
    pub(crate) fn alone(&self) -> String {
        format!("<opensudoku><game {}/></opensudoku>", self.attribute.replace(['\r', '\n'], " "))
    }
}

/// The games of a document, of which there is at least one.
pub(crate) fn games(text: &str) -> Result<Vec<Game<'_>>, Error> {
    let text = text.trim_start();
    let (mut games, mut element) = (Vec::new(), None);
    let (mut line, mut counted) = (1, 0);
    let foreign = |what: &str| Error::new(format!("this is {what}; of XML files, only OpenSudoku's can be read"));
    if ["<!doctype html", "<html"].iter().any(|start| crate::detect::starts_with_any_case(text, start)) {
        return Err(foreign("a web page"));
    }
    for token in Tokenizer::from(text) {
        let token = token.map_err(|error| Error::new(format!("bad XML: {error}")).on_line(error.pos().row as usize))?;
        match token {
            Token::ElementStart { local, .. } if element.is_none() && !local.eq_ignore_ascii_case("opensudoku") => {
                return Err(foreign(&format!("XML whose root is {}", quoted(&local))));
            }
            Token::ElementStart { local, .. } => element = Some(local.as_str()),
            Token::Attribute { local, value, span, .. }
                if local.eq_ignore_ascii_case("data") && element.is_some_and(|it| it.eq_ignore_ascii_case("game")) =>
            {
                line += text[counted..span.start()].matches('\n').count();
                counted = span.start();
                games.push(Game { line, attribute: span.as_str(), data: value.as_str() });
            }
            _ => {}
        }
    }
    if games.is_empty() {
        return Err(Error::new("the OpenSudoku file has no <game data=\"…\"/>; export it again"));
    }
    Ok(games)
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let games = games(input)?;
    if let Some(second) = games.get(1) {
        return Err(Error::new("here is a second puzzle; give one").on_line(second.line));
    }
    let data = games[0].data.replace("&#10;", " ").replace("&#xA;", " ").replace("&#xa;", " ");
    let document = match data.trim().strip_prefix("version:") {
        Some(rest) => read_played(rest.split_whitespace().nth(1).unwrap_or_default())?,
        None => crate::text::read_packed(data.trim())?,
    };
    Import::foreign(document, Format::OpenSudoku, Vec::new())
}

/// An export of games in play gives each cell as `digit|notes|editable|`. Later versions have two kinds of notes.
fn read_played(cells: &str) -> Result<Document, Error> {
    let fields: Vec<&str> = cells.trim_end_matches('|').split('|').collect();
    let unknown =
        || Error::new("this game is in a version of OpenSudoku's format that is not known; export it as .sdm");
    if ![3 * CELLS, 4 * CELLS].contains(&fields.len()) {
        return Err(unknown());
    }
    let mut document = Document::new(9, Regions::Boxes);
    document.progress.values = vec![0; CELLS];
    for (index, cell) in fields.chunks(fields.len() / CELLS).enumerate() {
        let grid = match cell[cell.len() - 1] {
            "0" => &mut document.givens,
            "1" => &mut document.progress.values,
            _ => return Err(unknown()),
        };
        grid[index] = cell[0].parse().map_err(|_| unknown())?;
    }
    Ok(document)
}
