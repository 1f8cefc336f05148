export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((it) => it.toString(36)).join("");
}
