// Sends what is dropped or picked to the server, which does the import, and then shows its progress.
import htmx from "htmx.org";
import { post } from "../blocks/server";
import { t, tn } from "../words";
import { type Chosen, dropped, picked } from "./import-files";
import { notify } from "./notices";

class ImportDrop extends HTMLElement {
  #sending: AbortController | undefined;

  #part<T extends HTMLElement>(selector: string): T {
    return this.querySelector(selector) as T;
  }

  connectedCallback() {
    this.onclick = ({ target }) => {
      const button = (target as Element).closest("button");
      if (button?.dataset.picks) this.#part(`[name=${button.dataset.picks}]`).click();
      else if (button) this.#sending?.abort();
    };
    this.onchange = ({ target }) => {
      if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
      const chosen = picked(target.files);
      target.value = ""; // so that the same can be picked again
      void this.#send(async () => chosen);
    };
    // The whole pane takes a drop: one that missed would make the browser leave for the file.
    const pane = this.closest<HTMLElement>(".scroller") ?? this;
    pane.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.classList.add("over");
    };
    pane.ondragleave = () => this.classList.remove("over");
    pane.ondrop = (event) => {
      const data = event.dataTransfer;
      event.preventDefault();
      this.classList.remove("over");
      if (data?.types.includes("Files")) void this.#send((signal) => dropped(data, signal));
    };
  }

  async #send(choose: (signal: AbortSignal) => Promise<Chosen>) {
    if (this.#sending) return;
    this.#sending = new AbortController();
    const { signal } = this.#sending;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    this.#show(true, t("Reading the files…"));
    try {
      const { url } = JSON.parse(await this.#upload(await choose(signal), signal));
      const { pathname } = new URL(url);
      if (this.isConnected) await htmx.ajax("GET", pathname, { source: "#main", target: "#main", push: pathname });
    } catch (error) {
      const problem = signal.aborted ? "" : t("Nothing was imported. %s", (error as Error).message);
      if (this.isConnected) this.#show(false, problem);
      else if (problem) notify(problem);
    }
    removeEventListener("beforeunload", warn);
    this.#sending = undefined;
  }

  #upload({ name, files }: Chosen, signal: AbortSignal): Promise<string> {
    const { url, maxBytes, maxFiles } = this.dataset;
    if (files.length > Number(maxFiles) || files.reduce((sum, [, file]) => sum + file.size, 0) > Number(maxBytes)) {
      const gibibytes = Number(maxBytes) / 2 ** 30;
      throw new Error(t("An import takes at most %d GiB and %d files. Send it in parts.", gibibytes, Number(maxFiles)));
    }
    const form = new FormData();
    for (const [path, file] of files) form.append(encodeURIComponent(`./${path}`), file);
    this.#part("[role=status]").textContent = tn(files.length, "Sending %d file…", "Sending %d files…");
    const flat = String(!this.#part<HTMLInputElement>("[name=gather]").checked);
    const query = new URLSearchParams({ name, flat, parent_id: this.#part<HTMLSelectElement>("select").value });
    return post(`${url}?${query}`, form, this.#part("progress"), signal);
  }

  #show(sending: boolean, text: string) {
    this.#part(".drop").hidden = sending;
    this.#part(".sending").hidden = !sending;
    this.#part("progress").removeAttribute("value");
    this.#part("[role=status]").textContent = sending ? text : "";
    this.#part(".problem").textContent = sending ? "" : text;
    this.#part(sending ? ".sending button" : ".drop button").focus();
  }
}

customElements.define("stet-import", ImportDrop);
