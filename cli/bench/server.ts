// The booking server beside the same dialogue on the official SDKs, and beside bare rmcp.
// CPU time and memory come from /proc, so this needs Linux.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "./load.ts";
import { BARE, DIALOGUE, figure, ROOT, type Row, withServer } from "./measure.ts";

// A Node server is slow until its JIT settles.
const WARM_UP_SECONDS = 10;
const SECONDS = 5;
const TICK_MS = 10;
const PEERS = join(ROOT, "contract/clients");

interface Cost {
  name: string;
  cpuMs: number;
  mib: number;
  stateBytes: number;
}

function cpuMs(pid?: number): number {
  const [, afterName] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ");
  const [user, system] = afterName.split(" ").slice(11, 13).map(Number);
  return (user + system) * TICK_MS;
}

function mib(pid?: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

function cost(name: string, ...command: string[]): Promise<Cost> {
  return withServer(command, async (port, { pid }) => {
    await load(port, WARM_UP_SECONDS);
    const before = cpuMs(pid);
    const { requests, stateBytes } = await load(port, SECONDS);
    return { name, cpuMs: (cpuMs(pid) - before) / requests, mib: mib(pid), stateBytes };
  });
}

export async function server(): Promise<Row[]> {
  const ours = await cost("ours", DIALOGUE, "serve", "--port");
  const bare = await cost("bare rmcp", BARE);
  const sdks = [
    await cost("TypeScript SDK", process.execPath, join(PEERS, "peers/booking.ts")),
    await cost("Python SDK", join(PEERS, ".venv/bin/python"), join(PEERS, "peers/booking.py")),
  ];
  const best = (key: "cpuMs" | "mib"): Cost => sdks.reduce((a, b) => (a[key] <= b[key] ? a : b));
  const share = (work: string, key: "cpuMs" | "mib", peer: Cost, target: number): Row => {
    const unit = key === "mib" ? "MiB" : "ms";
    return {
      work,
      ours: figure(ours[key], unit),
      beside: `${peer.name}, ${figure(peer[key], unit)}`,
      result: figure(ours[key] / peer[key], "times as much"),
      target: figure(target, ""),
      met: ours[key] / peer[key] <= target,
    };
  };
  return [
    share("Server CPU per request", "cpuMs", best("cpuMs"), 1 / 6),
    share("Server CPU per request", "cpuMs", bare, 1.25),
    share("Server memory under that load", "mib", best("mib"), 1 / 3),
    {
      work: "The booking's last state",
      ours: `${ours.stateBytes} bytes`,
      beside: sdks.map((sdk) => `${sdk.name}, ${sdk.stateBytes}`).join("; "),
      result: "",
      target: "300",
      met: ours.stateBytes <= 300,
    },
  ];
}

/** Every booking leaves a claim in the ledger, and nothing else may pile up. */
export function memory(): Promise<Row[]> {
  // By then the ledger's cache of outcomes is full.
  const [early, late] = [20_000, 100_000];
  // A claim takes 73 bytes, in a table that is between 44% and 88% full.
  const claimBytes = 170;
  return withServer([DIALOGUE, "serve", "--port"], async (port, { pid }) => {
    const mibAfter = async (dialogues: number): Promise<number> => {
      assert.equal((await load(port, 600, dialogues)).requests, 4 * dialogues);
      return mib(pid);
    };
    const [before, after] = [await mibAfter(early), await mibAfter(late - early)];
    const bytesEach = ((after - before) * 2 ** 20) / (late - early);
    const row = {
      work: `Server memory after ${figure(late, "bookings")}`,
      ours: figure(after, "MiB"),
      beside: `after ${figure(early, "")}, ${figure(before, "MiB")}`,
      result: figure(bytesEach, "bytes a booking"),
      target: `${claimBytes}`,
      met: bytesEach <= claimBytes,
    };
    return [row];
  });
}
