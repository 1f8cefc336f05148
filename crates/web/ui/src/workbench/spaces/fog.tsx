import type { ComponentChildren } from "preact";
import { Button, Row, Section } from "../controls/basics";
import { Choice } from "../controls/fields";
import { chooseTool } from "../model/drawing";
import { toRows } from "../model/marks";
import * as setting from "../model/setting";
import * as state from "../model/state";
import { checkUniqueness } from "./quality";

/** In Set and Solve, switches between what a player first sees and the whole puzzle. */
export function Veil(): ComponentChildren {
  const isLifted = state.fogLifted.value;
  const flip = (): void => {
    state.fogLifted.value = !isLifted;
  };
  return (
    state.puzzle.value.fog && (
      <div class="panel wb-row">
        <p>{isLifted ? "The fog is lifted here. In Play it stays." : "What the fog hides is left out here."}</p>
        <Button onClick={flip}>{isLifted ? "Lower the fog" : "Lift the fog"}</Button>
      </div>
    )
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

export function Fog(): ComponentChildren {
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
