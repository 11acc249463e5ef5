import type { Attribute } from "@tiptap/core";

type ValueType = "string" | "number" | "boolean" | "null" | "strings" | "numbers";

/** The values that an attribute may take. The server enforces the same rule, from schema.json. */
export interface Rule {
  default: unknown;
  types: ValueType[];
  oneOf?: string[];
  min?: number;
  max?: number;
}

/** ProseMirror keeps only `default` and `validate` of an attribute, so the rule rides on the validator. */
export type Validator = ((value: unknown) => void) & { rule: Rule };

const isString = (value: unknown) => typeof value === "string";

const hasType: Record<ValueType, (value: unknown) => boolean> = {
  string: isString,
  number: Number.isInteger,
  boolean: (value) => typeof value === "boolean",
  null: (value) => value === null,
  strings: (value) => Array.isArray(value) && value.every(isString),
  numbers: (value) => Array.isArray(value) && value.every(Number.isInteger),
};

function allows(rule: Rule, value: unknown): boolean {
  if (!rule.types.some((type) => hasType[type](value))) return false;
  if (typeof value === "string") return rule.oneOf?.includes(value) ?? true;
  if (typeof value === "number") return value >= (rule.min ?? value) && value <= (rule.max ?? value);
  return true;
}

/** Declares an attribute. Whatever `read` finds in pasted HTML gives way to the default if the rule forbids it. */
export function attribute(rule: Rule, read: (element: HTMLElement) => unknown = () => undefined): Attribute {
  const validate = (value: unknown) => {
    if (!allows(rule, value)) throw new RangeError(`${JSON.stringify(value)} breaks the rule ${JSON.stringify(rule)}`);
  };
  return {
    default: rule.default,
    validate: Object.assign(validate, { rule }) satisfies Validator,
    rendered: false,
    parseHTML(element) {
      const value = read(element);
      return allows(rule, value) ? value : rule.default;
    },
  };
}

export function text(read: (element: HTMLElement) => unknown): Attribute {
  return attribute({ default: "", types: ["string"] }, read);
}

export function flag(name: string): Attribute {
  return attribute({ default: false, types: ["boolean"] }, (element) => element.hasAttribute(name));
}

/** Reads the first of the named HTML attributes that is present. */
export function from(...names: string[]): (element: HTMLElement) => unknown {
  return (element) => names.map((name) => element.getAttribute(name)).find(isString);
}

/** The value of a boolean HTML attribute: ProseMirror leaves out those that are null. */
export function present(on: boolean): "" | null {
  return on ? "" : null;
}
