let state = 0;

export function seed(value: number): void {
  state = value;
}

/** A whole number from 0 up to, but without, `limit`. */
export function below(limit: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

export const between = (low: number, high: number) => low + below(high - low + 1);
export const oneIn = (chances: number) => below(chances) === 0;
export const pick = <T>(choices: readonly T[]) => choices[below(choices.length)] as T;
export const several = <T>(low: number, high: number, make: () => T) =>
  Array.from({ length: between(low, high) }, make);
