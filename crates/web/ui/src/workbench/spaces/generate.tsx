import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { counted, sentence } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import { bindKey, Check, Choice, Whole } from "../controls/fields";
import { Running } from "../controls/running";
import { Thumbnail } from "../controls/thumbnail";
import { Job } from "../engine/job";
import { inPlainWords } from "../engine/plain";
import { quick, registry } from "../engine/quick";
import type { Made, Member } from "../engine/types";
import { open, type Space } from "../model/state";
import { newWork } from "../model/work";
import { reveal } from "../narrow";
import { minimalityInWords, ratingInWords, techniqueName, usageInWords } from "./verdicts";

const MAX_BATCH = 12;
const DEMANDS = ["required", "forbidden", "at least", "at most"];

const form = signal({
  families: ["classic"],
  size: "9",
  grade: "medium",
  density: "balanced",
  symmetry: "none",
  minimal: false,
  rulesNeeded: false,
  minGivens: 0,
  maxTries: 0,
  hardest: "any",
  seed: 1,
  count: 1,
  rank: "difficulty",
});
const demand = signal({ technique: registry.techniques[0]?.id ?? "", kind: "required", steps: 1 });
const demands = signal<(typeof demand.value)[]>([]);
const job = new Job<void>();
/** The members that have finished, in the order of their seeds. */
const batch = signal<{ families: string; count: number; members: Member[]; seconds: number }>();

const families = computed(() => form.value.families);
const sizes = computed(() => quick.sizes(families.value));
/** The size that was chosen, or else the nearest that these families have. */
const size = computed(() => {
  const distance = (it: number): number => Math.abs(it - Number(form.value.size));
  return sizes.value.toSorted((a, b) => distance(a) - distance(b) || b - a)[0] ?? 9;
});
const recipe = computed(() => JSON.stringify([form.value, demands.value]));

function generate(): Promise<void> {
  const { seed, count, rank, grade, maxTries, hardest, ...options } = form.value;
  const of = (kind: string): [string, number][] =>
    demands.value.filter((it) => it.kind === kind).map((it) => [it.technique, it.steps]);
  const profile = {
    require: of("required").map(([id]) => id),
    forbid: of("forbidden").map(([id]) => id),
    min: Object.fromEntries(of("at least")),
    max: Object.fromEntries(of("at most")),
    hardest: hardest === "any" ? null : hardest,
  };
  const request = {
    ...options,
    profile,
    size: size.value,
    grade: grade === "any" ? null : grade,
    maxTries: maxTries || null,
  };
  const [began, members] = [performance.now(), [] as Member[]];
  return job.run(recipe.value, async (api, listen) => {
    for (let at = 0; at < count; at++) {
      members.push(await api.generate(request, seed, at, count, rank, listen));
      const seconds = (performance.now() - began) / 1000;
      batch.value = { families: options.families.join(" + "), count, members: [...members], seconds };
    }
  });
}

/** Classic and Skyscrapers stand alone; the others mix. */
function chooseFamily(family: string, isOn: boolean): void {
  const isAlone = (it: string): boolean => it === "classic" || it === "skyscrapers";
  const others = form.value.families.filter((it) => it !== family && !isAlone(it) && !isAlone(family));
  form.value = { ...form.value, families: isOn ? [...others, family] : others.length > 0 ? others : ["classic"] };
}

function Profile(): ComponentChildren {
  const change = (list: typeof demands.value): void => {
    demands.value = list;
  };
  return (
    <Section title="Techniques" folded>
      <Choice label="Hardest technique" options={["any", ...registry.techniques]} {...bindKey(form, "hardest")} />
      <Row>
        <Choice label="Technique" options={registry.techniques} {...bindKey(demand, "technique")} />
        <Choice label="Is" options={DEMANDS} {...bindKey(demand, "kind")} />
        {demand.value.kind.startsWith("at") && <Whole label="Steps" most={999} {...bindKey(demand, "steps")} />}
        <Button onClick={() => change([...demands.value, demand.value])}>Add</Button>
      </Row>
      {demands.value.map(({ technique, kind, steps }, at) => (
        <Row key={at}>
          <p>{`${techniqueName(technique)}: ${kind}${kind.startsWith("at") ? ` ${steps}` : ""}`}</p>
          <Button onClick={() => change(demands.value.toSpliced(at, 1))}>Remove</Button>
        </Row>
      ))}
    </Section>
  );
}

