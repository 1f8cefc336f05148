import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { flagged, type Overlay } from "../board/overlay";
import { Button, Lines, Row, Section } from "../controls/basics";
import { quick } from "../engine/quick";
import { selectedNames as names, played } from "../model/state";
import { Links, shownLinks } from "./links";
import { Pairs } from "./pairs";
import { Cages, Sums } from "./sums";

const HELPERS = ["Sums", "Cages", "45 rule", "Pairs", "Links"] as const;

const helper = signal<(typeof HELPERS)[number]>("Sums");
const survey = computed(() => quick.survey(played.value, names.value));

export function helpersOverlay(): Overlay {
  if (helper.value === "Links") return { links: shownLinks() };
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
        {helper.value === "Pairs" && <Pairs survey={survey.value} names={names.value} />}
        {helper.value === "Links" && <Links />}
      </Section>
    </>
  );
}
