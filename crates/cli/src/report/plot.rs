//! A bar chart with intervals, for the evidence behind a piece of advice.

use levelwright_tune::{Bar, Plot};
use maud::{Markup, html};

use super::chart::{rounded, tick_step};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 190.0;
const LEFT: f64 = 44.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 22.0;
const LETTER_WIDTH: f64 = 8.5;

pub(super) fn plot(Plot { title, bars, line }: &Plot) -> Markup {
    let tops = bars.iter().map(|bar| bar.interval.map_or(bar.value, |(_, high)| high));
    let highest = tops.chain(line.as_ref().map(|(height, _)| *height)).fold(1.0, f64::max).ceil() as u32;
    let step = tick_step(highest);
    let top = highest.div_ceil(step).saturating_mul(step);
    let y = |value: f64| rounded(BOTTOM - (BOTTOM - TOP) * value / f64::from(top));
    let pitch = (WIDTH - LEFT) / bars.len() as f64;
    let widest_label = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0) as f64 * LETTER_WIDTH;
    let labels_every = ((widest_label + 6.0) / pitch).ceil() as usize;
    html! {
        svg.chart viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(title) {
            @for tick in (0..=top).step_by(step as usize) {
                line.rule x1=(LEFT) x2=(WIDTH) y1=(y(tick.into())) y2=(y(tick.into())) {}
                text x=(LEFT - 6.0) y=(y(tick.into()) + 4.0) text-anchor="end" { (tick) }
            }
            @for (index, Bar { label, value, interval, is_marked }) in bars.iter().enumerate() {
                @let middle = rounded(LEFT + pitch * (index as f64 + 0.5));
                // A bar of nothing keeps a sliver, so that it can be seen to be there.
                @let height = rounded(BOTTOM - y(*value)).max(2.0);
                rect.bar.third[*is_marked].second[!is_marked] x=(rounded(middle - 0.36 * pitch)) y=(rounded(BOTTOM - height))
                    width=(rounded(0.72 * pitch)) height=(height) {
                    title { @if !label.is_empty() { (label) ": " } (rounded(*value)) }
                }
                @if let Some((low, high)) = interval { line.whisker x1=(middle) x2=(middle) y1=(y(*low)) y2=(y(*high)) {} }
                @if index % labels_every == 0 { text x=(middle) y=(HEIGHT - 6.0) text-anchor="middle" { (label) } }
            }
            @if let Some((height, name)) = line {
                line.whisker stroke-dasharray="5 4" x1=(LEFT) x2=(WIDTH) y1=(y(*height)) y2=(y(*height)) {}
                text.over x=(LEFT + 4.0) y=(y(*height) - 5.0) { (name) }
            }
        }
    }
}
