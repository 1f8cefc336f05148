//! Pages as a PDF, with real text in a subset of the embedded font.

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use levelwright_grid::Colour;
use tiny_skia::PathSegment;

use super::layout::{Item, Page};
use super::{Error, font, outline};
use crate::{Scene, Shape};

/// Points to a cell, in a PDF of one picture: about 17 mm.
const CELL: f32 = 48.0;

impl Scene {
    /// A PDF of one page, the size of the picture. For A4 or Letter, make a [`Book`](super::Book).
    pub fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        let picture = Item::Picture { at: [0.0; 2], scale: CELL, scene: self.clone() };
        write(&self.title, [self.view[2] * CELL, self.view[3] * CELL], &[Page { bookmark: None, items: vec![picture] }])
    }
}

pub(super) fn write(title: &str, [width, height]: [f32; 2], pages: &[Page]) -> Result<Vec<u8>, Error> {
    let font = Font::new(font::DATA.into(), 0).expect("the embedded font is valid");
    let settings = PageSettings::from_wh(width, height).ok_or_else(|| Error("the page has no size".to_owned()))?;
    let (mut document, mut bookmarks) = (krilla::Document::new(), Outline::new());
    for (index, page) in pages.iter().enumerate() {
        if let Some(name) = &page.bookmark {
            bookmarks.push_child(OutlineNode::new(name.clone(), XyzDestination::new(index, Point::from_xy(0.0, 0.0))));
        }
        let mut sheet = document.start_page_with(settings.clone());
        let mut surface = sheet.surface();
        for item in &page.items {
            match *item {
                Item::Text { at, size, ref text, colour } => draw_text(&mut surface, &font, at, size, text, colour),
                Item::Picture { at: [x, y], scale, ref scene } => {
                    let [x, y] = [x - scene.view[0] * scale, y - scene.view[1] * scale];
                    draw_scene(
                        &mut surface,
                        &font,
                        scene,
                        tiny_skia::Transform::from_row(scale, 0.0, 0.0, scale, x, y),
                    );
                }
            }
        }
    }
    document.set_metadata(Metadata::new().title(crate::mark::plain(title)).creator("Levelwright".to_owned()));
    document.set_outline(bookmarks);
    document.finish().map_err(|error| Error(format!("the PDF could not be written: {error:?}")))
}

fn ink(colour: Colour) -> (Paint, NormalizedF32) {
    let [red, green, blue, opacity] = colour.rgba();
    (
        rgb::Color::new(red, green, blue).into(),
        NormalizedF32::new(f32::from(opacity) / 255.0).unwrap_or(NormalizedF32::ONE),
    )
}

fn set_fill(surface: &mut Surface, colour: Option<Colour>) {
    surface.set_fill(colour.map(ink).map(|(paint, opacity)| Fill { paint, opacity, ..Fill::default() }));
}

fn draw_text(surface: &mut Surface, font: &Font, [x, y]: [f32; 2], size: f32, text: &str, colour: Colour) {
    let glyph = |it: font::Glyph| KrillaGlyph::new(GlyphId::new(it.id), it.advance, 0.0, 0.0, 0.0, it.bytes, None);
    let glyphs: Vec<KrillaGlyph> = font::glyphs(text).map(glyph).collect();
    set_fill(surface, Some(colour));
    surface.set_stroke(None);
    surface.draw_glyphs(Point::from_xy(x, y), &glyphs, font.clone(), text, size, false);
}

fn draw_scene(surface: &mut Surface, font: &Font, scene: &Scene, place: tiny_skia::Transform) {
    let scale = place.sx;
    // With no paint at all, krilla would fill in black.
    for mark in scene.marks.iter().filter(|mark| mark.fill.or(mark.stroke).is_some()) {
        if let (&Shape::Text { centre, ref text, size, angle }, Some(colour)) = (&mark.shape, mark.fill) {
            let points = size * scale;
            if points > 0.01 {
                let it = place
                    .pre_concat(outline::text_space(centre, text, size, angle))
                    .pre_scale(1.0 / points, 1.0 / points);
                surface.push_transform(&Transform::from_row(it.sx, it.ky, it.kx, it.sy, it.tx, it.ty));
                draw_text(surface, font, [0.0; 2], points, text, colour);
                surface.pop();
            }
        } else if let Some(path) = outline::path(&mark.shape).and_then(|path| convert(&path.transform(place)?)) {
            set_fill(surface, mark.fill);
            surface.set_stroke(mark.stroke.map(ink).map(|(paint, opacity)| Stroke {
                paint,
                opacity,
                width: mark.thickness * scale,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: mark.dash.map(|dash| StrokeDash { array: vec![dash * scale; 2], offset: 0.0 }),
                ..Stroke::default()
            }));
            surface.draw_path(&path);
        }
    }
}

fn convert(path: &tiny_skia::Path) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => builder.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(by, and, to) => builder.cubic_to(by.x, by.y, and.x, and.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}
