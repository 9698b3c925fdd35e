// What keeps the page quick, checked without a clock: where the compiler runs, and what is drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { contract, eventually, Playground, shows } from "./support/playground.ts";
import { fileServer } from "./support/servers.ts";

const site = (await fileServer()).url;
const BOOKING = contract("samples/booking.dialogue");

const STEPS = 400;
const LARGE = `dialogue Large {
    tool "large"
    phase Idle -> Step0
${Array.from({ length: STEPS }, (_, k) => `    phase Step${k} -> Step${k + 1}`).join("\n")}
    phase Step${STEPS} yields "The end."
}`;

/** A server whose whole compiler panics on `CRASH`, and never returns from `HANG`. */
async function faultyCompiler(): Promise<string> {
  const server = await fileServer();
  const fault = `$& if ($1.includes("CRASH")) $1 = '{"kind":"crash"}'; while ($1.includes("HANG"));`;
  const start = /function answer\((\w+)\) ?\{/;
  const name = "dialogue-playground-compiler.js";
  assert.match(await (await fetch(server.url + name)).text(), start);
  server.patches.set(name, (loader) => loader.replace(start, fault));
  return server.url;
}

test("a sample's output is in the same frame as the key", async () => {
  const playground = await Playground.open(site);
  const { page } = playground;
  for (const [tab, key, mark] of [
    ["Rust", "X", /pub trait/],
    ["Dart", "Y", /@dart/],
  ] as const) {
    await playground.tab(tab);
    await shows(playground.part("output"), mark);
    await playground.editor.locator(".token-dialogue").dblclick();
    const watch = await page.evaluateHandle(() => ({
      output: new Promise((resolve) => {
        const output = () => document.querySelector('[data-testid="output"]')?.textContent;
        addEventListener("input", () => requestAnimationFrame(() => resolve(output())), true);
      }),
    }));
    await page.keyboard.press(key);
    assert.match(
      String(await watch.evaluate(({ output }) => output)),
      RegExp(`from the (dialogue )?${key}\\b`),
    );
  }
  assert.equal(page.workers().length, 0);
});

test("typing in a large contract goes on while the compiler is busy", async () => {
  const playground = await Playground.open(await faultyCompiler());
  await playground.tab("Dart");
  await playground.paste(LARGE);
  await shows(playground.part("output"), /Large/);
  await playground.page.keyboard.type("// HANG");
  await playground.page.keyboard.type(", and more", { delay: 50 });
  await shows(playground.editor.locator(".cm-activeLine"), /HANG, and more/);
});

for (const [size, text] of Object.entries({ small: BOOKING, large: LARGE })) {
  test(`a crash keeps a ${size} text, and the next edit compiles`, async () => {
    const playground = await Playground.open(await faultyCompiler());
    const crash = async (): Promise<void> => {
      await playground.tab("Dart");
      await playground.paste(`${text}// CRASH`);
      await shows(
        playground.page.getByRole("alert"),
        /compiler crashed.*panicked.*no request is called crash/s,
      );
    };
    await crash();
    await playground.paste(BOOKING.replace("dialogue Booking", "dialogue Mended"));
    await shows(playground.part("output"), /the Mended contract/);
    await playground.button("Dismiss").click();
    await crash();
    await playground.page.reload();
    assert.equal(await playground.text(), `${text}// CRASH`);
  });
}

test("a large contract has its colours wherever it is scrolled to", async () => {
  const playground = await Playground.open(site);
  await playground.paste(LARGE);
  await shows(playground.editor.locator(".token-string"), /^"The end."$/m);
  await playground.page.keyboard.press("Control+Home");
  await shows(playground.editor.locator(".token-dialogue"), /^Large$/);
});

test("a large graph draws what is in view, and follows the cursor", async () => {
  const playground = await Playground.open(site);
  const { page } = playground;
  await playground.paste(LARGE);
  await playground.tab("Graph");
  await page.locator('.node[data-phase="idle"]').waitFor();
  assert.ok((await page.locator(".node").count()) < STEPS / 4);

  await playground.editor.getByText("yields").click();
  await page.locator(`.node.selected[data-phase="step${STEPS}"]`).waitFor();
  assert.equal(await page.locator('.node[data-phase="idle"]').count(), 0);

  await playground.button("Fit the whole graph").click();
  await eventually(async () => assert.equal(await page.locator(".node").count(), STEPS + 2));
});
