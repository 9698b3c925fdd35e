// A read-only view of a generated file.

import { selectAll } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Change, difference } from "./difference.ts";
import { later, search } from "./later.ts";

const RUST = StreamLanguage.define(rust);

function language(extension: string): Extension {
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

export class Viewer {
  readonly #view: EditorView;
  readonly #label: string;
  #extension: string | null = null;
  #contents = "";
  /** Kept, since asking for it makes the browser lay out the page. */
  #scrollTop = 0;

  constructor(parent: HTMLElement, label: string) {
    this.#label = label;
    this.#view = new EditorView({ parent, state: this.#state("", "") });
    const { scrollDOM } = this.#view;
    scrollDOM.addEventListener("scroll", () => (this.#scrollTop = scrollDOM.scrollTop));
  }

  get text(): string {
    return this.#contents;
  }

  /** Shows a file, coloured by its extension. Within one kind of file, the view keeps its place. */
  show(path: string, contents: string): void {
    const extension = path.slice(path.lastIndexOf(".") + 1);
    if (extension === this.#extension) {
      this.#update(difference(this.#contents, contents));
    } else {
      this.#view.setState(this.#state(extension, contents));
      this.rewind();
    }
    this.#extension = extension;
    this.#contents = contents;
  }

  /** Scrolls to the start, for another file. */
  rewind(): void {
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#scrollTop = 0;
  }

  #update(changes: Change[]): void {
    if (changes.length === 0) return;
    const view = this.#view;
    // A change that spans the top of the view would pull the view to its start.
    const scrollTop = this.#scrollTop;
    const top = scrollTop > 0 ? view.lineBlockAtHeight(scrollTop).from : 0;
    if (changes.some(({ from, to }) => from < top && top < to)) {
      requestAnimationFrame(() => view.scrollDOM.scrollTo({ top: scrollTop }));
    }
    view.dispatch({ changes });
  }

  destroy(): void {
    this.#view.destroy();
  }

  #state(extension: string, contents: string): EditorState {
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
        language(extension),
        search,
      ],
    });
  }
}
