// What every benchmark shares: its settings, a timer, servers, and the shape of a result.

import assert from "node:assert/strict";
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "site/dist");
const RELEASE = process.env.RELEASE ?? assert.fail("run this through ./dev bench");
export const DIALOGUE = join(RELEASE, "dialogue");
export const EXAMPLES = join(RELEASE, "examples");

export interface Row {
  work: string;
  ours: string;
  beside: string;
  result: string;
  target: string;
  /** Absent where there is no target. */
  met?: boolean;
}

/** Three significant digits. */
export const figure = (value: number, unit: string): string =>
  `${Number(value.toPrecision(3)).toLocaleString("en")} ${unit}`.trim();

export function percentile(values: number[], share: number): number {
  assert.ok(values.length > 0, "nothing was measured");
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** The median time of `runs` runs, in milliseconds, after `warmUps` that do not count. */
export async function medianMs(
  runs: number,
  warmUps: number,
  work: (run: number) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return percentile(times.slice(warmUps), 0.5);
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  const listening = await once(socket, "connect").then(
    () => true,
    () => false,
  );
  socket.destroy();
  return listening;
}

/** Runs a server, with a free loopback port as its last argument, for as long as `use` takes. */
export async function withServer<T>(
  [program, ...args]: string[],
  use: (port: number, server: ChildProcess) => Promise<T>,
  options: SpawnOptions = {},
): Promise<T> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const server = spawn(program, [...args, `${port}`], { ...options, stdio: "ignore" });
  try {
    while (!(await isListening(port))) {
      assert.equal(server.exitCode, null, `${program} ended`);
      await sleep(50);
    }
    return await use(port, server);
  } finally {
    server.kill();
  }
}
