// The game of ../../tests/conversation.txt.
import { serve } from "../levelwright-kit.mjs";

class Walker {
  constructor(at, goal, canClimb = false) {
    Object.assign(this, { at, goal, canClimb });
  }
}

serve({
  start(board) {
    process.stdout.write("noise");
    console.log("noise");
    if (board.goal < 0) throw new Error("the goal is behind");
    return new Walker(0, board.goal);
  },
  moves: () => ["1", "2", "wall"],
  apply(walker, move) {
    if (walker.goal === 13) walker.at++;
    if (move === "wall") return walker.canClimb ? new Walker(walker.goal, walker.goal) : null;
    return new Walker(walker.at + Number(move), walker.goal, walker.goal === 17 && move === "2");
  },
  outcome: ({ at, goal }) => (at < goal ? "playing" : at === goal ? "won" : "lost"),
  score: ({ at }) => at * 10,
  key: ({ at }) => [at],
  minMoves: ({ at, goal }) => Math.floor((goal - at + 1) / 2),
  symmetryKey: ({ at, goal }) => `${goal - at}`,
  distance: ({ at, goal }) => goal - at + 0.5,
  view: ({ at }) => [`${".".repeat(at)}🎲`],
  create(rng, { draw_range: range }, difficulty) {
    const letters = rng.shuffle([..."abcdefgh"]);
    const draws = `${rng.pick(letters)} ${rng.next()} [${[0, 1, 2, 3].map(() => rng.below(range)).join(", ")}]`;
    return difficulty ? { goal: difficulty, note: `${letters.join("")} ${draws}` } : null;
  },
  mutate: (board, rng, { draw_range: range }) => ({ ...board, goal: board.goal + rng.below(range) }),
  boardAt: (board, { at, goal }) => ({ ...board, goal: goal - at }),
  canonical: ({ goal }) => `goal ${goal}`,
  identity: ({ goal }) => ({ goal }),
  solve: ({ goal }) => (goal < 3 ? Array(goal).fill("1") : null),
  measure: ({ goal }, moves) => ({ LongSteps: moves.filter((move) => move === "2").length, goal }),
  parse: (text) => ({ goal: text.length, note: text }),
  simpler: (board) => [{ name: "a step", board: { ...board, goal: board.goal - 1 } }],
  stateToJson: ({ at, goal }) => ({ at, goal }),
  stateFromJson: ({ at, goal }) => new Walker(at, goal),
});
