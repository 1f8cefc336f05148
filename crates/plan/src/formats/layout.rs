//! How stored JSON is laid out in lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Compact JSON, but with a line for each item of the lists and maps that `spread` names, so that diffs are by level.
pub(crate) fn one_to_a_line(value: &impl Serialize, spread: &[&str]) -> String {
    let mut bytes = Vec::new();
    let layout = Layout { spread, open: Vec::new(), key: String::new(), is_in_key: false };
    value.serialize(&mut Serializer::with_formatter(&mut bytes, layout)).expect("stored types have string keys");
    bytes.push(b'\n');
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

struct Layout<'a> {
    spread: &'a [&'a str],
    /// The lists and maps that are being written, outermost first.
    open: Vec<Container>,
    /// The key of the value that comes next, which is empty in a list.
    key: String,
    is_in_key: bool,
}

struct Container {
    is_spread: bool,
    /// A board's own keys are the game's business, whatever they are called.
    is_the_games: bool,
    has_items: bool,
}

impl Layout<'_> {
    fn begin(&mut self, writer: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        let is_the_games =
            self.key == "board" || self.key == "tuning" || self.open.last().is_some_and(|outer| outer.is_the_games);
        let is_spread = !is_the_games && self.spread.contains(&self.key.as_str());
        self.open.push(Container { is_spread, is_the_games, has_items: false });
        writer.write_all(&[bracket])
    }

    fn begin_item(&mut self, writer: &mut (impl Write + ?Sized)) -> io::Result<()> {
        self.key.clear();
        let Some(container) = self.open.last_mut() else { return Ok(()) };
        if container.has_items {
            writer.write_all(b",")?;
        }
        container.has_items = true;
        if container.is_spread { writer.write_all(b"\n") } else { Ok(()) }
    }

    fn end(&mut self, writer: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        if self.open.pop().is_some_and(|container| container.is_spread && container.has_items) {
            writer.write_all(b"\n")?;
        }
        writer.write_all(&[bracket])
    }
}

impl Formatter for Layout<'_> {
    fn begin_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b'[')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, writer: &mut W, _first: bool) -> io::Result<()> {
        self.begin_item(writer)
    }

    fn end_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b'{')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, _first: bool) -> io::Result<()> {
        self.is_in_key = true;
        self.begin_item(writer)
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if self.is_in_key {
            self.key.push_str(fragment);
        }
        writer.write_all(fragment.as_bytes())
    }

    fn end_object_key<W: Write + ?Sized>(&mut self, _writer: &mut W) -> io::Result<()> {
        self.is_in_key = false;
        Ok(())
    }

    fn end_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b'}')
    }
}

#[test]
fn only_named_containers_outside_boards_are_spread() {
    let file =
        serde_json::json!({ "days": [], "levels": [{ "board": { "a": { "levels": [1, 2] } } }, [3, 4]], "b": {} });
    let expected = "{\"days\":[],\"levels\":[\n{\"board\":{\"a\":{\"levels\":[1,2]}}},\n[3,4]\n],\"b\":{}}\n";
    assert_eq!(one_to_a_line(&file, &["levels", "days"]), expected);
}
