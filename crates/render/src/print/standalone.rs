//! SVG that carries its own letters.

use std::collections::BTreeSet;
use std::fmt::Write;

use tiny_skia::{Path, PathSegment, Transform};

use super::{font, outline, unprintable};
use crate::svg::{UNIT, element, paint};
use crate::{Mark, Scene, Shape};

impl Scene {
    /// SVG that looks the same everywhere: each glyph that it uses is embedded as an outline, under unpainted text that
    /// can be searched and copied. A text that the font cannot set is left to the viewer's fonts.
    pub fn to_standalone_svg(&self) -> String {
        let mut defined = BTreeSet::new();
        self.svg_with(|mark| match mark.shape {
            Shape::Text { centre, ref text, size, angle } if unprintable(text).is_empty() => {
                let space = outline::text_space(centre, text, size, angle).post_scale(UNIT, UNIT);
                let mut svg = format!("<g{}>", paint("fill", mark.fill));
                for (id, place) in outline::placed_glyphs(text) {
                    if defined.insert(id) {
                        let data = font::outline(id).as_ref().map(data).unwrap_or_default();
                        let _ = write!(svg, r#"<defs><path id="noto-{id}" d="{data}"/></defs>"#);
                    }
                    let Transform { sx, ky, kx, sy, tx, ty } = space.pre_concat(place);
                    let matrix = format!("{sx:.5} {ky:.5} {kx:.5} {sy:.5} {tx:.2} {ty:.2}");
                    let _ = write!(svg, r##"<use href="#noto-{id}" transform="matrix({matrix})"/>"##);
                }
                svg + "</g>" + &element(&Mark { fill: None, ..mark.clone() })
            }
            _ => element(mark),
        })
    }
}

fn data(path: &Path) -> String {
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{} {}", to.x, to.y),
        PathSegment::LineTo(to) => format!("L{} {}", to.x, to.y),
        PathSegment::QuadTo(by, to) => format!("Q{} {} {} {}", by.x, by.y, to.x, to.y),
        PathSegment::CubicTo(by, and, to) => format!("C{} {} {} {} {} {}", by.x, by.y, and.x, and.y, to.x, to.y),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(segment).collect()
}
