// The quick uniqueness check and the quality lab.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { cellName, cellNumber, digitChar } from "../../grid/cells";
import { counted, sentence } from "../../shared/words";
import { differenceFlags, type Flag, flagged, type Overlay } from "../board/overlay";
import { focusBoard } from "../board/selecting";
import { Button, Row, Section } from "../controls/basics";
import { bind, bindKey, Check, Whole } from "../controls/fields";
import { GUESSES, Running, Stale, tally } from "../controls/running";
import { Job } from "../engine/job";
import { registry } from "../engine/quick";
import type { Count, Item, Limits, Report, Role } from "../engine/types";
import { chooseTool } from "../model/drawing";
import { prefer, preferences } from "../model/preferences";
import { isClueInView, isVeiled, pick, puzzle, subject, view } from "../model/state";
import { reveal } from "../narrow";
import { CountResult, Differences } from "./counting";
import { minimalityInWords, why } from "./verdicts";

const AUTO_CHECK_MS = 250;
const ROLES: Role[] = ["redundant", "unknown", "critical"];
const BADGES = { redundant: "−", unknown: "?", critical: "+" };

const limits = signal<Limits>({ ...registry.limits, checkSeconds: 10, totalSeconds: 120 });
const showsFindings = signal(true);
const check = new Job<Count>();
const lab = new Job<Report>();

const named = (item: Item): string =>
  item.kind === "given" ? `the given ${digitChar(item.digit)} at ${item.cell}` : item.name;

export function checkUniqueness(): Promise<Count | undefined> {
  return check.run(subject.value, (api, listen) => api.count(puzzle.value, 2, limits.value.checkNodes, listen));
}

const isInView = (item: Item): boolean => item.kind === "given" || !isVeiled.value || isClueInView(item.index);

/** A rule of the whole grid has no cells of its own. */
function cellsOf(item: Item): number[] {
  const { size } = puzzle.value;
  if (item.kind === "given") return [cellNumber(item.cell, size)];
  return view.value.clues.find((it) => it.at === item.index && it.cells.length < size * size)?.cells ?? [];
}

/** Selects an item, with the tool that keys would change it by. */
function goToItem(item: Item): void {
  chooseTool(item.kind === "given" ? "givens" : (puzzle.value.rules?.[item.index]?.type ?? "givens"));
  const own = item.kind === "clue" && puzzle.value.rules?.[item.index]?.cell;
  pick(typeof own === "string" ? [cellNumber(own, puzzle.value.size)] : cellsOf(item));
  focusBoard();
  reveal(document.querySelector(".wb-view"));
}

function Items({ items }: { items: (Item & { reason?: string })[] }): ComponentChildren {
  return (
    <ul class="wb-lines">
      {items.map((item, at) => (
        <li key={at}>
          {cellsOf(item).length > 0 ? (
            <button type="button" class="wb-entry" onClick={() => goToItem(item)}>
              {named(item)}
            </button>
          ) : (
            named(item)
          )}
          {item.reason && `: ${why([item.reason])}`}
        </li>
      ))}
    </ul>
  );
}

/** The engine's heat map counts clues that the fog hides, so under fog it is tallied from the items in view. */
function heatOf({ items, heat }: Report & { solutions: "1" }): Record<Role, number>[] {
  if (!isVeiled.value) return heat;
  const counts = heat.map(() => ({ critical: 0, redundant: 0, unknown: 0 }));
  for (const item of items) {
    for (const roles of cellsOf(item).flatMap((cell) => counts[cell] ?? [])) roles[item.role] += 1;
  }
  return counts;
}

function heatFlags(heat: Record<Role, number>[]): Flag[] {
  const hottest = Math.max(1, ...heat.map((it) => it.critical));
  return heat.flatMap((counts, cell) => {
    const roles = ROLES.filter((role) => counts[role] > 0);
    const [words, badge] = [
      roles.map((it) => `${counts[it]} ${it}`).join(", "),
      roles.map((it) => BADGES[it]).join(""),
    ];
    const name = cellName(cell, puzzle.value.size);
    return roles[0] ? [{ cell: name, tone: roles[0], words, badge, heat: counts.critical / hottest }] : [];
  });
}

