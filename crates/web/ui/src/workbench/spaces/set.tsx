import type { ComponentChildren } from "preact";
import { range } from "../../shared/words";
import type { Overlay } from "../board/overlay";
import { Row, Section } from "../controls/basics";
import { Check, Choice, Text } from "../controls/fields";
import { registry } from "../engine/quick";
import type { Clue } from "../engine/types";
import { chooseTool } from "../model/drawing";
import * as setting from "../model/setting";
import * as state from "../model/state";
import { footprint, toolOf } from "../model/tools";
import { inHand } from "../model/typing";
import { Caveats } from "./caveats";
import { Inventory } from "./clues";
import { Fog, Veil } from "./fog";
import { Quality, qualityOverlay } from "./quality";
import { Toolbox } from "./toolbox";

const GLOBALS = registry.kinds
  .filter((kind) => toolOf(kind).gesture === "global")
  .flatMap(({ id: type, name }): [string, Clue][] =>
    type === "diagonal"
      ? ["falling", "rising"].map((slope) => [`${slope} ${name}`, { type, slope }])
      : [[name, { type }]],
  );
const WORDS = [
  ["title", "Title"],
  ["author", "Author"],
  ["source", "Source"],
  ["rules", "Rules in your words"],
] as const;

function chooseRegions(regions: string): void {
  if (regions === "boxes" || regions === "none") {
    setting.edit({ regions });
  } else {
    chooseTool("regions");
    state.say("drag over the cells of a region to draw it");
  }
}

/** The lab's findings, and a glow on the clue that keys would change. */
export function setOverlay(): Overlay {
  const findings = qualityOverlay();
  return { ...findings, clues: [...(findings.clues ?? []), ...inHand.value] };
}

export function SetSpace(): ComponentChildren {
  const { size, regions, rules = [], metadata = {} } = state.puzzle.value;
  const isIrregular = Array.isArray(regions);
  return (
    <>
      <Veil />
      <Toolbox />
      {setting.hasSolutionAside() && (
        <p class="panel wb-trouble">
          The stored solution does not fit this puzzle, so it is set aside. Undo, or a change that fits, brings it back.
        </p>
      )}
      <Caveats />
      <Quality />
      <Section title="Grid and global rules" folded>
        <Row>
          <Choice
            label="Size"
            options={range(14).map((it) => String(it + 3))}
            value={String(size)}
            onChange={(it) => setting.resize(Number(it))}
          />
          <Choice
            label="Regions"
            options={setting.hasBoxes(size) || regions === "boxes" ? ["boxes", "none", "drawn"] : ["none", "drawn"]}
            value={isIrregular ? "drawn" : regions}
            onChange={chooseRegions}
          />
        </Row>
        {GLOBALS.map(([name, clue]) => (
          <Check
            key={name}
            label={name}
            value={rules.some((it) => footprint(it) === footprint(clue))}
            onChange={(isOn) => setting.setRule(clue, isOn)}
          />
        ))}
      </Section>
      <Section title="Title and rules text" folded>
        {WORDS.map(([key, label]) => (
          <Text
            key={key}
            label={label}
            rows={key === "rules" ? 4 : undefined}
            value={metadata[key] ?? ""}
            onChange={(text) => setting.reword(key, text)}
          />
        ))}
      </Section>
      <Fog />
      <Inventory />
    </>
  );
}
