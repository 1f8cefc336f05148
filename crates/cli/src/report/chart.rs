//! A line chart by level, with the packs behind it.

use std::cmp::{Ordering, Reverse};

use maud::{Markup, html};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 190.0;
/// The room for each digit of the axis, and beside them.
const DIGIT_WIDTH: f64 = 9.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 22.0;
/// Past this many levels, dots would only blur the line.
const MOST_DOTS: usize = 200;
/// Past this many, a line would be a solid block, so levels are drawn in runs: the median, within the least and the most.
const MOST_POINTS: usize = 400;
const RUNS: usize = 140;
/// More marks than this would hide the line, so only the largest are drawn.
const MOST_MARKS: usize = 60;

pub(super) struct Chart<'a> {
    pub(super) label: &'a str,
    /// Each pack's name and size.
    pub(super) packs: Vec<(&'a str, usize)>,
    /// One or two lines, with a value for each level that was measured.
    pub(super) lines: Vec<Vec<Option<u32>>>,
    /// For each level, the interval round the first line; or none at all.
    pub(super) intervals: Vec<Option<(u32, u32)>>,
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
        let highest = self.lines.iter().flatten().flatten().copied().max().unwrap_or(0).max(self.top).max(1);
        let step = tick_step(highest);
        let top = highest.div_ceil(step).saturating_mul(step);
        let axis = DIGIT_WIDTH * f64::from(top.ilog10().max(2) + 2);
        let x = |index: f64| rounded(axis + (WIDTH - axis) * index / count as f64);
        let y = |value: u32| rounded(BOTTOM - (BOTTOM - TOP) * f64::from(value) / f64::from(top));
        let middle = |index: usize| x(index as f64 + 0.5);
        let (mut starts, mut start) = (Vec::new(), 0);
        for &(name, size) in &self.packs {
            starts.push((name, start, size));
            start += size;
        }
        let run_length = if count > MOST_POINTS { count.div_ceil(RUNS) } else { 1 };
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
                    line.rule x1=(axis) x2=(WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                    text x=(axis - 6.0) y=(y(tick) + 4.0) text-anchor="end" { (tick) }
                }
                @if run_length == 1 { g.first { @for (index, interval) in self.intervals.iter().enumerate() {
                    @if let Some((low, high)) = *interval { line.interval x1=(middle(index)) x2=(middle(index)) y1=(y(low)) y2=(y(high)) {} }
                } } }
                @for (line, class) in self.lines.iter().zip(["first", "second"]) {
                    g class=(class) {
                        @let runs = runs(line, run_length);
                        @if run_length > 1 { polygon points={
                            @for run in &runs { (middle(run.middle)) "," (y(run.most)) " " }
                            @for run in runs.iter().rev() { (middle(run.middle)) "," (y(run.least)) " " }
                        } {} }
                        polyline points={ @for run in &runs { (middle(run.middle)) "," (y(run.median)) " " } } {}
                        @if count <= MOST_DOTS { @for Run { middle: index, median: value, .. } in runs {
                            circle cx=(middle(index)) cy=(y(value)) r="2.5" data-board=(self.first_board + index) {
                                title { "Level " (index + 1) ": " (value) }
                            }
                        } }
                    }
                }
                @for (index, usual, direction) in self.largest_marks() {
                    @let (value, is_dip) = (self.lines[0][index].unwrap_or(usual), direction == Ordering::Less);
                    text.mark x=(middle(index)) y=(y(value) + if is_dip { 16.0 } else { -6.0 }) text-anchor="middle" data-board=(self.first_board + index) {
                        (if is_dip { "▼" } else { "▲" })
                        title { "Level " (index + 1) (if is_dip { " dips" } else { " spikes" }) " to " (value) " from about " (usual) }
                    }
                }
            }
            @if run_length > 1 { p.quiet { "The line is the median of each " (run_length) " levels, and the band runs from their least to their most." } }
            @if self.marks.len() > MOST_MARKS { p.quiet { "The " (MOST_MARKS) " largest dips and spikes are marked." } }
        }
    }

    fn largest_marks(&self) -> Vec<(usize, u32, Ordering)> {
        let mut marks = self.marks.clone();
        if marks.len() > MOST_MARKS {
            marks.sort_by_key(|&(index, usual, _)| Reverse(self.lines[0][index].map(|value| value.abs_diff(usual))));
            marks.truncate(MOST_MARKS);
        }
        marks
    }
}

/// Neighbouring levels, drawn as one point.
struct Run {
    /// The index of the level in its middle.
    middle: usize,
    least: u32,
    median: u32,
    most: u32,
}

fn runs(line: &[Option<u32>], length: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    for (number, levels) in line.chunks(length).enumerate() {
        let mut values: Vec<u32> = levels.iter().flatten().copied().collect();
        values.sort_unstable();
        if let (Some(&least), Some(&most)) = (values.first(), values.last()) {
            runs.push(Run {
                middle: number * length + levels.len() / 2,
                least,
                median: values[values.len() / 2],
                most,
            });
        }
    }
    runs
}

pub(super) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// A round step that gives at most five ticks above zero.
pub(super) fn tick_step(highest: u32) -> u32 {
    let steps = (0..10).flat_map(|power| [1u32, 2, 5].map(|digit| digit.saturating_mul(10u32.pow(power))));
    steps.into_iter().find(|step| highest.div_ceil(*step) <= 5).unwrap_or(highest)
}
