// The worker that runs the compiler, so that no contract can block typing. The small checker
// answers what it can, until something needs the whole compiler.

import * as checker from "wasm:dialogue-playground-checker";

declare const self: DedicatedWorkerGlobalScope;

interface Request {
  kind: string;
  text: string;
  dialogue?: number;
  tab?: string;
  target?: string;
}

const started = checker.default().then(checker.reportPanics);
let whole: ((request: string) => string) | undefined;

async function answer(request: Request): Promise<string> {
  await started;
  if (!whole) {
    const { kind, text, dialogue = 0, tab, target } = request;
    if (kind === "analyse") return checker.analyse(text);
    if ((tab ?? target) === "rust") return checker.emitRust(text, dialogue);
    const compiler = await import("wasm:dialogue-playground-compiler");
    await compiler.default();
    compiler.reportPanics();
    whole = compiler.answer;
  }
  return whole(JSON.stringify(request));
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    self.postMessage({ reply: JSON.parse(await answer(data)) });
  } catch (error) {
    self.postMessage({ crash: error instanceof Error ? error.message : String(error) });
  }
};
