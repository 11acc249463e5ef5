// Cards that show typing which its page does not hold, until its author puts it back or lets it go.

import type { Editor } from "@tiptap/core";
import { route } from "../routes";
import { t } from "../words";
import { alertCard, showAlert } from "./alerts";
import { element } from "./element";
import { member } from "./network";
import { forgetLoss, type KeptLoss, keptLosses } from "./safekeeping";

let cards: HTMLElement[] = [];

function button(label: string, action: () => void): HTMLElement {
  const made = element("button", { type: "button" }, label);
  made.onclick = action;
  return made;
}

function putBack({ id, text }: KeptLoss, editor: Editor): void {
  const { doc } = editor.state;
  editor.chain().setTextSelection(editor.state.selection.to).focus().run();
  if (editor.isEditable) editor.view.pasteText(text);
  if (editor.state.doc !== doc) forgetLoss(id);
}

function lossCard(loss: KeptLoss): HTMLElement {
  const open = document.querySelector("stet-page");
  const editor = open?.dataset.page === loss.page ? open.editor : undefined;
  const choices = element(
    "div",
    {},
    button(t("Discard"), () => forgetLoss(loss.id)),
  );
  if (!editor) choices.prepend(element("a", { href: route("Page", loss.page) }, t("Open its page")));
  else if (editor.isEditable) choices.prepend(button(t("Put back at the cursor"), () => putBack(loss, editor)));
  const text = element("pre", { tabindex: "0" }, loss.text);
  return alertCard(t("This text of yours was not saved"), loss.reason, text, choices);
}

function draw(): void {
  for (const card of cards) card.remove();
  cards = keptLosses().map(lossCard);
  cards.forEach(showAlert);
}

if (member) {
  const drawSoon = () => queueMicrotask(draw);
  for (const name of ["stet:losses", "stet:navigated"]) addEventListener(name, drawSoon);
  // Text that was put back in another tab must not be offered again here.
  addEventListener("storage", ({ key }) => key?.startsWith("stet:lost:") && draw());
  drawSoon();
}
