import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Candidate } from "../../engine/types";
import { cellName, digitChar } from "../../grid/cells";
import { counted, range } from "../../shared/words";
import { flagged, type Overlay } from "../board/overlay";
import { Button, bindKey, Check, Choice, Lines, Row, Section, Whole } from "../controls";
import { quick } from "../engine/quick";
import { spelled } from "../model/marks";
import { cursor, played, puzzle, selection, view } from "../model/state";
import { Cages, Sums } from "./sums";

const HELPERS = ["Sums", "Cages", "45 rule", "Pairs", "Links"] as const;
const MOST_LINKS = 300;

const helper = signal<(typeof HELPERS)[number]>("Sums");
const pairing = signal({ relation: "as marked", number: 1 });
const linking = signal({ scope: "selection", digit: "any", weak: false });

const nameOf = (cell: number): string => cellName(cell, puzzle.value.size);
const names = computed(() => selection.value.map(nameOf));
const survey = computed(() => quick.survey(played.value, names.value));

const links = computed(() => {
  const [{ scope, digit, weak }, { size }] = [linking.value, puzzle.value];
  const houseOf = (cell: number): unknown =>
    ({ row: Math.floor(cell / size), column: cell % size, region: view.value.regions[cell] })[scope];
  const house = range(size * size).filter((cell) => houseOf(cell) !== null && houseOf(cell) === houseOf(cursor.value));
  const all = quick.links(played.value, scope === "selection" ? names.value : house.map(nameOf));
  return all.filter(
    (it) => (it.strong || weak) && ["any", digitChar(it.from.digit), digitChar(it.to.digit)].includes(digit),
  );
});

export function helpersOverlay(): Overlay {
  if (helper.value === "Links") return { links: links.value.slice(0, MOST_LINKS) };
  if (helper.value === "Cages")
    return {
      flags: flagged(
        survey.value.cages.flatMap((it) => it.cells),
        "area",
        "in the cage",
      ),
    };
  return helper.value === "45 rule"
    ? { flags: flagged(survey.value.residuals[0]?.cells ?? [], "pattern", "in the first residual") }
    : {};
}

function Residuals(): ComponentChildren {
  const lines = survey.value.residuals.map(({ houses, outside, cells, sum, remaining }) => {
    const left = remaining === sum ? "" : `, with ${remaining} to go`;
    return `${outside ? "Outies" : "Innies"} of ${houses.join(", ")}: ${cells.join(" + ")} = ${sum}${left}`;
  });
  return lines.length > 0 ? (
    <Lines lines={lines} />
  ) : (
    <p>No sum follows. Select a cell, or whole rows, columns or regions, with cages.</p>
  );
}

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

function Pairs(): ComponentChildren {
  const [{ relation, number }, isPair] = [pairing.value, names.value.length === 2];
  const takesNumber = ["difference", "ratio", "sum"].includes(relation);
  const asked = takesNumber
    ? { [relation]: number }
    : relation !== "as marked"
      ? relation
      : isPair && markedRelation(names.value);
  const options = isPair ? survey.value.options : [];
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
          ? `${counted(pairs.length, "pair")} for ${isPair ? names.value.join(" and ") : "any two cells"}: ${pairs.map((it) => spelled(it, "–")).join(", ") || "none"}`
          : "Select the two cells of a dot, an X, a V or an inequality, or choose a relation."}
      </p>
    </>
  );
}

function Links(): ComponentChildren {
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
      <Lines
        lines={links.value
          .slice(0, MOST_LINKS)
          .map((it) => `${it.strong ? "Strong" : "Weak"}: ${end(it.from)} and ${end(it.to)}`)}
      />
    </>
  );
}

export function Helpers(): ComponentChildren {
  return (
    <>
      <Row>
        {HELPERS.map((it) => (
          <Button
            key={it}
            pressed={it === helper.value}
            onClick={() => {
              helper.value = it;
            }}
          >
            {it}
          </Button>
        ))}
      </Row>
      <Section title={helper.value}>
        {helper.value === "Sums" && <Sums survey={survey.value} names={names.value} />}
        {helper.value === "Cages" && <Cages survey={survey.value} />}
        {helper.value === "45 rule" && <Residuals />}
        {helper.value === "Pairs" && <Pairs />}
        {helper.value === "Links" && <Links />}
      </Section>
    </>
  );
}
