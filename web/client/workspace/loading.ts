// Shows that a view or a dialog is on its way, and says so when it does not come.
import { t } from "../words";
import { notify } from "./notices";

interface Context {
  target: Element | string;
  sourceElement: Element;
  sourceEvent?: Event;
  request: { method: string };
  response: { status: number; headers: Headers };
}

function on(name: string, listener: (ctx: Context, event: CustomEvent) => void): void {
  document.addEventListener(name, (event) => {
    const { ctx } = (event as CustomEvent<{ ctx?: Context }>).detail;
    if (ctx) listener(ctx, event as CustomEvent);
  });
}

// A refresh or a title that fails is repeated on reconnecting, and the page's status already says that it is offline.
const wasAskedFor = ({ request, sourceElement, sourceEvent }: Context) =>
  (request.method !== "GET" && sourceElement.id !== "title") || ["click", "submit"].includes(sourceEvent?.type ?? "");

const awaited = new Set<Context>();
const draw = () => document.getElementById("loading")?.toggleAttribute("hidden", awaited.size === 0);

on("htmx:before:request", (ctx) => {
  if (ctx.target instanceof Element && ctx.target.matches("#main, #dialog")) awaited.add(ctx);
  draw();
});

on("htmx:finally:request", (ctx) => {
  awaited.delete(ctx);
  draw();
});

on("htmx:error", (ctx, { detail }) => {
  if (detail.error instanceof TypeError && wasAskedFor(ctx))
    notify(t("The server cannot be reached, so that was not done. Try again."));
});

// A proxy's own error page must not take the place of a pane. Stet's errors say where they go.
on("htmx:after:request", (ctx, event) => {
  if (ctx.response.status < 500 || ctx.response.headers.has("HX-Retarget")) return;
  event.preventDefault();
  if (wasAskedFor(ctx)) notify(t("The server cannot be reached, so that was not done. Try again."));
});
