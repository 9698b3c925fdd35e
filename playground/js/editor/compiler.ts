// The page's end of the compiler's worker.

import type { Protocol, Reply, Request } from "./protocol.ts";

interface Job {
  request: object;
  lane: unknown;
  settle: (reply: unknown) => void;
}

type Message = { reply: unknown } | { crash: string };

export class Compiler {
  /** Called when the compiler panics or cannot load. The next request starts a new one. */
  onCrash: (message: string) => void = () => {};
  #worker: Worker | null = this.#spawn();
  #running: Job | null = null;
  #waiting: Job[] = [];

  /**
   * Resolves to the reply, or to `null` if the compiler crashed, or if a later request in the same
   * `lane` came before this one started. Lanes keep fast typing from building a queue.
   */
  request<Kind extends keyof Protocol>(
    request: Request<Kind>,
    lane?: unknown,
  ): Promise<Reply<Kind> | null> {
    return new Promise((resolve) => {
      const outdated = this.#waiting.findIndex((job) => lane !== undefined && job.lane === lane);
      if (outdated >= 0) this.#waiting.splice(outdated, 1)[0]?.settle(null);
      this.#waiting.push({
        request,
        lane,
        settle: (reply) => resolve(reply as Reply<Kind> | null),
      });
      this.#next();
    });
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.#finish(data);
    worker.onerror = (event) => this.#finish({ crash: event.message || "its worker did not load" });
    return worker;
  }

  #next(): void {
    if (this.#running) return;
    this.#running = this.#waiting.shift() ?? null;
    if (!this.#running) return;
    this.#worker ??= this.#spawn();
    this.#worker.postMessage(this.#running.request);
  }

  #finish(message: Message): void {
    if ("crash" in message) {
      // A panic leaves the module's memory in no known state.
      this.#worker?.terminate();
      this.#worker = null;
      this.onCrash(message.crash);
    }
    this.#running?.settle("reply" in message ? message.reply : null);
    this.#running = null;
    this.#next();
  }
}
