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
