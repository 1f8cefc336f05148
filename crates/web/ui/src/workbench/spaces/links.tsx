// Strong and weak links among candidates.

import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Candidate } from "../../engine/types";
import { cellName, digitChar } from "../../grid/cells";
import { counted, range } from "../../shared/words";
import { Lines, Row } from "../controls/basics";
import { bindKey, Check, Choice } from "../controls/fields";
import { quick } from "../engine/quick";
import type { Link } from "../engine/types";
import { cursor, played, puzzle, selection, view } from "../model/state";

const MOST_LINKS = 300;

const linking = signal({ scope: "selection", digit: "any", weak: false });

const links = computed(() => {
  const [{ scope, digit, weak }, { size }] = [linking.value, puzzle.value];
  const houseOf = (cell: number): unknown =>
    ({ row: Math.floor(cell / size), column: cell % size, region: view.value.regions[cell] })[scope];
  const house = range(size * size).filter((cell) => houseOf(cell) !== null && houseOf(cell) === houseOf(cursor.value));
  const all = quick.links(
    played.value,
    (scope === "selection" ? selection.value : house).map((cell) => cellName(cell, size)),
  );
  return all.filter(
    (it) => (it.strong || weak) && ["any", digitChar(it.from.digit), digitChar(it.to.digit)].includes(digit),
  );
});

export const shownLinks = (): Link[] => links.value.slice(0, MOST_LINKS);

export function Links(): ComponentChildren {
  const end = ({ cell, digit }: Candidate): string => `${digitChar(digit)} in ${cell}`;
  const digits = range(puzzle.value.size).map((it) => digitChar(it + 1));
  return (
    <>
      <Row>
        <Choice label="Within" options={["selection", "row", "column", "region"]} {...bindKey(linking, "scope")} />
        <Choice label="Digit" options={["any", ...digits]} {...bindKey(linking, "digit")} />
      </Row>
      <Check label="Weak links too" {...bindKey(linking, "weak")} />
      <p role="status">{`${counted(links.value.length, "link")}${links.value.length > MOST_LINKS ? `; the first ${MOST_LINKS} are shown` : ""}.`}</p>
      <Lines lines={shownLinks().map((it) => `${it.strong ? "Strong" : "Weak"}: ${end(it.from)} and ${end(it.to)}`)} />
    </>
  );
}
