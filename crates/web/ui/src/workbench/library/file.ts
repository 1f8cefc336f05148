// The file that carries projects between browsers.

import { causeOf, isRecord } from "../../shared/checks";
import { jsonOf } from "../../shared/file-text";
import { counted } from "../../shared/words";
import { newId } from "../../storage/ids";
import * as state from "../model/state";
import { checkFormat, FORMAT, type Project, projects, put, readProject, refresh } from "./projects";

const KIND = "levelwright-library";
const MAX_FILE_BYTES = 256 * 2 ** 20;
const MAX_FILE_PROJECTS = 5000;

export function libraryFile(list: readonly unknown[]): Blob {
  return new Blob([JSON.stringify({ kind: KIND, format: FORMAT, projects: list })], { type: "application/json" });
}

/** Adds a file's projects. It replaces nothing: one that differs from its namesake here comes in beside it. */
export async function importLibrary(source: File): Promise<void> {
  try {
    if (source.size > MAX_FILE_BYTES) throw new Error(`it is over the limit of ${MAX_FILE_BYTES >> 20} MiB`);
    const { value, fault } = await jsonOf(source);
    if (fault) throw new Error(`it is not whole JSON (${fault}); choose a file made by Export the library`);
    await addProjects(value);
  } catch (error) {
    throw new Error(`cannot import ${source.name}: ${causeOf(error)}`);
  }
}

async function addProjects(file: unknown): Promise<void> {
  if (!isRecord(file) || file.kind !== KIND) throw new Error("it is not a library file; for one puzzle, use Import");
  checkFormat(file);
  if (!Array.isArray(file.projects) || file.projects.length > MAX_FILE_PROJECTS) {
    throw new Error(`it needs a list of at most ${MAX_FILE_PROJECTS} projects`);
  }
  await refresh();
  const content = (it: Project): string => JSON.stringify({ ...it, id: "", deleted: undefined });
  const [known, fresh, faults] = [new Set(projects.value.map(content)), [] as Project[], [] as string[]];
  file.projects.forEach((value, at) => {
    try {
      const project = readProject(value);
      if (!known.has(content(project))) fresh.push({ ...project, id: newId(), deleted: undefined });
    } catch (error) {
      faults.push(`project ${at + 1}: ${causeOf(error)}`);
    }
  });
  const news = `imported ${counted(fresh.length, "project")}; ${file.projects.length - fresh.length - faults.length} already here`;
  if ((await put(fresh, news)) && faults.length > 0)
    state.say(`${news}; ${faults.length} left out (${faults[0]})`, true);
}
