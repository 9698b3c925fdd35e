// Runs the benchmarks that the arguments name, or all, and prints a Markdown table.

import { cpus, loadavg } from "node:os";
import { compiler } from "./compiler.ts";
import type { Row } from "./measure.ts";
import { page } from "./page.ts";
import { memory, server } from "./server.ts";

const BENCHMARKS: Record<string, () => Promise<Row[]>> = { compiler, page, server, memory };

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`error: no benchmark is called '${unknown}'; there are ${Object.keys(BENCHMARKS)}`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, at a load of ${loadavg()[0]}.\n`);
console.log("| Work | Ours | Beside | Ratio | Target | Met |");
console.log("| --- | --- | --- | --- | --- | --- |");
for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) {
  for (const { work, ours, beside, result, target, met } of await BENCHMARKS[name]()) {
    console.log(`| ${[work, ours, beside, result, target, met ? "yes" : "**no**"].join(" | ")} |`);
  }
}
