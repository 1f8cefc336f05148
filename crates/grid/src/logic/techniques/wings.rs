//! Two cells with two candidates each, of which one must hold the digit that they share.

use crate::logic::prelude::*;

pub(crate) fn xy(view: &View, out: &mut Findings) -> Flow {
    pivoted(view, out, 2)
}

pub(crate) fn xyz(view: &View, out: &mut Findings) -> Flow {
    pivoted(view, out, 3)
}

fn pivoted(view: &View, out: &mut Findings, pivot_candidates: usize) -> Flow {
    let View { layout, state, .. } = *view;
    let pairs = view.cells_with(2);
    for pivot in view.cells_with(pivot_candidates).iter() {
        let (held, wings) = (state.open(pivot), pairs & layout.peers(pivot));
        for a in wings.iter().filter(|&a| mask::count(state.open(a) | held) == 3) {
            for b in wings.iter().filter(|&b| b > a) {
                let (shared, all) = (state.open(a) & state.open(b), state.open(a) | state.open(b));
                if !shared.is_power_of_two() || held | shared != all {
                    continue;
                }
                let holders = CellSet::of(&[pivot, a, b]) & view.homes(shared);
                out.remove_from(view, layout.seeing_all(holders, view.homes(shared)), shared);
                out.report(view, || {
                    let digit = all_of(shared);
                    let [by_a, by_b] = [a, b].map(|wing| state.open(wing) ^ shared);
                    let case = |by, wing| format!("If it is {}, {} is {digit}.", all_of(by), layout.cell(wing));
                    let reasoning = format!(
                        "{} is {}. {} {} So {} is {digit}, and a cell that sees them all is not.",
                        layout.cell(pivot),
                        any_of(held),
                        case(by_a, a),
                        case(by_b, b),
                        layout.list(holders.iter(), "or"),
                    );
                    let why = layout.because(reasoning).accents([pivot]).cells([a, b]).digits(all);
                    why.link((pivot, by_a), (a, by_a), false).link((pivot, by_b), (b, by_b), false)
                })?;
            }
        }
    }
    GO_ON
}

pub(crate) fn w(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    let pairs = view.cells_with(2);
    for a in pairs.iter() {
        for b in (pairs - layout.peers(a)).iter().filter(|&b| b > a && state.open(b) == state.open(a)) {
            for digit in mask::singles(state.open(a)) {
                let victims = view.homes(digit) & layout.peers(a) & layout.peers(b);
                if victims.is_empty() {
                    continue;
                }
                let bridge = state.open(a) ^ digit;
                for house in &layout.houses {
                    let Some([c, d]) = view.two_places(house, bridge) else { continue };
                    let spans = |&[c, d]: &[Spot; 2]| layout.sees(a, c) && layout.sees(b, d);
                    let Some([c, d]) = [[c, d], [d, c]].into_iter().find(spans) else { continue };
                    out.remove_from(view, victims, digit);
                    out.report(view, || {
                        let reasoning = format!(
                            "{} are each {}. If both were {}, {} would have no place for it. So one of them is {}, \
                             and a cell that sees both is not.",
                            layout.list([a, b], "and"),
                            any_of(state.open(a)),
                            all_of(bridge),
                            layout.name(house),
                            all_of(digit),
                        );
                        let chain = [(a, digit), (a, bridge), (c, bridge), (d, bridge), (b, bridge), (b, digit)];
                        layout.because(reasoning).chain(&chain).accents([c, d])
                    })?;
                }
            }
        }
    }
    GO_ON
}
