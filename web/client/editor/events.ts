import type { Person } from "../sync/protocol";
import type { Status } from "../sync/session";

/** The bubbling events of `<stet-page>`, and their details. */
export interface PageEvents {
  "stet:ready": null;
  "stet:commit": { version: number };
  "stet:review": null;
  "stet:comments": null;
  "stet:tree": null;
  "stet:status": Status;
  "stet:presence": { people: Person[] };
}

export type Emit = <Name extends keyof PageEvents>(name: Name, detail: PageEvents[Name]) => void;

type PageEventMap = { [Name in keyof PageEvents]: CustomEvent<PageEvents[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends PageEventMap {}
}
