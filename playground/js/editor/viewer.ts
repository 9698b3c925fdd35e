// A read-only view of a generated file. The page holds the whole text, so the browser's own search,
// selection and screen readers reach all of it, but lays out only the blocks near the view.

import { BLOCK_LINES, Block } from "./block.ts";
import { element } from "./dom.ts";
import { type Syntax, syntaxOf } from "./syntax.ts";

/** Colouring replaces a block's text, and with it the mark of a search, so it is done ahead. */
const BLOCKS_COLOURED_AHEAD = 125;
const QUIET_MS = 400;
/** The view follows the text at its top, which is known by this many characters. */
const LANDMARK = 200;

/** Where each line starts, and then where the last one ends. */
function lineStarts(text: string): number[] {
  const starts = [0];
  for (let start = 0; start < text.length; starts.push(start)) {
    start = text.indexOf("\n", start) + 1 || text.length;
  }
  return starts;
}

export class Viewer {
  readonly #port = element("div", "viewer");
  readonly #resizes = new ResizeObserver(() => this.#look());
  #syntax: Syntax | undefined;
  #text = "";
  #starts = [0];
  #blocks: Block[] = [];
  #ahead: ReturnType<typeof setTimeout> | undefined;
  /** In lines. Kept, since asking for them makes the browser lay out the page. */
  #view = { top: 0, height: BLOCK_LINES, linePixels: 0 };

  constructor(parent: HTMLElement, label: string) {
    const port = this.#port;
    port.tabIndex = 0;
    port.role = "group";
    port.ariaLabel = label;
    port.onscroll = () => this.#look();
    port.onkeydown = (event) => {
      if (event.key.toLowerCase() !== "a" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      getSelection()?.selectAllChildren(port);
    };
    parent.append(port);
    this.#resizes.observe(port);
  }

  /** Shows a file, coloured by its extension. Within one kind of file, the view keeps its place. */
  show(path: string, text: string): void {
    const syntax = syntaxOf(path);
    if (syntax !== this.#syntax) {
      this.#syntax = syntax;
      this.#drop(0);
      this.rewind();
    }
    const starts = lineStarts(text);
    const shift = this.#shift(text, starts);
    [this.#text, this.#starts] = [text, starts];
    this.#view.top += shift;
    this.#draw();
    if (shift) this.#port.scrollTop = this.#view.top * this.#view.linePixels;
  }

  /** Scrolls to the start, for another file. */
  rewind(): void {
    if (this.#view.top > 0) this.#port.scrollTop = 0;
    this.#view.top = 0;
  }

  destroy(): void {
    this.#resizes.disconnect();
    clearTimeout(this.#ahead);
    this.#port.remove();
  }

  /** By how many lines the text at the top of the view has moved, if it is still there. */
  #shift(text: string, starts: number[]): number {
    const top = Math.floor(this.#view.top);
    const grown = starts.length - this.#starts.length;
    const from = this.#starts[top] ?? this.#text.length;
    const landmark = this.#text.slice(from, from + LANDMARK);
    for (let shift = 0; top > 0 && Math.abs(shift) <= Math.abs(grown); ) {
      if (text.startsWith(landmark, starts[top + shift] ?? text.length)) return shift;
      shift += Math.sign(grown) || 1;
    }
    return 0;
  }

  #draw(): void {
    const starts = this.#starts;
    const lines = starts.length - 1;
    this.#drop(Math.ceil(lines / BLOCK_LINES));
    for (let position = 0, first = 0; first < lines; position++, first += BLOCK_LINES) {
      const count = Math.min(BLOCK_LINES, lines - first);
      const text = this.#text.slice(starts[first], starts[first + count]);
      (this.#blocks[position] ?? this.#add()).show(text, count, this.#isInView(position));
    }
    this.#port.style.setProperty("--digits", `${Math.max(3, `${lines}`.length)}`);
    this.#colourAhead(QUIET_MS);
  }

  #add(): Block {
    const block = new Block(this.#blocks.length, this.#syntax);
    this.#blocks.push(block);
    this.#port.append(block.element);
    return block;
  }

  #drop(from: number): void {
    for (const block of this.#blocks.splice(from)) block.element.remove();
  }

  #isInView(position: number): boolean {
    const { top, height } = this.#view;
    return (position + 1) * BLOCK_LINES > top && position * BLOCK_LINES < top + height;
  }

  #look(): void {
    const port = this.#port;
    const linePixels = Number.parseFloat(getComputedStyle(port).lineHeight);
    const [top, height] = [port.scrollTop / linePixels, port.clientHeight / linePixels];
    // A hidden view has no size.
    if (!height) return;
    this.#view = { top, height, linePixels };
    for (const [position, block] of this.#blocks.entries()) {
      if (!block.isColoured && this.#isInView(position)) block.colour();
    }
  }

  #colourAhead(afterMs: number): void {
    clearTimeout(this.#ahead);
    const next = this.#blocks.slice(0, BLOCKS_COLOURED_AHEAD).find((block) => !block.isColoured);
    if (!next) return;
    this.#ahead = setTimeout(() => {
      next.colour();
      this.#colourAhead(0);
    }, afterMs);
  }
}
