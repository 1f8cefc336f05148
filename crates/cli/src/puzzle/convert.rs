//! `puzzle convert`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use levelwright_formats::Format;

use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

#[derive(clap::Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    source: Source,
    /// The format to write, one puzzle to a line
    #[arg(long, value_name = "FORMAT", default_value = "json", ignore_case = true, value_parser = format_parser())]
    to: Format,
    /// Show what is enforced, what is only kept and what is left out, in place of converting
    #[arg(long, conflicts_with = "to")]
    preview: bool,
    /// Print the preview as a JSON object for each puzzle
    #[arg(long, requires = "preview")]
    json: bool,
}

pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}

impl Convert {
    pub(crate) fn run(&self) -> Status {
        if self.preview {
            let style = if self.json { Style::JsonWithWarnings } else { Style::TextWithWarnings };
            return stream::for_each(&self.source, Answers::Kept, style, |import| match import.preview() {
                preview if self.json => serde_json::to_string(&preview).map_err(|error| error.to_string()),
                preview => Ok(preview.to_string()),
            });
        }
        let style = if self.to == Format::Json { Style::Json } else { Style::Text };
        stream::for_each(&self.source, Answers::Kept, style, |import| {
            levelwright_formats::write(&import.puzzle, self.to).map_err(|error| error.to_string())
        })
    }
}
