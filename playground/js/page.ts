// What the app needs from JavaScript. `src/glue.rs` declares the same names.

import { Compiler, Editor } from "./editor/index.ts";
import type { GeneratedFile } from "./editor/protocol.ts";

export { copyText } from "./clipboard.ts";
export { Viewer } from "./editor/index.ts";
export { pack, unpack } from "./editor/share.ts";
export { GraphView } from "./graph.ts";

// The checker loads now, while the app's own wasm is still on its way.
const compiler = new Compiler();

export function mountEditor(
  parent: HTMLElement,
  text: string,
  onChange: (text: string) => void,
  onAnalysis: (text: string, report: string) => void,
  onCursor: (position: number) => void,
  onCrash: (message: string) => void,
): Editor {
  compiler.onCrash = onCrash;
  return new Editor(parent, compiler, text, {
    onChange,
    onCursor,
    onAnalysis: (text, { problems, dialogues }) =>
      onAnalysis(text, JSON.stringify({ problems, dialogues })),
  });
}

/** The files that a tab shows, or `null` if a later call for that tab overtook this one. */
export async function tabFiles(
  text: string,
  dialogue: number,
  tab: string,
): Promise<GeneratedFile[] | null> {
  return (await compiler.request({ kind: "tab", text, dialogue, tab }, tab))?.files ?? null;
}

/** Plays one `tools/call` on the engine in the page, which is loaded only now. */
export async function pageRound(text: string, dialogue: number, params: string): Promise<string> {
  const engine = await import("wasm:dialogue-playground-engine");
  const [model] = await Promise.all([
    compiler.request({ kind: "model", text, dialogue }),
    engine.default(),
  ]);
  if (!model) throw new Error("the contract did not compile");
  return engine.round(model, params);
}

/** Saves the contract, its outputs and a crate that serves it. */
export async function downloadZip(text: string): Promise<void> {
  const [{ zip }, bundle] = await Promise.all([
    import("./zip.ts"),
    compiler.request({ kind: "bundle", text }),
  ]);
  if (!bundle) throw new Error("the contract did not compile");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip(bundle.name, bundle.files));
  link.download = `${bundle.name}.zip`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file's text, decoded as the command decodes it. */
export async function readContract(file: File): Promise<string> {
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
  const reply = await compiler.request({ kind: "decode", text: "", bytes });
  if (reply && "text" in reply) return reply.text;
  throw new Error(reply?.refusal ?? "the compiler could not read it");
}

export async function showQrCode(parent: HTMLElement, text: string): Promise<void> {
  parent.replaceChildren((await import("./qr.ts")).qrCode(text));
}

/** Fetches what the first view could do without: the fonts, and a copy of the page for offline use. */
export function finishLoading(): void {
  const { classList } = document.documentElement;
  if (classList.contains("loaded")) return;
  classList.add("loaded");
  // Where service workers are missing or refused, the page simply needs the network.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}
