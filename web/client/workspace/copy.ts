import { t } from "../words";
import { notify } from "./notices";

/** Copies the whole address of a path on this site, and says so. */
export async function copyLink(path: string, done: string): Promise<void> {
  const address = location.origin + path;
  try {
    await navigator.clipboard.writeText(address);
    notify(done);
  } catch {
    notify(t("The browser did not allow copying. The link is %s", address));
  }
}

/** Text with a button that copies it. */
class Copy extends HTMLElement {
  connectedCallback() {
    const text = this.querySelector("pre");
    const button = this.querySelector("button");
    if (!text || !button) return;
    button.onclick = () => {
      getSelection()?.selectAllChildren(text);
      // navigator.clipboard is missing on a site served over plain HTTP.
      if (document.execCommand("copy")) button.textContent = t("Copied");
    };
  }
}

customElements.define("stet-copy", Copy);
