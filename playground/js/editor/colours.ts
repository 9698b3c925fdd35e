// Colours a contract with the compiler's tokens. Until new ones arrive, the old ones move with the text.

import {
  type ChangeDesc,
  ChangeSet,
  RangeSetBuilder,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Tokens } from "./protocol.ts";

export const setTokens = StateEffect.define<Tokens>();

interface Colouring {
  tokens: Tokens;
  /** What has changed in the text since the compiler read it. */
  since: ChangeDesc;
}

const marks = new Map<string, Decoration>();

function mark(name = ""): Decoration {
  // An inclusive end keeps a word's colour while it grows.
  const mark = marks.get(name) ?? Decoration.mark({ class: `token-${name}`, inclusiveEnd: true });
  marks.set(name, mark);
  return mark;
}

/** Only the tokens in view, since a large contract has tens of thousands. */
function decorate({ tokens, since }: Colouring, { viewport }: EditorView): DecorationSet {
  const { starts, ends, classes, names } = tokens;
  const back = since.invertedDesc;
  const [from, to] = [back.mapPos(viewport.from, -1), back.mapPos(viewport.to, 1)];
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = ends.findIndex((end) => end >= from); (starts[at] ?? Infinity) <= to; at++) {
    builder.add(starts[at] ?? 0, ends[at] ?? 0, mark(names[classes[at] ?? 0]));
  }
  return builder.finish().map(since);
}

export const colours: StateField<Colouring | null> = StateField.define({
  create: (): Colouring | null => null,
  update(colouring, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setTokens));
    if (fresh) return { tokens: fresh.value, since: ChangeSet.empty(changes.newLength) };
    if (!colouring || changes.empty) return colouring;
    return { ...colouring, since: colouring.since.composeDesc(changes.desc) };
  },
  provide: (field) =>
    EditorView.decorations.from(field, (colouring) =>
      colouring ? (view: EditorView) => decorate(colouring, view) : Decoration.none,
    ),
});
