// A run of lines in a viewer. It is plain text until it is coloured, and then has an element to a
// line, so that a change redraws only the lines that differ.

import { element } from "./dom.ts";
import { colour, type Syntax } from "./syntax.ts";

export const BLOCK_LINES = 40;

export class Block {
  readonly element = element("div", "viewer-block");
  readonly #code = element("div", "");
  readonly #syntax: Syntax | undefined;
  readonly #firstNumber: number;
  #text = "";
  #count = 0;
  /** The lines that have elements, or `null` while the text is plain. */
  #drawn: string[] | null = null;

  constructor(position: number, syntax: Syntax | undefined) {
    this.#firstNumber = position * BLOCK_LINES + 1;
    this.#syntax = syntax;
    this.element.append(this.#code);
  }

  get isColoured(): boolean {
    return this.#drawn !== null;
  }

  /** Takes `count` whole lines. Out of view, a changed block goes back to plain text. */
  show(text: string, count: number, isInView: boolean): void {
    if (count !== this.#count) this.#number(count);
    const isChanged = text !== this.#text;
    this.#text = text;
    if (isInView && (isChanged || !this.#drawn)) {
      this.colour();
    } else if (isChanged) {
      this.#code.textContent = text;
      this.#drawn = null;
    }
  }

  colour(): void {
    if (!this.#drawn) this.#code.replaceChildren();
    const [before, lines] = [this.#drawn ?? [], this.#text.split(/(?<=\n)/)];
    const rows = [...this.#code.children];
    for (const [index, line] of lines.entries()) {
      if (line === before[index]) continue;
      const row = rows[index] ?? this.#code.appendChild(element("div", ""));
      row.replaceChildren(...colour(line, this.#syntax));
    }
    for (const row of rows.slice(lines.length)) row.remove();
    this.#drawn = lines;
  }

  #number(count: number): void {
    const numbers = Array.from({ length: count }, (_, index) => this.#firstNumber + index);
    this.element.dataset.numbers = numbers.join("\n");
    this.element.style.height = `${count}lh`;
    this.#count = count;
  }
}
