import type { ComponentChildren } from "preact";
import { counted, range } from "../../shared/words";
import { Button, bind, Check, Choice, Row, Section, Text } from "../controls";
import { registry } from "../engine/quick";
import type { Clue } from "../engine/types";
import { toRows } from "../model/marks";
import * as setting from "../model/setting";
import * as state from "../model/state";
import { footprint, GESTURES, toolOf } from "../model/tools";
import { checkUniqueness, Quality } from "./quality";

const PLAIN_TOOLS = [
  { id: "givens", name: "givens", help: "Select cells and type a digit." },
  { id: "regions", name: "regions", help: "Drag over the cells of a region. Erase takes cells out of theirs." },
  { id: "lights", name: "fog lights", help: "Click or drag over the cells that are clear from the start." },
];
const isGlobal = (kind: (typeof registry.kinds)[number]): boolean => toolOf(kind).gesture === "global";
const TOOLS = [...PLAIN_TOOLS, ...registry.kinds.filter((it) => !isGlobal(it))];
const GLOBALS = registry.kinds
  .filter(isGlobal)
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

function chooseTool(id: string): void {
  setting.toolId.value = id;
  setting.toolNumber.value = setting.tool.value?.field?.[1] ?? "";
}

function Drawing(): ComponentChildren {
  const [tool, rules] = [setting.tool.value, state.puzzle.value.rules ?? []];
  const key = tool?.field?.[0];
  const help = tool ? GESTURES[tool.gesture] : PLAIN_TOOLS.find((it) => it.id === setting.toolId.value)?.help;
  return (
    <Section title="Draw">
      <Row>
        <Choice label="Tool" options={TOOLS} value={setting.toolId.value} onChange={chooseTool} />
        {key && (
          <Text label={key === "bulb" ? "Cells in the bulb" : `Its ${key}`} most={7} {...bind(setting.toolNumber)} />
        )}
        {setting.kind.value?.negatable && <Check label="False clue" {...bind(setting.drawsFalse)} />}
      </Row>
      <p class="soft">
        {help}
        {key && key !== "bulb" && ` Typing on it sets its ${key}.`}
      </p>
      {setting.touching.value.map((at) => {
        const clue = rules[at] as Clue;
        const canLie = registry.kinds.some((it) => it.id === clue.type && it.negatable);
        return (
          <Row key={at}>
            <p>{setting.inWords(clue)}</p>
            {canLie && (
              <Button
                pressed={clue.false === true}
                onClick={() => setting.replaceRule(at, { ...clue, false: !clue.false })}
              >
                False
              </Button>
            )}
            <Button label={`Remove ${setting.inWords(clue)}`} onClick={() => setting.replaceRule(at)}>
              Remove
            </Button>
          </Row>
        );
      })}
    </Section>
  );
}

/** The stored solution, or else the only one that there is. */
async function findSolution(): Promise<string[]> {
  const [{ solution, size }, subject] = [state.puzzle.value, state.subject.value];
  if (solution) return solution;
  const count = await checkUniqueness();
  if (count?.verdict !== "1" || !count.solutions[0] || subject !== state.subject.value) {
    throw new Error("this needs a solution, and the puzzle is not proved to have exactly one");
  }
  return toRows(count.solutions[0], size);
}

function Fog(): ComponentChildren {
  const { fog, solution } = state.puzzle.value;
  const add = async (): Promise<void> => {
    const solution = await findSolution();
    state.fogLifted.value = true;
    if (setting.edit({ solution, fog: { radius: 1 } }, "added fog; mark the cells that start clear"))
      chooseTool("lights");
  };
  const store = async (): Promise<unknown> => setting.edit({ solution: await findSolution() }, "stored the solution");
  return (
    <Section title="Fog and solution" folded>
      <Row>
        <Button onClick={fog ? () => setting.edit({ fog: undefined }, "removed the fog") : add}>
          {fog ? "Remove the fog" : "Add fog"}
        </Button>
        <Button
          off={fog !== undefined}
          onClick={solution ? () => setting.edit({ solution: undefined }, "dropped the solution") : store}
        >
          {solution ? "Drop the solution" : "Store the solution"}
        </Button>
      </Row>
      {fog && (
        <Choice
          label="A right digit clears"
          options={[
            { id: "0", name: "its own cell" },
            { id: "1", name: "the 3x3 around it" },
          ]}
          value={String(fog.radius)}
          onChange={(radius) => setting.edit({ fog: { ...fog, radius: Number(radius) } })}
        />
      )}
    </Section>
  );
}

export function SetSpace(): ComponentChildren {
  const { size, regions, rules = [], metadata = {}, drawings } = state.puzzle.value;
  const isIrregular = Array.isArray(regions);
  return (
    <>
      <Drawing />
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
        {drawings && (
          <Button
            onClick={() => setting.edit({ drawings: undefined })}
          >{`Remove ${counted(drawings.length, "imported drawing")}`}</Button>
        )}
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
    </>
  );
}
