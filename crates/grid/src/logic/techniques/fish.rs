//! So many rows in which a digit is confined to as many columns, or the other way round.

use crate::logic::prelude::*;
use crate::logic::scan::Mode;

/// One digit, and its places along each row or along each column.
struct Sea<'a> {
    digit: u16,
    bases: &'a [Group],
    covers: &'a [Group],
    places: [u16; 16],
}

/// The digits that have at least so many places.
fn seas<'a>(view: &'a View, least: usize) -> impl Iterator<Item = Sea<'a>> {
    view.digits().filter(move |&digit| view.homes(digit).len() >= least).flat_map(move |digit| {
        let (mut by_row, mut by_column) = ([0; 16], [0; 16]);
        for cell in view.homes(digit).iter().map(|cell| view.layout.cell(cell)) {
            by_row[usize::from(cell.row)] |= 1 << cell.col;
            by_column[usize::from(cell.col)] |= 1 << cell.row;
        }
        let (rows, columns) = (view.layout.lines(true), view.layout.lines(false));
        [(rows, columns, by_row), (columns, rows, by_column)].map(|(bases, covers, places)| Sea {
            digit,
            bases,
            covers,
            places,
        })
    })
}

impl Sea<'_> {
    /// Reports the fish on these lines. Places in the base lines but outside the cover are its fins.
    fn catch(&self, view: &View, out: &mut Findings, base: u16, cover: u16) -> Flow {
        let (layout, homes) = (view.layout, view.homes(self.digit));
        let within = |lines: &[Group], set| homes & bits(set).fold(CellSet::default(), |all, at| all | lines[at].set);
        let (in_base, in_cover) = (within(self.bases, base), within(self.covers, cover));
        let fins = in_base - in_cover;
        out.remove_from(view, layout.seeing_all(fins, in_cover - in_base), self.digit);
        out.report(view, || {
            let names = |lines: &[Group], set| join(bits(set).map(|at| layout.name(&lines[at])), "and");
            let (bases, covers, digit) = (names(self.bases, base), names(self.covers, cover), all_of(self.digit));
            let reasoning = if fins.is_empty() {
                format!("In {bases}, {digit} fits only in {covers}. So no other cell of {covers} can hold it.")
            } else {
                format!(
                    "In {bases}, {digit} fits only in {covers}, or in the fin at {}. Either the fin holds it, or no \
                     other cell of {covers} can. So a cell there that sees the whole fin cannot be {digit}.",
                    layout.list(fins.iter(), "and")
                )
            };
            let why = bits(base).fold(layout.because(reasoning), |why, at| why.group(&self.bases[at]));
            why.cells(in_base.iter()).accents(fins.iter()).digits(self.digit)
        })
    }
}

pub(crate) fn basic<const SIZE: usize>(view: &View, out: &mut Findings) -> Flow {
    // With under twice its size in open lines, each with two places or more, a fish leaves a smaller one over.
    for sea in seas(view, if out.mode == Mode::All { 1 } else { 4 * SIZE }) {
        let eligible = narrow_masks(&sea.places, SIZE);
        choices(&sea.places, eligible, SIZE, SIZE, &mut |base, cover| sea.catch(view, out, base, cover))?;
    }
    GO_ON
}

/// Takes in the sashimi forms, where a base line has one place besides its fin.
pub(crate) fn finned<const SIZE: usize>(view: &View, out: &mut Findings) -> Flow {
    // A fin lies in one box, and one of that box's lines is in the cover.
    let width = SIZE + usize::from(crate::box_shape(view.layout.document.size).1).min(4) - 1;
    let lines: [u16; 16] = std::array::from_fn(|at| 1 << at);
    for sea in seas(view, 2 * SIZE) {
        choices(&sea.places, narrow_masks(&sea.places, width), SIZE, width, &mut |base, reached| {
            if mask::count(reached) <= SIZE {
                return GO_ON;
            }
            choices(&lines, reached, SIZE, SIZE, &mut |cover, _| sea.catch(view, out, base, cover))
        })?;
    }
    GO_ON
}
