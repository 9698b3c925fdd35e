// Shows the compiler's phase graph, which scrolls, drags and zooms.

import { button, element } from "./editor/dom.ts";
import { type Step, trace } from "./trace.ts";

const ZOOM_STEP = 1.25;
/** Fitting a huge graph whole would leave nothing to read. */
const SMALLEST_AT_FIRST = 0.6;

export class GraphView {
  readonly #port = element("div", "graph-port");
  readonly #onPick: (tag: string) => void;
  #svg: SVGSVGElement | null = null;
  #path = "";
  #source = "";
  /** `null` follows the panel's size. */
  #scale: number | null = null;
  #cursor: string | undefined;
  #steps: Step[] = [];

  constructor(parent: HTMLElement, onPick: (tag: string) => void) {
    this.#onPick = onPick;
    const port = this.#port;
    port.tabIndex = 0;
    port.role = "group";
    port.ariaLabel = "Phase graph. Arrow keys pan; plus and minus zoom.";
    const tool = (label: string, face: string, action: () => void): HTMLElement =>
      Object.assign(button("", action, face), { ariaLabel: label, title: label });
    const tools = [
      tool("Zoom out", "−", () => this.#zoom(1 / ZOOM_STEP)),
      tool("Zoom in", "+", () => this.#zoom(ZOOM_STEP)),
      tool("Fit the whole graph", "Fit", () => this.#resize(this.#fitting())),
    ];
    parent.append(port, element("div", "graph-tools", ...tools));
    new ResizeObserver(() => this.#resize(this.#scale)).observe(port);
    this.#listen();
  }

  show(path: string, source: string): void {
    if (source === this.#source) return;
    if (path !== this.#path) this.#scale = null;
    this.#path = path;
    this.#source = source;
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
    if (!parsed) return;
    const { scrollLeft, scrollTop } = this.#port;
    // Its phases are buttons here, which an image cannot hold.
    parsed.role = "group";
    for (const node of parsed.querySelectorAll(".node")) {
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", "0");
    }
    this.#svg = parsed;
    this.#port.replaceChildren(parsed);
    this.#resize(this.#scale);
    this.#port.scrollTo(scrollLeft, scrollTop);
    this.#mark();
  }

  markCursor(tag: string | undefined): void {
    this.#cursor = tag;
    this.#mark();
    this.#reveal(".selected");
  }

  markPath(steps: string): void {
    this.#steps = JSON.parse(steps) as Step[];
    this.#mark();
    this.#reveal(".current");
  }

  #mark(): void {
    const all = (selector: string): SVGElement[] => [
      ...this.#port.querySelectorAll<SVGElement>(selector),
    ];
    const nodes = all(".node");
    const edges = all(".edge").map((drawn) => {
      const { from = "", to = "", label = "" } = drawn.dataset;
      return {
        from,
        to,
        labels: label.split(", "),
        isRefusal: drawn.classList.contains("refusal"),
        drawn,
      };
    });
    const opening = all(".opening")[0]?.dataset.phase ?? "";
    const taken = trace(edges, opening, this.#steps);
    const visited = new Set([...taken].flatMap(({ from, to }) => [from, to]));
    for (const edge of edges) edge.drawn.classList.toggle("taken", taken.has(edge));
    for (const node of nodes) {
      const tag = node.dataset.phase ?? "";
      const isCurrent = tag === this.#steps.at(-1)?.phase;
      node.classList.toggle("selected", tag === this.#cursor);
      node.classList.toggle("taken", visited.has(tag));
      node.classList.toggle("current", isCurrent);
      node.ariaCurrent = isCurrent ? "step" : null;
    }
  }

  /** Scrolls the graph alone; `scrollIntoView` would move the page too. */
  #reveal(selector: string): void {
    const node = this.#port.querySelector(selector)?.getBoundingClientRect();
    if (!node) return;
    const port = this.#port.getBoundingClientRect();
    const beyond = (before: number, after: number): number =>
      before < 0 ? before - 24 : after > 0 ? after + 24 : 0;
    this.#port.scrollBy(
      beyond(node.left - port.left, node.right - port.right),
      beyond(node.top - port.top, node.bottom - port.bottom),
    );
  }

  #fitting(): number {
    const { width = 1, height = 1 } = this.#svg?.viewBox.baseVal ?? {};
    return Math.min(
      1.15,
      (this.#port.offsetWidth - 16) / width,
      (this.#port.offsetHeight - 16) / height,
    );
  }

  #resize(scale: number | null): void {
    this.#scale = scale;
    if (!this.#svg) return;
    const { width, height } = this.#svg.viewBox.baseVal;
    const used = scale ?? Math.max(SMALLEST_AT_FIRST, this.#fitting());
    this.#svg.style.width = `${width * used}px`;
    this.#svg.style.height = `${height * used}px`;
  }

  /** Zooms so that a point of the screen, by default the middle, stays where it is. */
  #zoom(factor: number, around?: { clientX: number; clientY: number }): void {
    if (!this.#svg) return;
    const port = this.#port.getBoundingClientRect();
    const x = around?.clientX ?? port.left + port.width / 2;
    const y = around?.clientY ?? port.top + port.height / 2;
    const before = this.#svg.getBoundingClientRect();
    const scale = (before.width / this.#svg.viewBox.baseVal.width) * factor;
    this.#resize(Math.min(4, Math.max(scale, Math.min(0.25, this.#fitting()))));
    const after = this.#svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.#port.scrollBy(
      after.left + (x - before.left) * grown - x,
      after.top + (y - before.top) * grown - y,
    );
  }

  #pick({ target }: Event): void {
    const tag = (target as Element).closest<SVGElement>(".node")?.dataset.phase;
    if (tag) this.#onPick(tag);
  }

  #listen(): void {
    const port = this.#port;
    port.onclick = (event) => this.#pick(event);
    port.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (event.key === "Enter" || event.key === " ") this.#pick(event);
      else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
      else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
      else return;
      event.preventDefault();
    };
    // A touchpad's pinch arrives as a wheel with Ctrl. Touch and the plain wheel scroll as usual.
    port.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoom(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
    };
    let held: PointerEvent | null = null;
    port.onpointerdown = (event) => {
      const isOnScrollbar =
        event.target === port &&
        (event.offsetX >= port.clientWidth || event.offsetY >= port.clientHeight);
      held = event.pointerType === "mouse" && !isOnScrollbar ? event : null;
    };
    port.onpointermove = (event) => {
      if (event.buttons !== 1) held = null;
      if (!held) return;
      const [x, y] = [held.clientX - event.clientX, held.clientY - event.clientY];
      // Capturing swallows the click, so a shaky one must not count as a drag.
      if (!port.hasPointerCapture(event.pointerId) && Math.hypot(x, y) < 4) return;
      port.setPointerCapture(event.pointerId);
      port.scrollBy(x, y);
      held = event;
    };
  }
}
