// A read-only view of a generated file.

import { selectAll } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { later, search } from "./later.ts";

const RUST = StreamLanguage.define(rust);

function language(path: string): Extension {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  if (extension === "rs") return RUST;
  if (extension !== "dart" && extension !== "ts" && extension !== "json") return [];
  return later("start", async () => StreamLanguage.define((await import("./modes.ts"))[extension]));
}

const style = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "token-keyword" },
  { tag: [tags.typeName, tags.standard(tags.variableName)], class: "token-type" },
  { tag: [tags.definition(tags.variableName), tags.propertyName], class: "token-function" },
  { tag: tags.string, class: "token-string" },
  { tag: [tags.number, tags.atom, tags.bool], class: "token-number" },
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.operator, class: "token-punctuation" },
]);

/** One change that spares the common start and end, so that the view keeps its place. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let end = 0;
  const fromEnd = (text: string): number => text.charCodeAt(text.length - 1 - end);
  while (end < shorter - start && fromEnd(before) === fromEnd(after)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export class Viewer {
  readonly #view: EditorView;
  readonly #label: string;
  #path: string | null = null;
  #contents = "";

  constructor(parent: HTMLElement, label: string) {
    this.#label = label;
    this.#view = new EditorView({ parent, state: this.#state("", "") });
  }

  get text(): string {
    return this.#contents;
  }

  /** Shows a file, coloured by its extension. */
  show(path: string, contents: string): void {
    const { scrollDOM } = this.#view;
    if (path !== this.#path) {
      this.#view.setState(this.#state(path, contents));
      scrollDOM.scrollTo(0, 0);
    } else if (contents !== this.#contents) {
      const { scrollTop } = scrollDOM;
      this.#view.dispatch({ changes: difference(this.#contents, contents) });
      // A change that spans the viewport would otherwise pull the view to its start.
      if (scrollTop > 0) requestAnimationFrame(() => scrollDOM.scrollTo({ top: scrollTop }));
    }
    this.#path = path;
    this.#contents = contents;
  }

  destroy(): void {
    this.#view.destroy();
  }

  #state(path: string, contents: string): EditorState {
    return EditorState.create({
      doc: contents,
      extensions: [
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({
          "aria-label": this.#label,
          tabindex: "0",
          inputmode: "none",
        }),
        lineNumbers(),
        // Only the visible lines are drawn, so the browser's own select-all misses the rest.
        keymap.of([{ key: "Mod-a", run: selectAll }]),
        syntaxHighlighting(style),
        language(path),
        search,
      ],
    });
  }
}
