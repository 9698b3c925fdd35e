// Colours a contract with the compiler's tokens. Until new ones arrive, the old ones move with the text.

import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Analysis } from "./protocol.ts";

export const setTokens = StateEffect.define<Analysis["tokens"]>();

const marks = new Map<string, Decoration>();

function decorate(tokens: Analysis["tokens"]): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const [from, to, name] of tokens) {
    // An inclusive end keeps a word's colour while it grows.
    const mark = marks.get(name) ?? Decoration.mark({ class: `token-${name}`, inclusiveEnd: true });
    marks.set(name, mark);
    builder.add(from, to, mark);
  }
  return builder.finish();
}

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const fresh = transaction.effects.find((effect) => effect.is(setTokens));
    return fresh ? decorate(fresh.value) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
