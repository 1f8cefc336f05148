// The quick uniqueness check and the quality lab.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { cellName, digitChar } from "../../grid/cells";
import { counted, sentence } from "../../shared/words";
import { differenceFlags, type Flag, flagged, type Overlay } from "../board/overlay";
import { Button, bind, bindKey, Check, figure, Lines, Row, Running, Section, Stale, Whole } from "../controls";
import { Job } from "../engine/job";
import { registry } from "../engine/quick";
import type { Count, Item, Limits, Minimality, Report, Role } from "../engine/types";
import { puzzle, subject } from "../model/state";
import { CountResult, Differences } from "./counting";

const ROLES: Role[] = ["redundant", "unknown", "critical"];
const BADGES = { redundant: "−", unknown: "?", critical: "+" };
const REASONS: Record<string, string> = {
  "check-nodes": "a check ran out of guesses",
  "check-skipped": "a check ran out of time",
  "total-nodes": "the analysis ran out of guesses",
  "total-checks": "the analysis ran out of checks",
  cancelled: "the analysis ran out of time",
};

const limits = signal<Limits>({ ...registry.limits, checkSeconds: 10, totalSeconds: 120 });
const showsFindings = signal(true);
const check = new Job<Count>();
const lab = new Job<Report>();

const why = (reasons: (string | undefined)[] = []): string => reasons.map((it = "") => REASONS[it] ?? it).join("; ");
const named = (item: Item): string =>
  item.kind === "given" ? `the given ${digitChar(item.digit)} at ${item.cell}` : item.name;

export function minimalityInWords({ status, redundant = 0, reasons }: Minimality): string {
  if (status === "unknown") return `Minimality is unknown: ${why(reasons)}.`;
  return status === "proved" ? "Proved minimal." : `Not minimal: ${redundant} can go, each on its own.`;
}

export function checkUniqueness(): Promise<Count | undefined> {
  return check.run(subject.value, (api, listen) => api.count(puzzle.value, 2, limits.value.checkNodes, listen));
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
  if (report?.solutions === "1") return { flags: heatFlags(report.heat) };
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
        <Lines lines={items.map(named)} />
        {contradiction && <p>{sentence(contradiction.message)}</p>}
        {unknown.length > 0 && <p>{`Whether each is needed is unknown: ${why(unknown)}.`}</p>}
      </>
    );
  }
  return (
    <>
      <strong>{`Unique. ${minimalityInWords(report.minimality)}`}</strong>
      {ROLES.map((role) => {
        const items = report.items.filter((it) => it.role === role);
        return (
          <details key={role}>
            <summary>
              <i class={`wb-swatch wb-${role}`} aria-hidden="true">
                {BADGES[role]}
              </i>{" "}
              {`${items.length} ${role}`}
            </summary>
            <Lines lines={items.map((it) => named(it) + (it.reason ? `: ${why([it.reason])}` : ""))} />
          </details>
        );
      })}
    </>
  );
}

export function Quality(): ComponentChildren {
  const last = lab.last.value;
  const analyse = (): unknown =>
    lab.run(subject.value, (api, listen) => api.analyse(puzzle.value, limits.value, listen));
  return (
    <Section title="Quality">
      <Row>
        <Button primary onClick={checkUniqueness}>
          Check uniqueness
        </Button>
        <Button onClick={analyse}>Analyse</Button>
      </Row>
      <CountResult job={check} />
      <Running job={lab} effort="guesses" />
      <div role="status">
        <Stale job={lab} subject={subject.value} />
        {last && <Findings report={last.value} />}
        {last && (
          <p class="soft">{`${counted(last.value.checks, "check")}, ${figure(last.value.nodes)} guesses, ${last.seconds.toFixed(2)} s.`}</p>
        )}
      </div>
      <Check label="Show findings on the board" {...bind(showsFindings)} />
      <details>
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
