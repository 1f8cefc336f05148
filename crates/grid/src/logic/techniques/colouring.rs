//! Where a digit has two places in a house, they take opposite colours; one colour is true throughout.

use crate::logic::prelude::*;

pub(crate) fn simple(view: &View, out: &mut Findings) -> Flow {
    let layout = view.layout;
    for digit in view.digits() {
        let mut uncoloured = view.homes(digit);
        while let Some(first) = uncoloured.iter().next() {
            let colours = paint(view, digit, first);
            uncoloured = uncoloured - colours[0] - colours[1];
            if colours[1].is_empty() {
                continue;
            }
            let seen = colours.map(|cells| cells.iter().fold(CellSet::default(), |all, cell| all | layout.peers(cell)));
            let clashing = (0..2).find(|&colour| !(seen[colour] & colours[colour]).is_empty());
            let trapped = (seen[0] & seen[1] & view.homes(digit)) - colours[0] - colours[1];
            for (victims, ending) in [
                (
                    clashing.map_or_else(CellSet::default, |it| colours[it]),
                    "Two cells of one colour see each other, so that colour is false.",
                ),
                (trapped, "A cell that sees both colours cannot hold it."),
            ] {
                out.remove_from(view, victims, digit);
                out.report(view, || explain(view, digit, colours, ending))?;
            }
        }
    }
    GO_ON
}

fn paint(view: &View, digit: u16, first: Spot) -> [CellSet; 2] {
    let mut colours = [CellSet::of(&[first]), CellSet::default()];
    let (mut frontier, mut colour) = (colours[0], 0);
    while !frontier.is_empty() {
        let mut reached = CellSet::default();
        for house in frontier.iter().flat_map(|cell| view.layout.houses_at(cell)) {
            view.two_places(house, digit).into_iter().flatten().for_each(|cell| reached.insert(cell));
        }
        colour ^= 1;
        frontier = reached - colours[0] - colours[1];
        colours[colour] = colours[colour] | frontier;
    }
    colours
}

fn explain<'a>(view: &View<'a>, digit: u16, colours: [CellSet; 2], ending: &str) -> Why<'a> {
    let layout = view.layout;
    let [first, second] = colours.map(|cells| layout.list(cells.iter(), "and"));
    let reasoning = format!(
        "Wherever {} has two places in a house, give them opposite colours. It is then either in {first}, or in \
         {second}. {ending}",
        all_of(digit)
    );
    let why = layout.because(reasoning).cells(colours[0].iter()).accents(colours[1].iter()).digits(digit);
    let links = layout.houses.iter().filter_map(|house| view.two_places(house, digit));
    links
        .filter(|&[a, _]| (colours[0] | colours[1]).contains(a))
        .fold(why, |why, [a, b]| why.link((a, digit), (b, digit), true))
}
