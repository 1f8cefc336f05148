//! Two lines in which a digit has two places, with an end of one seeing an end of the other.

use crate::logic::prelude::*;

pub(crate) fn skyscraper(view: &View, out: &mut Findings) -> Flow {
    joined(view, out, true, true)?;
    joined(view, out, false, false)
}

pub(crate) fn kite(view: &View, out: &mut Findings) -> Flow {
    joined(view, out, true, false)
}

fn joined(view: &View, out: &mut Findings, first_is_row: bool, second_is_row: bool) -> Flow {
    let layout = view.layout;
    for digit in view.digits() {
        for (at, first) in layout.lines(first_is_row).iter().enumerate() {
            let Some([a, b]) = view.two_places(first, digit) else { continue };
            let skipped = if first_is_row == second_is_row { at + 1 } else { 0 };
            for second in &layout.lines(second_is_row)[skipped..] {
                let Some([c, d]) = view.two_places(second, digit) else { continue };
                for chain @ [tip, base, other_base, other_tip] in
                    [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]]
                {
                    if !layout.sees(base, other_base) || CellSet::of(&chain).len() < 4 {
                        continue;
                    }
                    out.remove_from(view, view.homes(digit) & layout.peers(tip) & layout.peers(other_tip), digit);
                    out.report(view, || {
                        let reasoning = format!(
                            "{} has two places in {} and two in {}. {} see each other, so they cannot both hold it, \
                             and {} must. A cell that sees both of those cannot.",
                            all_of(digit),
                            layout.name(first),
                            layout.name(second),
                            layout.list([base, other_base], "and"),
                            layout.list([tip, other_tip], "or"),
                        );
                        layout.because(reasoning).group(first).group(second).chain(&chain.map(|cell| (cell, digit)))
                    })?;
                }
            }
        }
    }
    GO_ON
}
