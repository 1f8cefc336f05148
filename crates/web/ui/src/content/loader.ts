// The player reads an export by the same rules as the loader that ships with it.

export type { Calendar, Pack, Play, StarRule } from "../../../../cli/templates/loader/levelwright";
export { servedDate, stars, today } from "../../../../cli/templates/loader/levelwright";
