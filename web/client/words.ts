declare global {
  /** Set by the language's script, which the page loads before this one. English has none. */
  var translations: Record<string, string> | undefined;
}

type Value = string | number;

/** Fills in %s and %d, or %[2]s where a language needs another order. */
function fill(format: string, values: Value[]): string {
  let next = 0;
  return format.replace(/%(?:\[(\d)\])?([sd%])/g, (_, place: string | undefined, verb: string) => {
    if (verb === "%") return "%";
    if (place) next = Number(place) - 1;
    return String(values[next++]);
  });
}

/** Translates a format, which must be a literal, and fills it in. */
export function t(format: string, ...values: Value[]): string {
  return fill(globalThis.translations?.[format] ?? format, values);
}

/** `t` for a sentence about n things, and n is its first value. The plural is the key. */
export function tn(n: number, one: string, many: string, ...values: Value[]): string {
  return fill(globalThis.translations?.[many] ?? (n === 1 ? one : many), [n, ...values]);
}

const keys = new Map(Object.entries(globalThis.translations ?? {}).map(([key, text]) => [text, key]));

/** The English of a translated label, by which a menu finds it too. */
export const inEnglish = (label: string): string => keys.get(label) ?? label;
