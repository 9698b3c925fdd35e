// What every page of the book adds to its HTML, which reads well without it.

import { button, element } from "../../playground/js/editor/dom.ts";

// mdBook's search reads this global. Every page is in one folder.
Object.assign(window, { path_to_root: "" });

function markChapter(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("#chapters a")];
  const here = location.pathname.replace(/\.html$/, "");
  const current = links.find((link) => link.pathname === `${here}.html`) ?? links[0];
  current?.setAttribute("aria-current", "page");
  const sections = element("ol", "sections");
  for (const heading of document.querySelectorAll("article h2")) {
    const link = element("a", "", heading.textContent);
    link.href = `#${heading.id}`;
    link.onclick = () => document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
    sections.append(element("li", "", link));
  }
  current?.after(sections);
}

function addCopyButton(listing: Element): void {
  const copy = button("copy", () => void copyText(), "Copy");
  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(listing.querySelector("pre")?.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "The browser refused";
    }
    setTimeout(() => copy.replaceChildren("Copy"), 2000);
  }
  (listing.querySelector(".bar") ?? listing).append(copy);
}

/** How many characters of `source` stand before the caret, unless text is being selected. */
function caretIn(source: Element): number | null {
  const selection = getSelection();
  if (!selection?.isCollapsed) return null;
  if (!selection.anchorNode || !source.contains(selection.anchorNode)) return 0;
  const before = new Range();
  before.setStart(source, 0);
  before.setEnd(selection.anchorNode, selection.anchorOffset);
  return before.toString().length;
}

/** The editor and the compiler are fetched only when a reader touches an example. */
function offerEditing(example: HTMLElement): void {
  const source = example.querySelector<HTMLElement>(".source");
  if (!source) return;
  const edit = button("", () => void start(0), "Edit");
  const start = async (caret: number | null): Promise<void> => {
    if (caret === null || edit.disabled) return;
    edit.disabled = true;
    edit.textContent = "Loading…";
    try {
      const { goLive } = await import("./example.ts");
      goLive(example, source, caret);
      edit.remove();
    } catch {
      edit.textContent = "The editor did not load; reload the page to try again";
    }
  };
  source.onclick = () => void start(caretIn(source));
  example.querySelector(".open")?.before(edit);
}

markChapter();
document.querySelectorAll(".listing:not(.output, .illegal)").forEach(addCopyButton);
document.querySelectorAll<HTMLElement>(".example").forEach(offerEditing);
for (const table of document.querySelectorAll<HTMLElement>(".table-wrapper")) {
  // A table that scrolls must do so by keyboard too.
  if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
}
