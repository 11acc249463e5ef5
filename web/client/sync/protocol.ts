// The messages of a page's socket. Versions count commits, not steps.

export const largestFrameMiB = 8;

export interface Person {
  client: string;
  member: string;
  name: string;
}

export interface Cursor {
  version: number;
  anchor: number;
  head: number;
}

export interface Batch {
  seq: number;
  steps: unknown[];
}

export type ClientMessage = ({ type: "steps"; version: number } & Batch) | ({ type: "cursor" } & Cursor);

export interface Commit {
  type: "commit";
  version: number;
  client?: string;
  seq?: number;
  steps: unknown[];
}

/** What the server says that is not about content. */
export type News =
  | { type: "presence"; people: Person[] }
  | ({ type: "cursor"; client: string } & Cursor)
  | { type: "notice"; topic: "review" | "tree" };

export type ServerMessage =
  | Commit
  | { type: "ready"; version: number }
  | { type: "ack"; seq: number }
  | { type: "refused"; seq?: number; error: { code: string; message: string } }
  | News;
