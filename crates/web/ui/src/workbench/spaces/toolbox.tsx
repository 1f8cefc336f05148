// Choosing the tool to draw with.

import type { ComponentChildren } from "preact";
import { type Scene, SceneLayers } from "../../grid/scene";
import { Icon } from "../../shared/icons";
import { classes, counted } from "../../shared/words";
import { focusBoard } from "../board/selecting";
import { Row, Section } from "../controls/basics";
import { bind, Check, Choice, Text } from "../controls/fields";
import { quick, registry } from "../engine/quick";
import { chooseTool, drawsFalse, kind, tool, toolId, toolNumber } from "../model/drawing";
import { puzzle, view } from "../model/state";
import { cluesOf, GESTURES, type Tool, toolOf } from "../model/tools";
import { isNarrow } from "../narrow";
import { OnSelection } from "./clues";

const PLAIN_TOOLS = [
  { id: "givens", name: "givens", help: "Select cells and type a digit." },
  { id: "regions", name: "regions", help: "Drag over the cells of a region. Erase takes cells out of theirs." },
  { id: "lights", name: "fog lights", help: "Click or drag over the cells that are clear from the start." },
];

/** For each gesture, its group of tools, and for their icons the cells of a 9x9 and the part of it to show. */
const SAMPLES: Record<Exclude<Tool["gesture"], "global">, [group: string, cells: number[], view: Scene["view"]]> = {
  area: ["Cages and cells", [0, 1, 9], [0, 0, 2, 2]],
  clone: ["Cages and cells", [0, 10], [0, 0, 2, 2]],
  block: ["Cages and cells", [0, 1, 9, 10], [0.5, 0.5, 1, 1]],
  cell: ["Cages and cells", [10], [0.9, 0.9, 1.2, 1.2]],
  line: ["Lines", [11, 2, 3, 12], [2, 0, 2, 2]],
  arrow: ["Lines", [11, 2, 3, 12], [2, 0, 2, 2]],
  edge: ["Edges", [0, 1], [0.6, 0.1, 0.8, 0.8]],
  inequality: ["Edges", [0, 1], [0.6, 0.1, 0.8, 0.8]],
  outside: ["Outside", [0, 1], [-0.95, -0.1, 1.2, 1.2]],
  slant: ["Outside", [0, 10], [-0.95, -0.95, 1.2, 1.2]],
};
const GROUPS = [...new Set(Object.values(SAMPLES).map(([group]) => group))];

const RULE_TOOLS = registry.kinds
  .flatMap((it) => {
    const tool = toolOf(it);
    if (tool.gesture === "global") return [];
    const [group, cells, view] = SAMPLES[tool.gesture];
    const rules = cluesOf(it.id, tool, cells, 9, it.id === "killer" ? "9" : "");
    return { ...it, group, scene: { ...quick.view({ size: 9, regions: "boxes", rules }).scene, view } };
  })
  .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));

const ICONS: Record<string, ComponentChildren> = {
  givens: <b>5</b>,
  regions: <i class="wb-region-icon" />,
  lights: <Icon name="hint" />,
  ...Object.fromEntries(
    RULE_TOOLS.map(({ id, scene }) => [
      id,
      <SceneLayers
        key={id}
        scene={{ ...scene, marks: scene.marks.filter((it) => it.clue !== undefined) }}
        layers={["under", "over"]}
      />,
    ]),
  ),
};
const TOOLS = [...PLAIN_TOOLS, ...RULE_TOOLS];

/** A pointer's shortcut to the Tool list, which serves keys and screen readers. It leaves the focus on the board. */
function Palette(): ComponentChildren {
  return (
    <div class="wb-palette" aria-hidden="true">
      {TOOLS.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          tabIndex={-1}
          title={name}
          class={classes(id === toolId.value && "chosen")}
          onClick={() => {
            chooseTool(id);
            focusBoard();
          }}
        >
          {ICONS[id]}
        </button>
      ))}
    </div>
  );
}

/** On a narrow screen the pad holds it, so that it is in reach of the board. */
export const ToolList = (): ComponentChildren => (
  <Choice label="Tool" options={TOOLS} value={toolId.value} onChange={chooseTool} />
);

/** Short regions are allowed, but in a jigsaw they are a slip that the borders hardly show. */
function RegionTally(): ComponentChildren {
  const [{ regions }, { size }] = [view.value, puzzle.value];
  const cellsIn = (region: number | null): number => regions.filter((it) => it === region).length;
  const short = [...new Set(regions)].filter((it) => it !== null && cellsIn(it) < size).length;
  const gaps = [
    short > 0 && `${counted(short, "region")} of fewer than ${size} cells.`,
    cellsIn(null) > 0 && `${counted(cellsIn(null), "cell")} in no region.`,
  ];
  return <p role="status">{gaps.filter(Boolean).join(" ") || `Every region has ${size} cells.`}</p>;
}

export function Toolbox(): ComponentChildren {
  const key = tool.value?.field?.[0];
  const help = tool.value ? GESTURES[tool.value.gesture] : PLAIN_TOOLS.find((it) => it.id === toolId.value)?.help;
  return (
    <Section title="Draw">
      {!isNarrow.value && <Palette />}
      <Row>
        {!isNarrow.value && <ToolList />}
        {key && <Text label={key === "bulb" ? "Cells in the bulb" : `Its ${key}`} most={7} {...bind(toolNumber)} />}
        {kind.value?.negatable && <Check label="False clue" {...bind(drawsFalse)} />}
      </Row>
      <p class="soft">
        {help}
        {toolId.value === "xv" ? " Type X or V on it." : key && key !== "bulb" && ` Typing on it sets its ${key}.`}
      </p>
      {toolId.value === "regions" && <RegionTally />}
      <OnSelection />
    </Section>
  );
}
