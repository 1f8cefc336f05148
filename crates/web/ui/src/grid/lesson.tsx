// A hint, told a page at a time. A later page is not in the document until it is asked for.

import type { ComponentChildren } from "preact";
import type { Step } from "../engine/types";
import { Card } from "../shared/card";
import { type Page, type Pointers, pagesOf } from "./lesson-pages";

export type { Pointers };

export interface Lesson {
  steps: Step[];
  /** How many pages have been turned. */
  shown: number;
}

const books = new WeakMap<Step[], Page[]>();

function pages({ steps }: Lesson): Page[] {
  const book = books.get(steps) ?? pagesOf(steps);
  books.set(steps, book);
  return book;
}

export function isTold(lesson: Lesson): boolean {
  return lesson.shown >= pages(lesson).length - 1;
}

export function pointersOf(lesson: Lesson): Pointers {
  const page = pages(lesson)[lesson.shown];
  const named = `${page?.words} ${page?.effect}`.match(/r\d+c\d+/g) ?? [];
  return { area: [], cells: [], clues: [], struck: [], placed: [], ...page?.pointers, named };
}

interface Props {
  lesson: Lesson;
  /** Turns the page, and after the last applies the result. */
  onMore(): void;
  onClose(): void;
}

export function LessonCard({ lesson, onMore, onClose }: Props): ComponentChildren {
  const page = pages(lesson)[lesson.shown];
  if (!page) return null;
  return (
    <Card
      class="lesson"
      title={page.title}
      note={page.note}
      action={{ label: page.next, run: onMore }}
      close={{ label: "Close the hint", run: onClose }}
    >
      {page.effect && <p class="effect">{page.effect}</p>}
      <p>{page.words}</p>
    </Card>
  );
}
