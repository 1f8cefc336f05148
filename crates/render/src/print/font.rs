//! Noto Sans Regular, from the `ttf-noto-sans` crate: Latin, Greek and Cyrillic, set with no kerning.

use std::ops::Range;
use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use crate::{Scene, Shape};

pub(super) const DATA: &[u8] = ttf_noto_sans::REGULAR;
/// Outlines are drawn at this size, where the font's rounding costs nothing.
pub(super) const EM: f32 = 2048.0;

struct Font {
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let font = FontRef::new(DATA).expect("the embedded font is valid");
    let metrics = font.glyph_metrics(Size::new(EM), LocationRef::default());
    Font { characters: font.charmap(), metrics, outlines: font.outline_glyphs() }
});

pub(super) struct Glyph {
    pub(super) id: u32,
    /// In font sizes.
    pub(super) advance: f32,
    pub(super) bytes: Range<usize>,
}

/// A character that the font lacks becomes an empty box.
pub(super) fn glyphs(text: &str) -> impl Iterator<Item = Glyph> {
    text.char_indices().map(|(start, character)| {
        let id = FONT.characters.map(character).unwrap_or(GlyphId::NOTDEF);
        let advance = FONT.metrics.advance_width(id).unwrap_or(0.0) / EM;
        Glyph { id: id.to_u32(), advance, bytes: start..start + character.len_utf8() }
    })
}

/// In font sizes.
pub(super) fn width(text: &str) -> f32 {
    glyphs(text).map(|glyph| glyph.advance).sum()
}

/// The characters of a text that the embedded font lacks, each once. PNG and PDF show them as empty boxes.
pub(super) fn unprintable(text: &str) -> String {
    let mut lacking: Vec<char> =
        text.chars().filter(|&it| !it.is_control() && FONT.characters.map(it).is_none()).collect();
    lacking.sort_unstable();
    lacking.dedup();
    lacking.into_iter().collect()
}

impl Scene {
    /// The characters in the scene that the embedded font lacks. PNG and PDF show them as empty boxes.
    pub fn unprintable(&self) -> String {
        let texts =
            self.marks.iter().map(|mark| if let Shape::Text { text, .. } = &mark.shape { &text[..] } else { "" });
        unprintable(&texts.collect::<String>())
    }
}

/// A glyph at size [`EM`], with y running down from its baseline. A space has none.
pub(super) fn outline(id: u32) -> Option<Path> {
    let mut pen = Pen(PathBuilder::new());
    FONT.outlines.get(GlyphId::new(id))?.draw(Size::new(EM), &mut pen).ok()?;
    pen.0.finish()
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
