// Comments are only ever decorations, so writing one needs no right to edit, and no export holds any.
import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { type EditorState, type Plugin, PluginKey } from "@tiptap/pm/state";
import type { Mapping } from "@tiptap/pm/transform";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { layer } from "../editor/layer";

/** Where a thread is. views/thread_panel.go makes them. */
export interface Mark {
  thread: string;
  from: number;
  to: number;
  block?: boolean;
}

const all = new PluginKey<DecorationSet>("commented");
/** The current thread, or what a new comment will be on. */
const picked = new PluginKey<DecorationSet>("picked");

export const commentLayers = (): Plugin[] => [layer(all), layer(picked)];

function decorate(doc: Node, marks: Mark[], name: string): DecorationSet {
  const decorations = marks.map(({ thread, from, to, block }) =>
    block
      ? Decoration.node(from, to, { class: `${name}-block` }, { thread, block })
      : Decoration.inline(from, to, { class: name }, { thread }),
  );
  return DecorationSet.create(doc, decorations);
}

const markOf = ({ from, to, spec }: Decoration): Mark => ({ ...spec, from, to });

const nameOf = (mark?: Mark) => mark && `${mark.thread} ${mark.from} ${mark.to}`;

/** Highlights threads, whose positions are those of a version of the server's. */
export function drawMarks({ view }: Editor, marks: Mark[], mapping: Mapping): void {
  const mapped = marks.map((mark) => ({ ...mark, from: mapping.map(mark.from, 1), to: mapping.map(mark.to, -1) }));
  // Most often they have moved with the text to just these places.
  const drawn = new Set(all.getState(view.state)?.find().map(markOf).map(nameOf));
  if (drawn.size === mapped.length && mapped.every((mark) => drawn.has(nameOf(mark)))) return;
  view.dispatch(view.state.tr.setMeta(all, decorate(view.state.doc, mapped, "commented")));
}

export function pick({ view }: Editor, mark?: Mark): void {
  const same = nameOf(pickedMark(view.state)) === nameOf(mark);
  if (!same) view.dispatch(view.state.tr.setMeta(picked, decorate(view.state.doc, mark ? [mark] : [], "picked")));
}

export const pickedMark = (state: EditorState): Mark | undefined => picked.getState(state)?.find().map(markOf)[0];

export const markOfThread = (state: EditorState, id: string): Mark | undefined =>
  all
    .getState(state)
    ?.find(undefined, undefined, ({ thread }) => thread === id)
    .map(markOf)[0];

/** The threads at a position, the narrowest first. */
export const threadsAt = (state: EditorState, pos: number): string[] =>
  (all.getState(state)?.find(pos, pos) ?? [])
    .sort((a, b) => a.to - a.from - (b.to - b.from))
    .map(({ spec }) => spec.thread);
