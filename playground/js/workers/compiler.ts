// The worker that compiles large contracts, so that none can block typing.

import { type AnyRequest, answer } from "../editor/modules.ts";

declare const self: DedicatedWorkerGlobalScope;

self.onmessage = async ({ data }: MessageEvent<AnyRequest>) => self.postMessage(await answer(data));
