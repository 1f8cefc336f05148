/** From the lowest tower to the tallest: terracotta, through rose and plum, to midnight. White reads on them all. */
const STOPS = [
  [186, 84, 48],
  [174, 58, 92],
  [120, 58, 138],
  [46, 54, 128],
] as const;

/** The colour of a tower's wall. `light` scales it, for a side in shade or in the sun. */
export function wallColour(height: number, size: number, light = 1): string {
  const along = ((height - 1) / (size - 1)) * (STOPS.length - 1);
  const [low, high] = [STOPS[Math.floor(along)] ?? STOPS[0], STOPS[Math.ceil(along)] ?? STOPS[0]];
  const mixed = low.map((from, channel) => (from + ((high[channel] ?? 0) - from) * (along % 1)) * light);
  return `rgb(${mixed.map(Math.round).join(" ")})`;
}

export function slateColour(light: number): string {
  return `rgb(${[78, 84, 112].map((channel) => Math.round(channel * light)).join(" ")})`;
}

/** A fixed scatter from 0 to 1, for windows and stars. */
export function scatter(...place: number[]): number {
  const wave = Math.sin(place.reduce((sum, part) => sum * 31.7 + part * 12.9898, 1)) * 43758.5453;
  return wave - Math.floor(wave);
}
