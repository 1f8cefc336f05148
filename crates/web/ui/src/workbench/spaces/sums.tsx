// Sum combinations, for any cells and for Killer cages.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, sentence } from "../../shared/words";
import { Button, Lines, Row } from "../controls/basics";
import { bindKey, Check, Text, Whole } from "../controls/fields";
import { plainCause } from "../engine/plain";
import { quick } from "../engine/quick";
import type { SumAnswer, SumQuestion, Survey } from "../engine/types";
import { digitsIn, digitsOf, spelled } from "../model/marks";
import { opened, puzzle, selection, view } from "../model/state";

const MOST_SHOWN = 200;
const USUAL_TOTAL = 15;

const form = signal({ follows: true, cells: 3, repeats: false, required: "", excluded: "" });
/** The combinations struck out by hand, for each sum of each puzzle. */
const struck = signal<ReadonlyMap<string, number[][]>>(new Map());

/** The totals that were typed, for each selection of each puzzle. */
const totals = signal<ReadonlyMap<string, number>>(new Map());

/** Names some cells of the open puzzle, whatever is changed in it. */
const keyOf = (names: string[]): string => String([opened.value, puzzle.value.size, names.toSorted()]);

/** The total of the true clue that lies on just the selected cells. */
function markedTotal(): number | undefined {
  for (const { at, cells } of view.value.clues) {
    const { type, sum, false: isFalse } = puzzle.value.rules?.[at] ?? { type: "" };
    const isSelected = cells.length === selection.value.length && cells.every((it) => selection.value.includes(it));
    if (isSelected && !isFalse && ["killer", "xv", "little-killer"].includes(type) && typeof sum === "number")
      return sum;
  }
  return undefined;
}

function Combinations({ question, names }: { question: SumQuestion; names: string[] }): ComponentChildren {
  const key = String([keyOf(names), question.cells, question.total]);
  const eliminated = struck.value.get(key) ?? [];
  let answer: SumAnswer;
  try {
    answer = quick.sums({ ...question, eliminated });
  } catch (error) {
    return <p class="wb-trouble">{sentence(plainCause(error))}</p>;
  }
  const all = [...answer.combinations, ...answer.eliminated].sort((a, b) => (spelled(a) < spelled(b) ? -1 : 1));
  const strike = (digits: number[]): void => {
    const others = eliminated.filter((it) => spelled(it) !== spelled(digits));
    struck.value = new Map(struck.value).set(key, others.length < eliminated.length ? others : [...others, digits]);
  };
  return (
    <>
      <p role="status">
        {`${counted(answer.combinations.length, "combination")}.`}
        {answer.certain.length > 0 && ` Always there: ${spelled(answer.certain, " ")}.`}
        {all.length > MOST_SHOWN && ` The first ${MOST_SHOWN} are shown.`}
      </p>
      <div class="wb-row wb-combinations">
        {all.slice(0, MOST_SHOWN).map((digits) => (
          <Button
            key={spelled(digits)}
            label={`Rule out ${spelled(digits)}`}
            pressed={answer.eliminated.includes(digits)}
            onClick={() => strike(digits)}
          >
            {spelled(digits)}
          </Button>
        ))}
      </div>
      <Lines
        lines={names.map((name, at) => `${name}: ${spelled(digitsOf(answer.positions[at]), " ") || "nothing fits"}`)}
      />
    </>
  );
}

export function Sums({ survey, names }: { survey: Survey; names: string[] }): ComponentChildren {
  const { follows, cells, repeats, required, excluded } = form.value;
  // One cell is always selected, and its sum is no question.
  const usesCells = follows && names.length > 1;
  const [key, free] = [keyOf(usesCells ? names : []), totals.value.get(keyOf([]))];
  const total = totals.value.get(key) ?? (usesCells ? (markedTotal() ?? free) : USUAL_TOTAL);
  const setTotal = (typed: number): void => {
    const others = [...totals.value].filter(([it]) => it !== keyOf([]));
    totals.value = new Map(others).set(key, typed);
  };
  const question = {
    size: puzzle.value.size,
    cells,
    total: total ?? 0,
    repeats,
    required: digitsIn(required),
    excluded: digitsIn(excluded),
  };
  const isDead = survey.options.includes(0);
  return (
    <>
      <Row>
        <Whole label="Total" most={256} value={total} onChange={setTotal} />
        {!usesCells && <Whole label="Cells" least={1} most={16} {...bindKey(form, "cells")} />}
        <Text label="Must have" most={16} {...bindKey(form, "required")} />
        <Text label="Must not have" most={16} {...bindKey(form, "excluded")} />
      </Row>
      <Check label="Use the selected cells and their candidates" {...bindKey(form, "follows")} />
      <Check label="Digits may repeat" {...bindKey(form, "repeats")} />
      {follows && !usesCells && <p class="soft">Select two cells or more to use them.</p>}
      {!usesCells ? (
        <Combinations question={question} names={[]} />
      ) : total === undefined ? (
        <p>Type the total of these cells.</p>
      ) : isDead ? (
        <p>A selected cell has no candidate left.</p>
      ) : (
        <Combinations
          question={{ ...question, cells: names.length, positions: survey.options, rivals: survey.rivals }}
          names={names}
        />
      )}
    </>
  );
}

export function Cages({ survey }: { survey: Survey }): ComponentChildren {
  if (survey.cages.length === 0) return <p>Select a cell of a cage with a total.</p>;
  return survey.cages.map(({ question, cells }) => (
    <div key={cells.join()} class="wb-column">
      <h3>{`${question.total} in ${counted(cells.length, "cell")}`}</h3>
      <Combinations question={question} names={cells} />
    </div>
  ));
}