export function qualityOverlay(): Overlay {
  const report = lab.about(subject.value);
  if (!showsFindings.value) return {};
  if (report?.solutions === "1") return { flags: heatFlags(heatOf(report)) };
  if (report?.solutions === "0") {
    const clues = report.core.items.flatMap((it) => (it.kind === "clue" ? it.index : []));
    return { flags: flagged(report.core.cells, "fault", "in the contradiction"), clues };
  }
  const witness = report?.solutions === "many" ? report.witness : check.about(subject.value);
  return { flags: differenceFlags(witness?.differences ?? []) };
}

function Findings({ report }: { report: Report }): ComponentChildren {
  if (report.solutions === "unknown") return <strong>{`Unknown: ${why([report.reason])}.`}</strong>;
  if (report.solutions === "many") {
    return (
      <>
        <strong>Ambiguous: there are several solutions.</strong>
        <Differences differences={report.witness.differences} />
      </>
    );
  }
  if (report.solutions === "0") {
    const { items, unknown, contradiction } = report.core;
    return (
      <>
        <strong>{items.length > 0 ? "These contradict each other:" : "The regions alone cannot be filled."}</strong>
        <Items items={items} />
        {contradiction && <p>{sentence(contradiction.message)}</p>}
        {unknown.length > 0 && <p>{`Whether each is needed is unknown: ${why(unknown)}.`}</p>}
      </>
    );
  }
  return (
    <>
      <strong>{`Unique. ${isVeiled.value ? "Only what is in view is listed." : minimalityInWords(report.minimality)}`}</strong>
      {ROLES.map((role) => {
        const items = report.items.filter((it) => it.role === role && isInView(it));
        return (
          <details key={role}>
            <summary>
              <i class={`wb-swatch wb-${role}`} aria-hidden="true">
                {BADGES[role]}
              </i>{" "}
              {`${items.length} ${role}`}
            </summary>
            <Items items={items} />
          </details>
        );
      })}
    </>
  );
}

export function Quality(): ComponentChildren {
  const last = lab.finished(subject.value);
  const { autoCheck } = preferences.value;
  useEffect(() => {
    const timer = autoCheck && !check.about(subject.value) ? setTimeout(checkUniqueness, AUTO_CHECK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [autoCheck, subject.value]);
  const analyse = (): unknown =>
    lab.run(subject.value, (api, listen) => api.analyse(puzzle.value, limits.value, listen));
  return (
    <Section title="Quality">
      <Row>
        <Button primary onClick={checkUniqueness}>
          Check uniqueness
        </Button>
        <Button onClick={analyse}>Analyse</Button>
        <Check label="Check as I set" value={autoCheck} onChange={(autoCheck) => prefer({ autoCheck })} />
      </Row>
      <CountResult job={check} />
      <Running job={lab} subject={subject.value} effort={GUESSES} />
      <div role="status">
        <Stale job={lab} subject={subject.value} />
        {last && <Findings report={last.value} />}
        {last && !isVeiled.value && (
          <p class="soft">{`${counted(last.value.checks, "check")}, ${tally(last.value.nodes, GUESSES)}, ${last.seconds.toFixed(2)} s.`}</p>
        )}
      </div>
      <Check label="Show findings on the board" {...bind(showsFindings)} />
      <details class="wb-limits">
        <summary>Limits</summary>
        <Row>
          <Whole label="Guesses for a check" {...bindKey(limits, "checkNodes")} />
          <Whole label="Seconds for a check" least={1} {...bindKey(limits, "checkSeconds")} />
          <Whole label="Guesses in all" {...bindKey(limits, "totalNodes")} />
          <Whole label="Seconds in all" least={1} {...bindKey(limits, "totalSeconds")} />
          <Whole label="Checks in all" least={1} {...bindKey(limits, "totalChecks")} />
        </Row>
      </details>
    </Section>
  );
}
