import type { ComponentChildren } from "preact";
import { range } from "../../shared/words";
import { Row, Section } from "../controls/basics";
import { Check, Choice, Text } from "../controls/fields";
import { registry } from "../engine/quick";
import type { Clue } from "../engine/types";
import { chooseTool } from "../model/drawing";
import * as setting from "../model/setting";
import * as state from "../model/state";
import { footprint, toolOf } from "../model/tools";
import { Inventory } from "./clues";
import { Fog, Veil } from "./fog";
import { Quality } from "./quality";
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

export function SetSpace(): ComponentChildren {
  const { size, regions, rules = [], metadata = {} } = state.puzzle.value;
  const isIrregular = Array.isArray(regions);
  return (
    <>
      <Veil />
      <Toolbox />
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
            options={["boxes", "none", "drawn"]}
            value={isIrregular ? "drawn" : regions}
            onChange={(it) => (it === "boxes" || it === "none" ? setting.edit({ regions: it }) : chooseTool("regions"))}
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
