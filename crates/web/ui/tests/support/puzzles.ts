const tower = ([side, line, count]) => ({ type: "skyscraper", side, line, count });

/** Our generator's 6x6 Skyscrapers of the grade beyond, seed 1. The techniques stall on it. */
export const HARD = {
  size: 6,
  regions: "none",
  givens: ["......", "...3..", "...2..", "......", "..1...", "......"],
  rules: [
    ["top", 3, 3],
    ["bottom", 1, 3],
    ["bottom", 5, 2],
    ["bottom", 6, 3],
    ["left", 2, 2],
    ["left", 3, 2],
    ["left", 4, 2],
    ["right", 1, 3],
    ["right", 6, 4],
  ].map(tower),
};
