// The compiler's SVG as a list of parts. Only those that are wanted become elements, and a part
// that the next SVG has too keeps its element, so that a large graph stays quick.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A phase, an edge or the backdrop. */
export class Part {
  readonly source: string;
  readonly classes: string[];
  #box?: Box;

  constructor(source: string) {
    this.source = source;
    this.classes = this.attribute("class").split(" ");
  }

  /** Those that are read here hold names, which need no escapes. */
  attribute(name: string): string {
    const start = this.source.indexOf(` ${name}="`) + name.length + 3;
    return start < name.length + 3 ? "" : this.source.slice(start, this.source.indexOf('"', start));
  }

  /** Around its points and rectangles, in the SVG's units. */
  get box(): Box {
    if (this.#box) return this.#box;
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const places = /(-?\d+)(?:,|" y=")(-?\d+)(?:" width="(\d+)" height="(\d+))?/g;
    const tags = this.source.replace(/>[^<]+/g, ">");
    for (const [, x, y, width = 0, height = 0] of tags.matchAll(places)) {
      box.left = Math.min(box.left, Number(x));
      box.top = Math.min(box.top, Number(y));
      box.right = Math.max(box.right, Number(x) + Number(width));
      box.bottom = Math.max(box.bottom, Number(y) + Number(height));
    }
    this.#box = box;
    return box;
  }

  /** The backdrop has no place of its own, and is everywhere. */
  touches(area: Box): boolean {
    const { left, top, right, bottom } = this.box;
    const isOutside =
      right < area.left || left > area.right || bottom < area.top || top > area.bottom;
    return left === Infinity || !isOutside;
  }
}

function parse(source: string): Element {
  return new DOMParser().parseFromString(`${source}</svg>`, "image/svg+xml").documentElement;
}

export class Drawing {
  readonly svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  parts: Part[] = [];
  /** The parts that are drawn. */
  elements = new Map<Part, Element>();
  #opening = "";

  read(source: string): void {
    // The compiler starts each child of the root on a line that is indented by two spaces.
    const [opening = "", ...parts] = source.replace(/\n<\/svg>\s*$/, "").split(/\n {2}(?=<\w)/);
    const known = new Map(this.parts.map((part) => [part.source, part]));
    this.parts = parts.map((part) => known.get(part) ?? new Part(part));
    if (opening === this.#opening) return;
    this.#opening = opening;
    for (const { name, value } of parse(opening).attributes) {
      if (name !== "xmlns") this.svg.setAttribute(name, value);
    }
    // Its phases are buttons here, which an image cannot hold.
    this.svg.role = "group";
  }

  draw(wanted: Part[]): void {
    const missing = wanted.filter((part) => !this.elements.has(part));
    const fresh = missing.length > 0 ? this.#create(missing) : [];
    const before = this.elements;
    this.elements = new Map(
      wanted.map((part) => [part, before.get(part) ?? (fresh.shift() as Element)]),
    );
    for (const [part, element] of before) if (!this.elements.has(part)) element.remove();
    let next = this.svg.firstElementChild;
    for (const element of this.elements.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.svg.insertBefore(element, next);
    }
  }

  #create(parts: Part[]): Element[] {
    const parsed = parse(this.#opening + parts.map(({ source }) => source).join(""));
    for (const node of parsed.querySelectorAll(".node")) {
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", "0");
    }
    return [...parsed.children];
  }
}
