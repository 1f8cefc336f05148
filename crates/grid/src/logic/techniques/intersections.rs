//! A cell that sees all of a digit's places in a house cannot hold that digit.

use crate::logic::prelude::*;

pub(crate) fn pointing(view: &View, out: &mut Findings) -> Flow {
    confined(view, out, &view.layout.houses[2 * view.layout.size..])
}

pub(crate) fn claiming(view: &View, out: &mut Findings) -> Flow {
    confined(view, out, &view.layout.houses[..2 * view.layout.size])
}

fn confined(view: &View, out: &mut Findings, houses: &[Group]) -> Flow {
    let View { layout, state, .. } = *view;
    for house in houses {
        for digit in mask::singles(state.open_in(&house.cells)) {
            let places = view.homes(digit) & house.set;
            // The two places that are farthest apart seldom have a peer in common outside the house.
            let [first, last] = places.ends();
            let suspects = (view.homes(digit) - house.set) & layout.peers(first) & layout.peers(last);
            if suspects.is_empty() {
                continue;
            }
            let victims = layout.seeing_all(places, suspects);
            if victims.is_empty() {
                continue;
            }
            out.remove_from(view, victims, digit);
            out.report(view, || {
                let (name, wanted, cells) = (layout.name(house), all_of(digit), layout.list(places.iter(), "or"));
                let other = layout.houses.iter().find(|other| ((places | victims) - other.set).is_empty());
                let so = match other {
                    Some(other) => format!("That is in {}, so the rest of {0} cannot hold it", layout.name(other)),
                    None => "A cell that sees all of those places cannot hold it".to_owned(),
                };
                let why = layout.because(format!("In {name}, {wanted} must go in {cells}. {so}.")).group(house);
                other.into_iter().fold(why, Why::group).cells(places.iter()).digits(digit)
            })?;
        }
    }
    GO_ON
}
