export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A whole number that fits 32 unsigned bits. */
export function isCount(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a record is not of format 1, if it is not. It reads on from the record's name. */
export function formatFault({ format }: Record<string, unknown>): string | undefined {
  if (isCount(format) && format > 1) return `has format ${format}, from a later release; update the app`;
  return format === 1 ? undefined : 'needs "format": 1, with no quotes around the 1';
}
