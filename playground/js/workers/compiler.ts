// The worker that runs the compiler, so that no contract can block typing.

import start, { answer, reportPanics } from "wasm:dialogue-playground-compiler";

declare const self: DedicatedWorkerGlobalScope;

const started = start().then(reportPanics);

self.onmessage = async ({ data }: MessageEvent<unknown>) => {
  try {
    await started;
    self.postMessage({ reply: JSON.parse(answer(JSON.stringify(data))) });
  } catch (error) {
    self.postMessage({ crash: error instanceof Error ? error.message : String(error) });
  }
};
