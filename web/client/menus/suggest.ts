import { type Editor, posToDOMRect } from "@tiptap/core";
import { Plugin } from "@tiptap/pm/state";
import { t } from "../words";
import { isComposing } from "../workspace/screen";
import { openPanel, type Panel } from "./floating";
import { insertEntries } from "./insert";
import { linkToPage } from "./link-editor";
import { type Entries, type Entry, List, matching } from "./list";
import { memberEntries } from "./members";
import { pageEntries } from "./pages";
import { type Trigger, triggerKey, triggerState } from "./triggers";

const labels = { blocks: t("Blocks"), pages: t("Pages"), members: t("Members") };

/** The menu that follows `/`, `[[` or `@`. The query is typed into the page, which keeps the focus. */
class Suggestions {
  private open?: { menu: string; list: List; panel: Panel };
  private shown = "";

  constructor(private readonly editor: Editor) {
    editor.on("transaction", () => this.update());
    editor.on("blur", () => this.dismiss());
  }

  handleKey(event: KeyboardEvent): boolean {
    if (!this.open || isComposing(event)) return false;
    if (event.key !== "Escape") return this.open.list.handleKey(event);
    this.dismiss();
    return true;
  }

  /** Once a composition is over, what it found while it ran no longer stands. */
  refresh(): void {
    this.shown = "";
    if (!this.editor.isDestroyed) this.update();
  }

  private get trigger(): Trigger | null {
    return triggerKey.getState(this.editor.state) ?? null;
  }

  private dismiss(): void {
    if (this.trigger) this.editor.view.dispatch(this.editor.state.tr.setMeta(triggerKey, null));
  }

  private update(): void {
    const { trigger } = this;
    const wanted = trigger ? `${trigger.menu} ${trigger.query}` : "";
    if (this.open && this.open.menu !== trigger?.menu) this.open.panel.close();
    if (wanted === this.shown) return;
    this.shown = wanted;
    if (!trigger) return;
    const entries = this.entries(trigger);
    // A slash that finds nothing is most likely just a slash.
    if (Array.isArray(entries) && entries.length === 0) this.open?.panel.close();
    else (this.open?.list ?? this.show(trigger.menu)).show(entries);
  }

  private entries({ menu, query }: Trigger): Entries {
    const { editor } = this;
    if (menu === "blocks") return matching(insertEntries(editor), query);
    const asked = this.shown;
    const finding =
      menu === "pages" ? pageEntries(query, (page) => linkToPage(editor, page)) : memberEntries(editor, query);
    return finding.then((found) => {
      if (found.length > 0 || editor.isDestroyed || asked !== this.shown) return found;
      // Pinyin on its way to becoming a name matches nothing yet.
      if (editor.view.composing) return this.open?.list.entries ?? [];
      if (menu === "members" && /\s/.test(query)) this.dismiss();
      return found;
    });
  }

  private show(menu: Trigger["menu"]): List {
    const { view } = this.editor;
    const list = new List(view.dom, labels[menu], (entry) => this.choose(entry));
    const panel = openPanel(this.editor, list.element, {
      anchor: () => this.trigger && posToDOMRect(view, this.trigger.from, this.trigger.from),
      stays: true,
      onClose: () => {
        list.destroy();
        this.open = undefined;
      },
    });
    this.open = { menu, list, panel };
    return list;
  }

  private choose(entry: Entry): void {
    const { trigger } = this;
    const { view } = this.editor;
    if (!trigger) return;
    const { to } = view.state.selection;
    if (view.composing) {
      // Only a change of focus makes an input method let go of its text.
      view.dom.blur();
      view.focus();
    }
    view.dispatch(view.state.tr.delete(trigger.from, to).setMeta(triggerKey, null));
    entry.run();
  }
}

export function suggestions(editor: Editor): Plugin {
  const menu = new Suggestions(editor);
  return new Plugin({
    key: triggerKey,
    state: triggerState,
    props: {
      handleKeyDown: (_, event) => menu.handleKey(event),
      handleDOMEvents: { compositionend: () => void setTimeout(() => menu.refresh()) },
    },
  });
}
