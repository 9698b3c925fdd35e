// The compiler beside TypeSpec's, and beside itself on ten times the contract.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile, NodeHost } from "@typespec/compiler";
import { DIALOGUE, figure, medianMs, type Row, SITE } from "./measure.ts";
import * as wide from "./wide.ts";

const EMITTER = "@typespec/json-schema";
// TypeSpec writes one bundle, its quickest output, while we write a file to each form.
const OPTIONS = { "file-type": "json", bundleId: "wide.json" };
const MODULES = join(import.meta.dirname, "node_modules");

interface WasmCompiler {
  initSync(source: { module: Buffer }): void;
  answer(request: string): string;
}

function project(work: string, forms: number): string {
  const folder = join(work, `${forms}`);
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "main.dialogue"), wide.contract(forms));
  fs.writeFileSync(join(folder, "main.tsp"), wide.typespec(forms));
  // TypeSpec looks for its libraries upwards from its input.
  fs.symlinkSync(MODULES, join(folder, "node_modules"));
  return folder;
}

function faster(work: string, ours: number, theirs: number, target: number): Row {
  return {
    work,
    ours: figure(ours, "ms"),
    beside: `TypeSpec, ${figure(theirs, "ms")}`,
    result: figure(theirs / ours, "times faster"),
    target: `${target}`,
    met: theirs / ours >= target,
  };
}

async function commands(cwd: string, forms: number, target: number): Promise<Row> {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, stdio: "pipe" });
  const ours = await medianMs(9, 1, (count) =>
    run(DIALOGUE, "generate", "main.dialogue", "--target", "schema", "--out", `ours${count}`),
  );
  assert.equal(fs.readdirSync(join(cwd, "ours1/schema/wide")).length, forms + 2);

  const tsp = [join(MODULES, "@typespec/compiler/cmd/tsp.js"), "compile", "main.tsp"];
  const flags = Object.entries(OPTIONS).map(
    ([key, value]) => `--option=${EMITTER}.${key}=${value}`,
  );
  const theirs = await medianMs(3, 1, () =>
    run(process.execPath, ...tsp, "--emit", EMITTER, ...flags),
  );
  const bundle = fs.readFileSync(join(cwd, "tsp-output", EMITTER, OPTIONS.bundleId), "utf8");
  assert.equal(Object.keys(JSON.parse(bundle).$defs).length, forms);
  return faster(`Schemas by the command, ${figure(forms, "forms")}`, ours, theirs, target);
}

async function warm(wasm: WasmCompiler, folder: string, forms: number): Promise<Row> {
  const contract = wide.contract(forms);
  const ours = await medianMs(7, 3, (run) => {
    // The module keeps its last compilation, so no two runs have the same text.
    const text = `${contract}// ${run}`;
    const reply = wasm.answer(JSON.stringify({ kind: "emit", target: "schema", text }));
    assert.equal(JSON.parse(reply).files.length, forms + 2);
  });
  const theirs = await medianMs(7, 3, async () => {
    const options = {
      outputDir: join(folder, "warm"),
      emit: [EMITTER],
      options: { [EMITTER]: OPTIONS },
    };
    assert.deepEqual((await compile(NodeHost, join(folder, "main.tsp"), options)).diagnostics, []);
  });
  return faster(`Schemas in wasm, warm, ${figure(forms, "forms")}`, ours, theirs, 20);
}

// Node cannot read the peak memory of a child that has ended.
const PEAK_KIB = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)`;

async function allTargets(cwd: string): Promise<{ ms: number; mib: number }> {
  const args = (out: string) => ["generate", "main.dialogue", "--out", out];
  const options = { cwd, stdio: "pipe" } as const;
  const ms = await medianMs(5, 1, (run) => execFileSync(DIALOGUE, args(`all${run}`), options));
  const peak = execFileSync("python3", ["-c", PEAK_KIB, DIALOGUE, ...args("peak")], options);
  return { ms, mib: Number(peak) / 1024 };
}

async function growth(work: string): Promise<Row[]> {
  const small = await allTargets(project(work, 500));
  const large = await allTargets(project(work, 5000));
  const row = (what: string, key: "ms" | "mib", unit: string): Row => ({
    work: `All targets, 5,000 forms: ${what}`,
    ours: figure(large[key], unit),
    beside: `500 forms, ${figure(small[key], unit)}`,
    result: figure(large[key] / small[key], "times as much"),
    target: "12",
    met: large[key] / small[key] <= 12,
  });
  return [row("time", "ms", "ms"), row("memory", "mib", "MiB")];
}

export async function compiler(): Promise<Row[]> {
  const module = join(SITE, "dialogue-playground-compiler");
  const wasm: WasmCompiler = await import(pathToFileURL(`${module}.js`).href);
  wasm.initSync({ module: fs.readFileSync(`${module}_bg.wasm`) });

  const work = fs.mkdtempSync(join(tmpdir(), "dialogue-bench-"));
  try {
    const [few, many] = [project(work, 3), project(work, 1000)];
    return [
      await commands(few, 3, 50),
      await commands(many, 1000, 25),
      await warm(wasm, few, 3),
      await warm(wasm, many, 1000),
      ...(await growth(work)),
    ];
  } finally {
    fs.rmSync(work, { recursive: true });
  }
}
