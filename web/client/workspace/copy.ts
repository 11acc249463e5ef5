import { t } from "../words";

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
