// The messages of a page's socket. Versions count commits, not steps.

export const largestFrameMiB = 8;

/** The codes with which the server closes a socket: until the member signs in, and for good. */
export const signedOut = 4401;
export const shutOut = [4400, 4403, 4404];
/** The member has another role, under which the next socket opens. */
export const roleChanged = 4205;
/** The server has no room, for more sockets or on its disk. */
export const [crowded, diskFull] = [4429, 4507];

/** An open editor, which has a `client`, or an agent at work for the member. */
export interface Person {
  client?: string;
  member: string;
  name: string;
  agent?: string;
}

export interface Cursor {
  version: number;
  anchor: number;
  head: number;
}

/** The edits from `first` to `seq`. */
export interface Batch {
  first: number;
  seq: number;
  steps: unknown[];
}

export interface Commit {
  type: "commit";
  version: number;
  at?: number;
  client?: string;
  seq?: number;
  steps: unknown[];
}

/** What the server says that is not about content. */
export type News =
  | { type: "presence"; people: Person[] }
  | ({ type: "cursor"; client: string } & Cursor)
  | { type: "notice"; topic: "review" | "tree" | "comments" };

export type Answer =
  | Commit
  | { type: "ready"; version: number; size: number }
  | { type: "ack"; first: number; seq: number }
  | { type: "refused"; first?: number; seq?: number; page?: unknown; error: { code: string; message: string } };

export type ServerMessage = Answer | News | { type: "beat" };
