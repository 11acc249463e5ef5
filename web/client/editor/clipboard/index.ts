import { Fragment, type Schema, Slice } from "@tiptap/pm/model";
import { Plugin, TextSelection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { attach } from "../../blocks/attachments";
import { t } from "../../words";
import { notify } from "../../workspace/notices";
import { withLinks } from "../addresses";
import { idsBetween } from "../ids";
import { inCell } from "../tables";
import { tableOfText } from "./cells";
import { cleanHTML } from "./clean";
import { htmlSerializer, selected } from "./copy";
import { plainTextOf } from "./copy-markdown";
import { excessOfClipboard, excessOfPaste } from "./limits";
import { paste } from "./paste";
import { noteCut } from "./place";

/** Word and Excel add a picture of what was copied, so files count only if nothing else has text. */
function filesOf(data: DataTransfer | null, slice: Slice): File[] {
  const hasText = data?.types.includes("text/html") && slice.content.content.some((node) => node.textContent.trim());
  return hasText ? [] : [...(data?.files ?? [])];
}

/** Says whether there is a refusal, and shows it. */
function refuses(excess: string | undefined): boolean {
  if (excess) notify(t("Nothing was pasted. %s", excess));
  return excess !== undefined;
}

function refuseEarly({ editable, state }: EditorView, event: Event, data: DataTransfer | null): boolean {
  const intoCode = state.selection.$from.parent.type.spec.code === true;
  if (!editable || !data || !refuses(excessOfClipboard(data, intoCode))) return false;
  event.preventDefault();
  return true;
}

export function clipboard(schema: Schema): Plugin {
  return new Plugin({
    filterTransaction: (tr) => !["paste", "drop"].includes(tr.getMeta("uiEvent")) || !refuses(excessOfPaste(tr)),
    props: {
      transformCopied: (slice, { state }) => selected(slice, state.selection),
      clipboardSerializer: htmlSerializer(schema),
      clipboardTextSerializer: plainTextOf,
      transformPastedHTML: cleanHTML,
      clipboardTextParser(text, $at, plain) {
        const table = plain ? undefined : tableOfText(text, schema, inCell($at));
        if (table) return new Slice(Fragment.from(table), 0, 0);
        const lines = text.split(/[\r\n]+/).map((line) => (line ? withLinks(schema, line, $at.marks()) : undefined));
        return new Slice(Fragment.from(lines.map((line) => schema.node("paragraph", null, line))), 1, 1);
      },
      handleDOMEvents: {
        cut(view) {
          const { doc, selection } = view.state;
          if (!selection.empty)
            noteCut(
              view,
              selection.ranges.flatMap(({ $from, $to }) => idsBetween(doc, $from.pos, $to.pos)),
            );
        },
        paste: (view, event) => refuseEarly(view, event, event.clipboardData),
        drop: (view, event) => !view.dragging && refuseEarly(view, event, event.dataTransfer),
      },
      handlePaste(view, { clipboardData }, slice, plain) {
        const files = filesOf(clipboardData, slice);
        if (files.length > 0) attach(view, files);
        else if (view.state.selection.$from.parent.type.spec.code) return false;
        else paste(view, slice, plain ? null : clipboardData);
        return true;
      },
      handleDrop(view, { dataTransfer, clientX: left, clientY: top }, slice) {
        const at = view.posAtCoords({ left, top });
        if (view.dragging || !at) return false;
        const files = filesOf(dataTransfer, slice);
        const $at = view.state.doc.resolve(at.pos);
        if (files.length > 0) {
          attach(view, files, at.pos);
        } else if ($at.parent.type.spec.code) {
          return false;
        } else {
          view.dispatch(view.state.tr.setSelection(TextSelection.between($at, $at)));
          view.focus();
          paste(view, slice, dataTransfer);
        }
        return true;
      },
    },
  });
}
