//! Drawn lines: thermometers and arrows by their bulbs, and plain lines by their colour and the setter's words.

use levelwright_grid::rules::{
    Arrow, Between, DoubleArrow, Entropic, Modular, Palindrome, RegionSum, Renban, Rule, Thermometer, Whispers, Zipper,
};
use levelwright_grid::{Cell, Colour};

use super::figures::{Blob, Figures, Fill, Stroke};
use super::{Look, Sighting};

/// A line that leads from a bulb, with the whole way from there.
struct Rooted<'a> {
    stroke: &'a Stroke,
    bulb: &'a Blob,
    /// From a cell of the bulb.
    cells: Vec<Cell>,
}

pub(super) fn sightings(figures: &Figures, size: u8) -> Vec<Sighting> {
    let bulbs: Vec<&Blob> = figures.blobs.iter().filter(|it| it.is_inside && it.is_round).collect();
    let (mut sightings, mut rooted, mut loose) = (Vec::new(), Vec::new(), Vec::new());
    for stroke in &figures.strokes {
        // An arrow's circle is hollow, whatever else lies in that cell.
        let bulb_at = |cell: Option<&Cell>| {
            let fitting = bulbs.iter().filter(|it| cell.is_some_and(|cell| it.cells.contains(cell)));
            fitting.max_by_key(|it| (it.fill == Fill::Hollow) == stroke.has_head).copied()
        };
        match (bulb_at(stroke.cells.first()), bulb_at(stroke.cells.last())) {
            (Some(start), Some(end)) if !stroke.has_head && start.fill == Fill::Hollow && end.fill == Fill::Hollow => {
                let cells = || stroke.cells.clone();
                let readings = vec![Between { cells: cells() }.into(), DoubleArrow { cells: cells() }.into()];
                let drawings = vec![stroke.drawing, start.drawing, end.drawing];
                sightings.push(Sighting { look: Look::Barbell(stroke.colour), drawings, readings });
            }
            (Some(bulb), end) if stroke.has_head || bulb.fill != Fill::Hollow || end.is_none() => {
                rooted.push(Rooted { stroke, bulb, cells: stroke.cells.clone() });
            }
            (_, Some(bulb)) if !stroke.has_head => {
                rooted.push(Rooted { stroke, bulb, cells: stroke.cells.iter().rev().copied().collect() });
            }
            _ => loose.push(stroke),
        }
    }
    while let Some((at, branch)) = loose.iter().enumerate().find_map(|(at, it)| Some((at, branch(it, &rooted)?))) {
        loose.remove(at);
        rooted.push(branch);
    }
    for it in &rooted {
        let is_only_a_stem = |other: &Rooted| other.cells.len() > it.cells.len() && other.cells.starts_with(&it.cells);
        let is_arrow = it.bulb.fill == Fill::Hollow;
        let (look, rule): (Look, Rule) = if is_arrow {
            let shaft = it.cells.iter().copied().skip_while(|cell| it.bulb.cells.contains(cell)).collect();
            (Look::Arrow(it.stroke.colour), Arrow { bulb: it.bulb.cells.clone(), cells: shaft }.into())
        } else {
            (Look::Thermometer(it.stroke.colour), Thermometer { cells: it.cells.clone() }.into())
        };
        let readings = if !it.stroke.has_head && rooted.iter().any(is_only_a_stem) { Vec::new() } else { vec![rule] };
        sightings.push(Sighting { look, drawings: vec![it.stroke.drawing, it.bulb.drawing], readings });
    }
    for stroke in loose {
        // Any grid reads the same both ways along a stroke that goes out and comes back, so that is some other mark.
        if stroke.has_head || stroke.cells.iter().eq(stroke.cells.iter().rev()) {
            continue;
        }
        let readings = plain_readings(&stroke.cells, size);
        sightings.push(Sighting { look: Look::Line(stroke.colour), drawings: vec![stroke.drawing], readings });
    }
    sightings
}

/// The way from a bulb along a line that sets out from another line of its colour.
fn branch<'a>(stroke: &'a Stroke, rooted: &[Rooted<'a>]) -> Option<Rooted<'a>> {
    let backwards: Vec<Cell> = stroke.cells.iter().rev().copied().collect();
    for trunk in rooted.iter().filter(|it| it.stroke.colour == stroke.colour) {
        for cells in [&stroke.cells, &backwards].into_iter().take(if stroke.has_head { 1 } else { 2 }) {
            if let Some(fork) = trunk.cells.iter().position(|&cell| cell == cells[0]) {
                return Some(Rooted { stroke, bulb: trunk.bulb, cells: [&trunk.cells[..fork], cells].concat() });
            }
        }
    }
    None
}

fn plain_readings(line: &[Cell], size: u8) -> Vec<Rule> {
    let cells = || line.to_vec();
    vec![
        Whispers { cells: cells(), gap: size.div_ceil(2) }.into(),
        Whispers { cells: cells(), gap: size.div_ceil(2) - 1 }.into(),
        Renban { cells: cells() }.into(),
        Palindrome { cells: cells() }.into(),
        RegionSum { cells: cells() }.into(),
        Entropic { cells: cells() }.into(),
        Modular { cells: cells() }.into(),
        Zipper { cells: cells() }.into(),
    ]
}

/// Whether setters usually draw this kind of line in this colour.
pub(super) fn is_usual_colour(rule: &Rule, colour: Colour) -> bool {
    let [red, green, blue, _] = colour.rgba().map(i32::from);
    let is_grey = red.max(green).max(blue) - red.min(green).min(blue) < 24;
    match rule {
        Rule::Palindrome(_) => is_grey,
        _ if is_grey => false,
        Rule::Whispers(_) => green > red.max(blue) + 24,
        Rule::Renban(_) | Rule::Zipper(_) => green < red.min(blue),
        Rule::RegionSum(_) => blue > green && green > red,
        Rule::Entropic(_) => red > green && green > blue,
        Rule::Modular(_) => red < green.min(blue),
        _ => false,
    }
}
