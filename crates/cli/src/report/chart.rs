//! A line chart by level, with the packs behind it.

use std::cmp::Ordering;

use maud::{Markup, html};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 190.0;
const LEFT: f64 = 36.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 22.0;
/// Past this many levels, dots would only blur the line.
const MOST_DOTS: usize = 200;

pub(super) struct Chart<'a> {
    pub(super) label: &'a str,
    /// Each pack's name and size.
    pub(super) packs: Vec<(&'a str, usize)>,
    /// One or two lines, with a value for each level.
    pub(super) lines: Vec<Vec<u32>>,
    /// Levels of the first line to mark: their index, the usual value there, and whether they dip or spike.
    pub(super) marks: Vec<(usize, u32, Ordering)>,
    /// The least that the axis reaches.
    pub(super) top: u32,
    /// The index of level 1 among the page's boards.
    pub(super) first_board: usize,
}

impl Chart<'_> {
    pub(super) fn draw(&self) -> Markup {
        let count = self.lines[0].len();
        let highest = self.lines.iter().flatten().copied().max().unwrap_or(0).max(self.top).max(1);
        let step = tick_step(highest);
        let top = highest.div_ceil(step).saturating_mul(step);
        let x = |index: f64| rounded(LEFT + (WIDTH - LEFT) * index / count as f64);
        let y = |value: u32| rounded(BOTTOM - (BOTTOM - TOP) * f64::from(value) / f64::from(top));
        let middle = |index: usize| x(index as f64 + 0.5);
        let (mut starts, mut start) = (Vec::new(), 0);
        for &(name, size) in &self.packs {
            starts.push((name, start, size));
            start += size;
        }
        html! {
            svg.chart viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(self.label) {
                @for (number, (name, start, size)) in starts.into_iter().enumerate() {
                    @let (left, width) = (x(start as f64), rounded(x((start + size) as f64) - x(start as f64)));
                    rect.band.odd[number % 2 == 1] x=(left) y=(TOP) width=(width) height=(BOTTOM - TOP) {}
                    @if width > 7.0 * name.chars().count() as f64 { text x=(left + width / 2.0) y="14" text-anchor="middle" { (name) } }
                    @if width > 40.0 || start == 0 { text x=(left + 1.0) y=(HEIGHT - 6.0) { (start + 1) } }
                }
                text x=(WIDTH) y=(HEIGHT - 6.0) text-anchor="end" { (count) }
                @for tick in (0..=top).step_by(step as usize) {
                    line.rule x1=(LEFT) x2=(WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                    text x=(LEFT - 6.0) y=(y(tick) + 4.0) text-anchor="end" { (tick) }
                }
                @for (line, class) in self.lines.iter().zip(["first", "second"]) {
                    g class=(class) {
                        polyline points={ @for (index, &value) in line.iter().enumerate() { (middle(index)) "," (y(value)) " " } } {}
                        @if count <= MOST_DOTS { @for (index, &value) in line.iter().enumerate() {
                            circle cx=(middle(index)) cy=(y(value)) r="2.5" data-board=(self.first_board + index) {
                                title { "Level " (index + 1) ": " (value) }
                            }
                        } }
                    }
                }
                @for &(index, usual, direction) in &self.marks {
                    @let (value, is_dip) = (self.lines[0][index], direction == Ordering::Less);
                    text.mark x=(middle(index)) y=(y(value) + if is_dip { 16.0 } else { -6.0 }) text-anchor="middle" data-board=(self.first_board + index) {
                        (if is_dip { "▼" } else { "▲" })
                        title { "Level " (index + 1) (if is_dip { " dips" } else { " spikes" }) " to " (value) " from about " (usual) }
                    }
                }
            }
        }
    }
}

fn rounded(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// A round step that gives at most five ticks above zero.
fn tick_step(highest: u32) -> u32 {
    let steps = (0..10).flat_map(|power| [1u32, 2, 5].map(|digit| digit.saturating_mul(10u32.pow(power))));
    steps.into_iter().find(|step| highest.div_ceil(*step) <= 5).unwrap_or(highest)
}
