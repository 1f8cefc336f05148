import type { ComponentChildren } from "preact";

const KEYS = [
  ["Arrows", "Move"],
  ["Digits", "Enter; with Shift, a pencil mark"],
  ["Backspace", "Erase"],
  ["P", "Pencil on or off"],
  ["H", "Hint, and its next stage"],
  ["Ctrl Z, Ctrl Y", "Undo, redo"],
];

export function GridHelp({ rules }: { rules: string[] }): ComponentChildren {
  return (
    <>
      {rules.map((rule) => (
        <p key={rule}>{rule}</p>
      ))}
      <p>
        Choose a cell, then a number. Hold a number for a pencil mark. Check tells you whether the grid can still be
        finished, and costs no star. One hint leaves at most two stars, and a second leaves one. To see the same hint
        again is free, and so is one that points at a digit already marked as a conflict.
      </p>
      <dl class="keys">
        {KEYS.map(([key, use]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{use}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
