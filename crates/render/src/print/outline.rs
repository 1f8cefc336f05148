//! Shapes as paths, for the outputs that have no shapes of their own.

use levelwright_grid::Point;
use tiny_skia::{Path, PathBuilder, Transform};

use super::font::{self, EM};
use crate::Shape;
use crate::mark::CAP_HEIGHT;

/// How far along a tangent a cubic's handle reaches, to make a quarter circle.
const HANDLE: f32 = 0.552_284_8;

/// From a text's own space, where it starts at the origin and its size is 1, to the scene's.
pub(super) fn text_space([x, y]: Point, text: &str, size: f32, angle: f32) -> Transform {
    let centred = Transform::from_translate(x, y).pre_rotate(angle).pre_scale(size, size);
    centred.pre_translate(-font::width(text) / 2.0, CAP_HEIGHT / 2.0)
}

/// Each glyph of a text, and the transform from its outline to the text's own space.
pub(super) fn placed_glyphs(text: &str) -> impl Iterator<Item = (u32, Transform)> {
    font::glyphs(text).scan(0.0, |x, glyph| {
        let place = Transform::from_translate(*x, 0.0).pre_scale(1.0 / EM, 1.0 / EM);
        *x += glyph.advance;
        Some((glyph.id, place))
    })
}

pub(super) fn path(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Shape::Line { ref points } => {
            let ([x, y], rest) = points.split_first()?;
            path.move_to(*x, *y);
            rest.iter().for_each(|&[x, y]| path.line_to(x, y));
            path.finish()
        }
        Shape::Rectangle { centre, width, height, rounding, angle } => {
            rounded(centre, [width, height], [rounding; 2], angle)
        }
        Shape::Ellipse { centre, width, height, angle } => {
            rounded(centre, [width, height], [width / 2.0, height / 2.0], angle)
        }
        Shape::Text { centre, ref text, size, angle } => {
            for glyph in placed_glyphs(text).filter_map(|(id, place)| font::outline(id)?.transform(place)) {
                path.push_path(&glyph);
            }
            path.finish()?.transform(text_space(centre, text, size, angle))
        }
    }
}

fn rounded([x, y]: Point, [width, height]: [f32; 2], [across, down]: [f32; 2], angle: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(width / 2.0 - across, -height / 2.0);
    for [right, low] in [[1.0f32, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let corner = [right * width / 2.0, low * height / 2.0];
        let mut ends = [[corner[0] - right * across, corner[1]], [corner[0], corner[1] - low * down]];
        if right == low {
            ends.reverse();
        }
        let [from, to] = ends;
        let [first, second] = ends.map(|end| [0, 1].map(|axis| end[axis] + (corner[axis] - end[axis]) * HANDLE));
        path.line_to(from[0], from[1]);
        if from != to {
            path.cubic_to(first[0], first[1], second[0], second[1], to[0], to[1]);
        }
    }
    path.close();
    path.finish()?.transform(Transform::from_translate(x, y).pre_rotate(angle))
}
