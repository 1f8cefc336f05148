import { expect, test } from "vitest";
import { fitted, readDrafts } from "../../src/workbench/model/drafts";
import {
  historyOf,
  isJournal,
  MAX_BYTES,
  momentsOf,
  newJournal,
  recorded,
  withHypothesis,
  withSavepoint,
} from "../../src/workbench/model/journal";
import { blankMarks } from "../../src/workbench/model/marks";

test.each([4, 16])(
  "the history of a grid of size %i keeps to 500 moments and 1 MiB, and keeps its savepoints",
  (size) => {
    const blank = blankMarks(size * size);
    let journal = withSavepoint(newJournal(blank), "start");
    for (let move = 0; move < 520; move++) {
      journal = recorded(journal, { ...blank, centre: blank.centre.map(() => 2 ** size - 1 - (move % 2)) });
      if (move === 300) journal = withHypothesis(journal, "what if");
    }
    expect(size === 4 ? momentsOf(journal) : Math.ceil(JSON.stringify(journal).length / 2 ** 13) * 2 ** 13).toBe(
      size === 4 ? 500 : MAX_BYTES,
    );
    expect([journal.savepoints.length, isJournal(journal, size)]).toEqual([1, true]);
    expect(isJournal({ ...journal, active: 2 }, size)).toBe(false);
    expect(isJournal(recorded(journal, { ...historyOf(journal).present, values: [99] }), size)).toBe(false);
  },
);

test("the setter's history is stored in the room that play leaves, nearest moments first", () => {
  const journal = withSavepoint(newJournal(blankMarks(16)), "start");
  const drafts = (count, title = "") => Array.from({ length: count }, (_, at) => ({ at, title }));
  const many = fitted({ past: drafts(499), future: drafts(3) }, journal);
  expect([many.past.length, many.past.at(-1).at, many.future]).toEqual([498, 498, []]);
  const large = fitted({ past: drafts(20, "x".repeat(100_000)), future: [] }, journal);
  expect(large.past.map((it) => it.at)).toEqual([10, 11, 12, 13, 14, 15, 16, 17, 18, 19]);
  const accept = (it) => it;
  expect(readDrafts(many, accept)).toEqual(many);
  expect(readDrafts({ past: drafts(500), future: [] }, accept)).toBeUndefined();
  expect(readDrafts(many, () => JSON.parse("no puzzle"))).toBeUndefined();
});
