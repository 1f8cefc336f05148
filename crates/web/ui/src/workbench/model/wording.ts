// The setter's own words for the rules.

/** A first sentence that only says what every puzzle says. */
const USUAL =
  /^\W*(normal|standard|classic|regular|usual)( \d+x\d+)? sudoku rules( apply)?( \(place the digits \d-\d,? (once each,? )?in(to)? (each|every) row, column,? and (3x3 )?box\))?\s*([.!]\s*|\n\s*|$)/i;

/** What the text adds to the usual rules, so that a small card starts with what matters. */
export const beyondTheUsual = (text = ""): string => text.replace(USUAL, "").trim();
