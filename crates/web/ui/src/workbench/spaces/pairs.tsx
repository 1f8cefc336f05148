// The pairs of digits that fit a dot, an X, a V or an inequality.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted } from "../../shared/words";
import { Row } from "../controls/basics";
import { bindKey, Choice, Whole } from "../controls/fields";
import { quick } from "../engine/quick";
import type { Survey } from "../engine/types";
import { spelled } from "../model/marks";
import { puzzle, view } from "../model/state";

const pairing = signal({ relation: "as marked", number: 1 });

/** What the true mark between two cells says of them, in their order. */
function markedRelation([first, second]: string[]): unknown {
  for (const { at } of view.value.clues) {
    const clue = puzzle.value.rules?.[at];
    const cells = clue && !clue.false && Array.isArray(clue.cells) ? clue.cells : [];
    const relation = {
      "white-dot": { difference: clue?.difference ?? 1 },
      "black-dot": { ratio: clue?.ratio ?? 2 },
      xv: { sum: clue?.sum },
      inequality: cells[0] === first ? "less" : "greater",
    }[clue?.type ?? ""];
    if (relation && cells.includes(first) && cells.includes(second)) return relation;
  }
  return undefined;
}

export function Pairs({ survey, names }: { survey: Survey; names: string[] }): ComponentChildren {
  const [{ relation, number }, isPair] = [pairing.value, names.length === 2];
  const takesNumber = ["difference", "ratio", "sum"].includes(relation);
  const asked = takesNumber
    ? { [relation]: number }
    : relation !== "as marked"
      ? relation
      : isPair && markedRelation(names);
  const options = isPair ? survey.options : [];
  const pairs = !asked ? undefined : options.includes(0) ? [] : quick.pairs(puzzle.value.size, asked, options);
  return (
    <>
      <Row>
        <Choice
          label="Relation"
          options={["as marked", "difference", "ratio", "sum", "less", "greater"]}
          {...bindKey(pairing, "relation")}
        />
        {takesNumber && <Whole label="Of" least={1} most={31} {...bindKey(pairing, "number")} />}
      </Row>
      <p role="status">
        {pairs
          ? `${counted(pairs.length, "pair")} for ${isPair ? names.join(" and ") : "any two cells"}: ${pairs.map((it) => spelled(it, "–")).join(", ") || "none"}`
          : "Select the two cells of a dot, an X, a V or an inequality, or choose a relation."}
      </p>
    </>
  );
}
