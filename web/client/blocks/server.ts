import { t } from "../words";

const unreachable = t("The server cannot be reached.");
const acceptJSON = "application/json";

/** The sentence to show for a reply that is not a success. */
function refusalOf(status: number, body: string): Error {
  if (status === 401) return new Error(t("Sign in again first."));
  try {
    const { message } = JSON.parse(body).error;
    return new Error(t("%s.", message[0].toUpperCase() + message.slice(1)));
  } catch {
    return new Error(t("The server answered with status %s.", status)); // a proxy's own page
  }
}

/** The server refused the request itself, so sending it again would not help. */
export class Refused extends Error {}

/** Gets the text at an address or, given a body, posts it. It rejects with a sentence that can be shown. */
export async function ask(
  path: string,
  query: Record<string, string> | URLSearchParams = {},
  init: RequestInit = {},
): Promise<string> {
  // The browser would log a request that is bound to fail.
  if (!navigator.onLine) throw new Error(unreachable);
  const request = { method: init.body === undefined ? "GET" : "POST", headers: { Accept: acceptJSON }, ...init };
  const [{ ok, status }, body] = await fetch(`${path}?${new URLSearchParams(query)}`, request)
    .then(async (response) => [response, await response.text()] as const)
    .catch(() => {
      throw new Error(unreachable);
    });
  if (ok) return body;
  const refusal = refusalOf(status, body);
  throw status === 400 || status === 413 ? new Refused(refusal.message) : refusal;
}

export function pageID(within: Element): string {
  return within.closest("stet-page")?.dataset.page ?? "";
}

/** Posts files, showing how far that has got, which fetch cannot tell. It rejects with a sentence that can be shown. */
export function post(url: string, body: File | FormData, bar: HTMLProgressElement, signal: AbortSignal) {
  return new Promise<string>((resolve, reject) => {
    signal.throwIfAborted();
    if (!navigator.onLine) throw new Error(unreachable);
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("Accept", acceptJSON);
    request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
    request.onerror = request.onabort = () => reject(new Error(unreachable));
    request.onload = () => {
      if (request.status < 300) resolve(request.responseText);
      else reject(refusalOf(request.status, request.responseText));
    };
    signal.onabort = () => request.abort();
    request.send(body);
  });
}
