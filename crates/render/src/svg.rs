//! A scene as SVG.

use std::fmt::{self, Write};

use levelwright_grid::Colour;

use crate::mark::{CAP_HEIGHT, plain};
use crate::{Mark, Scene, Shape};

/// User units to a cell. Browsers mismeasure text whose size is below one unit.
pub(crate) const UNIT: f32 = 64.0;

/// A length in cells, written in user units.
pub(crate) struct Units(pub(crate) f32);

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * UNIT * 100.0).round() / 100.0 + 0.0)
    }
}

fn escape(text: &str) -> String {
    plain(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(crate) fn paint(name: &str, colour: Option<Colour>) -> String {
    match colour.map(Colour::rgba) {
        None => String::new(),
        Some([red, green, blue, u8::MAX]) => format!(r##" {name}="#{red:02x}{green:02x}{blue:02x}""##),
        Some([red, green, blue, opacity]) => {
            let opacity = f32::from(opacity) / 255.0;
            format!(r##" {name}="#{red:02x}{green:02x}{blue:02x}" {name}-opacity="{opacity:.3}""##)
        }
    }
}

impl Scene {
    /// Small SVG for a web page or a thumbnail. Its text is set in the viewer's own sans-serif font.
    pub fn to_svg(&self) -> String {
        self.svg_with(element)
    }

    pub(crate) fn svg_with(&self, mut draw: impl FnMut(&Mark) -> String) -> String {
        let [x, y, width, height] = self.view.map(Units);
        let title = if self.title.is_empty() { format!("{0} by {0} puzzle", self.size) } else { escape(&self.title) };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" width=\"{width}\" \
             height=\"{height}\" role=\"img\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             text-anchor=\"middle\" font-family=\"Noto Sans, sans-serif\">\n<title>{title}</title>\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
        );
        for mark in &self.marks {
            svg += &draw(mark);
            svg.push('\n');
        }
        svg + "</svg>\n"
    }
}

pub(crate) fn element(mark: &Mark) -> String {
    let mut style = paint("fill", mark.fill) + &paint("stroke", mark.stroke);
    if mark.stroke.is_some() {
        let _ = write!(style, r#" stroke-width="{}""#, Units(mark.thickness));
    }
    if let Some(dash) = mark.dash {
        let _ = write!(style, r#" stroke-dasharray="{}""#, Units(dash));
    }
    if let Shape::Rectangle { centre, angle, .. }
    | Shape::Ellipse { centre, angle, .. }
    | Shape::Text { centre, angle, .. } = mark.shape
        && angle != 0.0
    {
        let _ = write!(style, r#" transform="rotate({angle} {} {})""#, Units(centre[0]), Units(centre[1]));
    }
    match mark.shape {
        Shape::Line { ref points } => {
            let points: Vec<String> = points.iter().map(|&[x, y]| format!("{},{}", Units(x), Units(y))).collect();
            format!(r#"<polyline points="{}"{style}/>"#, points.join(" "))
        }
        Shape::Rectangle { centre: [x, y], width, height, rounding, .. } => {
            let [x, y, width, height, rounding] =
                [x - width / 2.0, y - height / 2.0, width, height, rounding].map(Units);
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}"{style}/>"#)
        }
        Shape::Ellipse { centre: [x, y], width, height, .. } => {
            let [x, y, across, down] = [x, y, width / 2.0, height / 2.0].map(Units);
            format!(r#"<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}"{style}/>"#)
        }
        Shape::Text { centre: [x, y], ref text, size, .. } => {
            let [x, y, size] = [x, y + size * CAP_HEIGHT / 2.0, size].map(Units);
            format!(r#"<text x="{x}" y="{y}" font-size="{size}"{style}>{}</text>"#, escape(text))
        }
    }
}
