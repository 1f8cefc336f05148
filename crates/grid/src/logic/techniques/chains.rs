//! Chains of alternating strong and weak links. If the first candidate is false the last is true, so whatever
//! conflicts with both is false.

use std::ops::ControlFlow;

use crate::logic::prelude::*;
use crate::logic::scan::Mode;

/// A cell and one digit of it.
type Node = (Spot, u16);

/// The links that a kind of chain may use. A weak link between two places of a digit is always allowed.
#[derive(Clone, Copy)]
struct Links {
    /// Strong, between a digit's two places in a house.
    in_house: bool,
    /// Strong, between a cell's two candidates.
    in_cell: bool,
}

pub(crate) fn x(view: &View, out: &mut Findings) -> Flow {
    find(view, out, Links { in_house: true, in_cell: false })
}

pub(crate) fn xy(view: &View, out: &mut Findings) -> Flow {
    find(view, out, Links { in_house: false, in_cell: true })
}

pub(crate) fn alternating(view: &View, out: &mut Findings) -> Flow {
    find(view, out, Links { in_house: true, in_cell: true })
}

/// A candidate that is true if the start is false.
#[derive(Clone, Copy)]
struct Reached {
    node: Node,
    /// The false candidate that makes it true.
    after: Node,
    /// The position in the trail of the true candidate that makes that one false.
    parent: u16,
    strong_links: u16,
}

/// The queue of a breadth-first search, kept between searches.
#[derive(Default)]
pub(crate) struct Trail(Vec<Reached>);

impl Trail {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self(Vec::with_capacity(layout.area() * layout.size))
    }

    fn chain(&self, mut at: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        for _ in 0..self.0[at].strong_links {
            nodes.extend([self.0[at].node, self.0[at].after]);
            at = self.0[at].parent.into();
        }
        nodes.reverse();
        nodes
    }
}

fn find(view: &View, out: &mut Findings, links: Links) -> Flow {
    let usable = if links.in_house { CellSet::ALL } else { view.cells_with(2) };
    let mut search = Search { view, links, usable, trail: std::mem::take(&mut out.trail) };
    let cells = view.layout.all_spots().filter(|&cell| usable.contains(cell));
    let mut starts = cells.flat_map(|cell| mask::singles(view.state.open(cell)).map(move |digit| (cell, digit)));
    let flow = match out.mode {
        Mode::Sweep | Mode::All => starts.try_for_each(|start| search.report_from(start, out)),
        Mode::Trace | Mode::First => search.start_of_shortest(starts).map_or(GO_ON, |it| search.report_from(it, out)),
    };
    out.trail = search.trail;
    flow
}

struct Search<'a, 'b> {
    view: &'a View<'b>,
    links: Links,
    /// The cells that the chain may pass through.
    usable: CellSet,
    trail: Trail,
}

impl Search<'_, '_> {
    fn start_of_shortest(&mut self, starts: impl Iterator<Item = Node>) -> Option<Node> {
        let (view, links) = (self.view, self.links);
        let (mut best, mut limit) = (None, u16::MAX);
        for start in starts {
            let _ = self.explore(start, limit, &mut |trail, at| {
                let mut useful = false;
                victims(view, links, start, trail.0[at].node, |cell, digits| {
                    useful |= view.state.open(cell) & digits != 0
                });
                if !useful {
                    return GO_ON;
                }
                (best, limit) = (Some(start), trail.0[at].strong_links - 1);
                ControlFlow::Break(())
            });
        }
        best
    }

    fn report_from(&mut self, start: Node, out: &mut Findings) -> Flow {
        let (view, links) = (self.view, self.links);
        self.explore(start, u16::MAX, &mut |trail, at| {
            victims(view, links, start, trail.0[at].node, |cell, digits| out.remove(view, cell, digits));
            out.report(view, || explain(view.layout, &trail.chain(at)))
        })
    }

    /// Visits the far end of each chain from `start` with two to `limit` strong links, shortest first.
    fn explore(&mut self, start: Node, limit: u16, visit: &mut impl FnMut(&Trail, usize) -> Flow) -> Flow {
        let View { layout, state, .. } = *self.view;
        let (mut falsified, mut verified) = ([CellSet::default(); 16], [CellSet::default(); 16]);
        falsified[index(start.1)].insert(start.0);
        self.trail.0.clear();
        self.follow_strong(start, 0, 1, &mut verified);
        let mut at = 0;
        while let Some(&Reached { node: (cell, digit), strong_links, .. }) = self.trail.0.get(at) {
            if strong_links > limit {
                break;
            }
            if strong_links > 1 {
                visit(&self.trail, at)?;
            }
            let rivals = (self.view.homes(digit) & layout.peers(cell) & self.usable) - falsified[index(digit)];
            let cellmates = if self.links.in_house && self.links.in_cell { state.open(cell) ^ digit } else { 0 };
            for node in rivals.iter().map(|it| (it, digit)).chain(mask::singles(cellmates).map(|it| (cell, it))) {
                if !falsified[index(node.1)].contains(node.0) {
                    falsified[index(node.1)].insert(node.0);
                    self.follow_strong(node, at as u16, strong_links + 1, &mut verified);
                }
            }
            at += 1;
        }
        GO_ON
    }

    fn follow_strong(&mut self, after: Node, parent: u16, strong_links: u16, verified: &mut [CellSet; 16]) {
        let (view, (cell, digit)) = (self.view, after);
        let mut reach = |node: Node| {
            if !verified[index(node.1)].contains(node.0) {
                verified[index(node.1)].insert(node.0);
                self.trail.0.push(Reached { node, after, parent, strong_links });
            }
        };
        let other = view.state.open(cell) ^ digit;
        if self.links.in_cell && other.is_power_of_two() {
            reach((cell, other));
        }
        if self.links.in_house {
            for [a, b] in view.layout.houses_at(cell).filter_map(|house| view.two_places(house, digit)) {
                reach((if a == cell { b } else { a }, digit));
            }
        }
    }
}

/// Gives the candidates that conflict with both ends.
#[inline]
fn victims(view: &View, links: Links, (a, first): Node, (b, last): Node, mut remove: impl FnMut(Spot, u16)) {
    let layout = view.layout;
    if first == last {
        (view.homes(first) & layout.peers(a) & layout.peers(b)).iter().for_each(|cell| remove(cell, first));
    }
    if links.in_house && links.in_cell {
        if a == b {
            remove(a, !(first | last));
        } else if first != last && layout.sees(a, b) {
            remove(a, last);
            remove(b, first);
        }
    }
}

fn explain<'a>(layout: &'a Layout, nodes: &[Node]) -> Why<'a> {
    let says = |&(cell, digit): &Node, verb| format!("{} {verb} {}", layout.cell(cell), all_of(digit));
    let follows: Vec<String> =
        nodes[1..].iter().zip(["is", "is not"].iter().cycle()).map(|(node, verb)| says(node, *verb)).collect();
    let reasoning = format!(
        "If {}, then {}. So either {} or {}, and whatever conflicts with both is false.",
        says(&nodes[0], "is not"),
        follows.join(", so "),
        says(&nodes[0], "is"),
        says(&nodes[nodes.len() - 1], "is"),
    );
    layout.because(reasoning).chain(nodes)
}
