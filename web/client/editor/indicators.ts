// Elements that show the state of the open page from outside it.

import type { Status } from "../sync/session";
import { t } from "../words";
import { colorOf } from "./cursors";
import { element } from "./element";
import type { PageElement } from "./page";

abstract class Indicator extends HTMLElement {
  protected abstract readonly event: "stet:status" | "stet:presence";
  protected abstract draw(page: Partial<PageElement>): void;

  private readonly refresh = () => this.draw(document.querySelector("stet-page") ?? {});

  connectedCallback(): void {
    document.addEventListener(this.event, this.refresh);
    // A page that arrives in the same swap is not mounted yet.
    queueMicrotask(this.refresh);
  }

  disconnectedCallback(): void {
    document.removeEventListener(this.event, this.refresh);
  }
}

const labels: Record<Status["state"], string> = {
  saved: t("Saved"),
  saving: t("Saving…"),
  offline: t("Offline…"),
  signedOut: t("Signed out"),
  failed: t("Not saved"),
};

const offlineHint = t("Keep writing. Your changes are kept in this browser and sent when the connection is back.");

const typingPause = 400;

class StatusElement extends Indicator {
  protected readonly event = "stet:status";

  private pause?: number;

  protected draw({ status, editor }: Partial<PageElement>): void {
    const typing = this.textContent === labels.saving;
    this.dataset.state = status?.state ?? "";
    clearTimeout(this.pause);
    // A label that changed twice for each key would flicker, and cost each key a layout and a frame.
    if (typing && status?.state === "saved") this.pause = setTimeout(() => this.label(status), typingPause);
    else if (!typing || status?.state !== "saving") this.label(status);
    if (status?.state === "saved" && !editor?.isEditable) this.textContent = t("Read-only");
  }

  private label(status?: Status): void {
    this.setAttribute("role", "status");
    // Saving and Saved alternate with every keystroke: only trouble is worth reading out.
    this.ariaLive = status?.state === "saved" || status?.state === "saving" ? "off" : "polite";
    const words = status?.unsent ? t("Offline, not saved yet") : status && labels[status.state];
    this.textContent = [words, status?.message].filter(Boolean).join(": ");
    this.title = status?.state === "offline" ? offlineHint : (status?.message ?? "");
  }
}

class FacesElement extends Indicator {
  protected readonly event = "stet:presence";

  protected draw({ people = [] }: Partial<PageElement>): void {
    const names = new Map(people.map(({ member, name }) => [member, name]));
    const faces = [...names].map(([member, name]) => {
      const agent = people.find((person) => person.member === member && person.agent)?.agent;
      const label = agent ? t("%s, with %s at work", name, agent) : name;
      const mark: Record<string, string> = agent ? { "data-agent": agent } : {};
      const attributes = { role: "img", "aria-label": label, title: label, "data-color": colorOf(member), ...mark };
      return element("span", attributes, [...name.trim()][0]?.toUpperCase() ?? "?");
    });
    this.replaceChildren(...faces);
  }
}

customElements.define("stet-status", StatusElement);
customElements.define("stet-faces", FacesElement);
