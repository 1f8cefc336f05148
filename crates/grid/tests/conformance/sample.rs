//! Random grids and random clues of every kind.

use levelwright_engine::Rng;
use levelwright_grid::rules::{Clue, Direction, Side};
use levelwright_grid::{Cell, Document, Regions, box_shape};
use serde_json::json;

pub(crate) struct Dice(pub(crate) Rng);

impl Dice {
    pub(crate) fn between(&mut self, low: u8, high: u8) -> u8 {
        low + self.0.below(u32::from(high - low + 1)) as u8
    }

    pub(crate) fn one_in(&mut self, odds: u8) -> bool {
        self.between(1, odds) == 1
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.0.pick(items).unwrap()
    }

    fn cell(&mut self, size: u8) -> Cell {
        Cell::new(self.between(0, size - 1), self.between(0, size - 1))
    }

    /// A king's walk, which may cross itself.
    fn walk(&mut self, length: u8, size: u8) -> Vec<Cell> {
        let mut cells = vec![self.cell(size)];
        while cells.len() < length.into() {
            let step = cells[cells.len() - 1].offset(self.pick(&[-1, 0, 1]), self.pick(&[-1, 0, 1]), size);
            if let Some(next) = step.filter(|next| !cells.contains(next) || self.one_in(12)) {
                cells.push(next);
            }
        }
        cells
    }

    /// An empty puzzle with boxes, no regions or irregular ones, and a grid that fills it.
    pub(crate) fn filled_grid(&mut self, size: u8) -> (Document, Vec<u8>) {
        let (height, width) = box_shape(size);
        let mut labels: Vec<u8> = (1..=size).collect();
        if self.one_in(3) {
            // Odd digits, then even: a random order almost never keeps the non-consecutive rule.
            labels.sort_by_key(|label| label % 2 == 0);
        } else {
            self.0.shuffle(&mut labels);
        }
        let digit = |cell: Cell| labels[usize::from((cell.row % height * width + cell.row / height + cell.col) % size)];
        let digits: Vec<u8> = Cell::all(size).map(digit).collect();
        let boxes = Document::new(size, Regions::Boxes);
        let regions = match self.between(0, 3) {
            0 => Regions::None,
            1 => {
                let mut regions: Vec<Option<u8>> = Cell::all(size).map(|cell| boxes.region_of(cell)).collect();
                for _ in 0..size * 2 {
                    let [a, b] = [(); 2].map(|()| self.cell(size).index(size));
                    if digits[a] == digits[b] {
                        regions.swap(a, b);
                    } else if self.one_in(16) {
                        regions[a] = None;
                    }
                }
                Regions::Irregular(regions)
            }
            _ => Regions::Boxes,
        };
        (Document::new(size, regions), digits)
    }

    /// A clue of this kind, which may be malformed. Its numbers are often those that `digits` would give.
    pub(crate) fn clue(&mut self, kind: &str, size: u8, digits: &[u8]) -> Clue {
        let longest = if self.one_in(6) { (2 * size).min(14) } else { 5 };
        let length = self.between(1, longest);
        let cells = self.walk(length, size);
        let cell = cells[0];
        let edge = [cell, self.pick(&cell.neighbours(size).collect::<Vec<_>>())];
        let (side, line, small) = (self.pick(&Side::ALL), self.between(1, size), self.between(1, size));
        let sum = |cells: &[Cell]| cells.iter().map(|cell| u16::from(digits[cell.index(size)])).sum::<u16>();
        let row = side.cells(line, size);
        let mut clue = match kind {
            "diagonal" => json!({ "slope": self.pick(&["rising", "falling"]) }),
            "disjoint-groups" | "anti-knight" | "anti-king" | "non-consecutive" | "negative-ratio" | "negative-xv" => {
                json!({})
            }
            "killer" => json!({ "cells": cells, "sum": (!self.one_in(5)).then(|| sum(&cells)) }),
            "clone" => json!({ "cells": cells, "copy": self.walk(length, size) }),
            "quadruple" => {
                let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(r, c)| Cell::new(cell.row + r, cell.col + c));
                let wanted: Vec<u8> = (0..self.between(1, 4)).map(|_| self.between(1, size)).collect();
                json!({ "cells": block.map(|it| Cell::new(it.row.min(15), it.col.min(15))), "digits": wanted })
            }
            "minimum" | "maximum" | "odd" | "even" | "row-indexer" | "column-indexer" | "box-indexer" => {
                json!({ "cell": cell })
            }
            "arrow" => {
                let pill = self.pick(&[1, 1, 1, 2, 2, 3]);
                json!({ "bulb": self.walk(pill, size), "cells": cells })
            }
            "whispers" => json!({ "cells": cells, "gap": small }),
            "white-dot" => json!({ "cells": edge, "difference": self.pick(&[1, small]) }),
            "black-dot" => json!({ "cells": edge, "ratio": self.pick(&[2, small]) }),
            "xv" => json!({ "cells": edge, "sum": self.pick(&[5, 10]) }),
            "inequality" => json!({ "cells": edge }),
            "x-sum" => json!({ "side": side, "line": line, "sum": sum(&row[..sum(&row[..1]).into()]) }),
            "skyscraper" => json!({ "side": side, "line": line, "count": small }),
            "sandwich" => json!({ "side": side, "line": line, "sum": sum(&row[1..small.into()]) }),
            "little-killer" => {
                let direction = self.pick(&Direction::ALL);
                let (down, right) = direction.step();
                let diagonal: Vec<Cell> =
                    std::iter::successors(Some(row[0]), |it| it.offset(down, right, size)).collect();
                json!({ "start": row[0], "direction": direction, "sum": sum(&diagonal) })
            }
            _ => json!({ "cells": cells }),
        };
        clue["type"] = kind.into();
        serde_json::from_value(clue).unwrap_or_else(|error| panic!("teach this sampler about {kind}: {error}"))
    }
}
