// The script of the sandboxed frame: it turns a diagram's source into SVG, and can reach nothing of Stet's.
import mermaid from "mermaid";
import type { Drawing, Order } from "./diagram";

// Mermaid's own colours are violet, which Stet keeps for what an agent does.
const look = (fill: string, line: string) => ({
  mainBkg: fill,
  primaryColor: fill,
  actorBkg: fill,
  nodeBorder: line,
  primaryBorderColor: line,
  actorBorder: line,
});
const lightLook = { theme: "default", themeVariables: look("#edf4fd", "#6f9ddb") } as const;
const darkLook = { theme: "dark", themeVariables: look("#1d2938", "#5f8fd0") } as const;

async function draw({ source, dark }: Order): Promise<Drawing> {
  try {
    mermaid.initialize({ startOnLoad: false, securityLevel: "strict", ...(dark ? darkLook : lightLook) });
    const { svg, width } = await mermaid.render("diagram", source);
    return { encodedSVG: encodeURIComponent(svg), width };
  } catch (error) {
    return { problem: error instanceof Error ? error.message : "" };
  }
}

addEventListener("message", async ({ source, data, ports: [port] }: MessageEvent<Order>) => {
  if (source === parent) port?.postMessage(await draw(data));
});