function MadeCard({ seed, made, rating, families }: Made & { families: string }): ComponentChildren {
  const title = `${families.charAt(0).toUpperCase()}${families.slice(1)}, seed ${seed}`;
  const take = (space: Space): void => open(newWork({ ...made.puzzle, metadata: { title } }), space);
  return (
    <li class="panel wb-card">
      <Thumbnail puzzle={made.puzzle} />
      <div>
        <h2>{title}</h2>
        <p>{ratingInWords(rating)}</p>
        <p class="soft">{usageInWords(rating)}</p>
        {made.minimality && <p>{minimalityInWords(made.minimality)}</p>}
        {!made.symmetric && <p class="wb-trouble">Making the givens minimal broke their symmetry.</p>}
        <Row>
          <Button primary label={`Play ${title}`} onClick={() => take("Play")}>
            Play
          </Button>
          <Button label={`Edit ${title}`} onClick={() => take("Set")}>
            Edit
          </Button>
        </Row>
      </div>
    </li>
  );
}

export function Generate(): ComponentChildren {
  const [last, results] = [batch.value, useRef<HTMLDivElement>(null)];
  const made = last?.members.filter((it) => "made" in it) ?? [];
  const failures = last?.members.filter((it) => "message" in it) ?? [];
  // Ranking waits for the end, so that no card moves while more are coming.
  const ranked = job.headway.value ? made : made.toSorted((a, b) => a.order - b.order);
  const unmade = last && last.members.length < last.count ? ` That is ${last.members.length} of ${last.count}.` : "";
  const make = async (): Promise<void> => {
    await generate();
    if (batch.value !== last) requestAnimationFrame(() => reveal(results.current));
  };
  const reseed = (): void => {
    form.value = { ...form.value, seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0 };
  };
  return (
    <>
      <div class="wb-column">
        <Section title="Recipe">
          <fieldset class="wb-checks" aria-label="Families">
            {registry.families.map((it) => (
              <Check
                key={it}
                label={it}
                value={form.value.families.includes(it)}
                onChange={(isOn) => chooseFamily(it, isOn)}
              />
            ))}
          </fieldset>
          <Row>
            <Choice
              label="Size"
              options={sizes.value.map(String)}
              {...bindKey(form, "size")}
              value={String(size.value)}
            />
            <Choice label="Grade" options={["any", ...registry.grades]} {...bindKey(form, "grade")} />
            <Choice label="Density" options={registry.densities} {...bindKey(form, "density")} />
            <Choice label="Symmetry" options={registry.symmetries} {...bindKey(form, "symmetry")} />
            <Whole label="Puzzles" least={1} most={MAX_BATCH} {...bindKey(form, "count")} />
            <Choice label="Rank by" options={registry.ranks} {...bindKey(form, "rank")} />
            <Whole label="Seed" {...bindKey(form, "seed")} />
          </Row>
          <Row>
            <Button once primary onClick={make}>
              Make puzzles
            </Button>
            <Button onClick={reseed}>Random seed</Button>
          </Row>
          <Running job={job} subject={recipe.value} effort={["try at this puzzle", "tries at this puzzle"]} />
        </Section>
        <Section title="Givens and effort" folded>
          <Check label="Prove every given needed" {...bindKey(form, "minimal")} />
          <Check label="Every family's rules must be needed" {...bindKey(form, "rulesNeeded")} />
          <Row>
            <Whole label="Fewest givens" most={255} {...bindKey(form, "minGivens")} />
            <Whole label="Tries (0 for usual)" {...bindKey(form, "maxTries")} />
          </Row>
        </Section>
        <Profile />
      </div>
      <div class="wb-column" ref={results}>
        <p role="status" class="soft">
          {last
            ? `${counted(made.length, "puzzle")} proved unique, ${failures.length} failed, in ${last.seconds.toFixed(2)} s.${unmade}`
            : "The same recipe and seed always give the same puzzles."}
        </p>
        <ol class="wb-cards">
          {ranked.map((it) => (
            <MadeCard key={it.seed} {...it} families={last?.families ?? ""} />
          ))}
        </ol>
        {failures.map((it) => (
          <p key={it.seed} class="panel wb-trouble">
            {sentence(`seed ${it.seed} failed: ${inPlainWords(it.message)}`)}
          </p>
        ))}
      </div>
    </>
  );
}
