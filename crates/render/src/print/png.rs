use levelwright_grid::Colour;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

use super::{Error, outline};
use crate::Scene;

/// The longest side of a PNG.
pub const MAX_PIXELS: u32 = 8192;

fn paint(colour: Colour) -> Paint<'static> {
    let ([red, green, blue, opacity], mut paint) = (colour.rgba(), Paint::default());
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

impl Scene {
    /// A PNG on white, whose longer side is `pixels` long.
    pub fn to_png(&self, pixels: u32) -> Result<Vec<u8>, Error> {
        let [left, top, width, height] = self.view;
        let scale = pixels as f32 / width.max(height);
        let [columns, rows] = [width, height].map(|side| ((side * scale).round() as u32).max(1));
        let mut pixmap = (1..=MAX_PIXELS).contains(&pixels).then(|| Pixmap::new(columns, rows)).flatten();
        let pixmap =
            pixmap.as_mut().ok_or_else(|| Error(format!("a PNG cannot be {pixels} pixels; use 1 to {MAX_PIXELS}")))?;
        pixmap.fill(Color::WHITE);
        let place = Transform::from_scale(scale, scale).pre_translate(-left, -top);
        for mark in &self.marks {
            let Some(path) = outline::path(&mark.shape).and_then(|path| path.transform(place)) else { continue };
            if let Some(fill) = mark.fill {
                pixmap.fill_path(&path, &paint(fill), FillRule::Winding, Transform::identity(), None);
            }
            if let Some(colour) = mark.stroke {
                let stroke = Stroke {
                    width: mark.thickness * scale,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: mark.dash.and_then(|dash| StrokeDash::new(vec![dash * scale; 2], 0.0)),
                    ..Stroke::default()
                };
                pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
            }
        }
        pixmap.encode_png().map_err(|error| Error(format!("the PNG could not be encoded: {error}")))
    }
}
