// Where a page's links lead now. The server decides, as only it knows what pages were once called.
import { route } from "../routes";
import { openPage } from "../workspace/screen";
import { ask } from "./server";

export interface Destination {
  url: string;
  title: string;
  /** Whether the link's target is anything but that title. */
  renamed: boolean;
}

type Found = Record<string, Destination | undefined>;

/** Keeps the address of a request short enough for any proxy. */
const longestQuery = 1500;

let batch: { query: URLSearchParams; found: Promise<Found> } | undefined;

/** Calls made together share a request. It rejects with a sentence that can be shown. */
export async function destinationOf(whole: string): Promise<Destination | undefined> {
  const target = [...whole].slice(0, 700).join("");
  if (!batch || batch.query.toString().length > longestQuery) {
    const query = new URLSearchParams({ page: openPage()?.dataset.page ?? "" });
    const found = Promise.resolve().then(async () => {
      if (batch?.query === query) batch = undefined;
      return JSON.parse(await ask(route("Links"), query));
    });
    batch = { query, found };
  }
  batch.query.append("target", target);
  const found = await batch.found;
  return Object.hasOwn(found, target) ? found[target] : undefined;
}
