// The playground in Chromium: its weight, and how it keeps up with typing.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "playwright-core";
import { DIALOGUE, figure, percentile, type Row, SITE, withServer } from "./measure.ts";
import * as wide from "./wide.ts";

const KEYSTROKES = 60;

const within = (work: string, value: number, unit: string, target: number): Row => ({
  work,
  ours: figure(value, unit),
  beside: "",
  result: "",
  target: `${target}`,
  met: value <= target,
});

async function firstOutputKb(page: Page, url: string): Promise<number> {
  const files = new Set<string>();
  page.context().on("request", (request) => files.add(new URL(request.url()).pathname));
  await page.goto(url);
  await page.getByTestId("output").locator(".cm-line").first().waitFor();
  // The fonts are asked for only once the output is there.
  const paths = [...files].filter((path) => !/^\/api\/|\.woff2$/.test(path));
  const size = (path: string): number =>
    gzipSync(readFileSync(join(SITE, path.replace(/\/$/, "/index.html"))), { level: 9 }).length;
  return paths.reduce((sum, path) => sum + size(path), 0) / 1000;
}

/** Puts the cursor in the dialogue's name, which the output's first line repeats. */
async function enterName(page: Page, linesDown: number): Promise<void> {
  await page.getByTestId("editor").getByRole("textbox", { name: "Contract" }).focus();
  const down: string[] = Array(linesDown).fill("ArrowDown");
  for (const key of ["Control+Home", ...down, "End", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
}

/** From the next key's event to the start of the frame that shows the changed output. */
function nextLatency(): { ms: Promise<number> } {
  const ms = new Promise<number>((resolve) => {
    let pressed = Number.NaN;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), {
      once: true,
      capture: true,
    });
    const output = document.querySelector('[data-testid="output"]') as Element;
    const firstLine = () => output.querySelector(".cm-line")?.textContent;
    const before = firstLine();
    const observer = new MutationObserver(() => {
      if (firstLine() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - pressed));
    });
    observer.observe(output, { childList: true, characterData: true, subtree: true });
  });
  return { ms };
}

async function keystrokeMs(page: Page): Promise<number> {
  await enterName(page, 1);
  const times: number[] = [];
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
    const watch = await page.evaluateHandle(nextLatency);
    await page.keyboard.press(stroke % 2 ? "Backspace" : "x");
    times.push(await watch.evaluate(({ ms }) => ms));
    await page.waitForTimeout(80);
  }
  return percentile(times, 0.95);
}

/** The longest gap between two frames, from now on. */
function watchFrames(): { longest: number } {
  const gaps = { longest: 0 };
  let last = performance.now();
  const frame = (): void => {
    gaps.longest = Math.max(gaps.longest, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  };
  frame();
  return gaps;
}

async function longestStallMs(page: Page): Promise<number> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), wide.contract(1000));
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+v");
  await page.getByTestId("output").getByText("dialogue Wide").waitFor();
  await enterName(page, 0);
  const gaps = await page.evaluateHandle(watchFrames);
  await page.keyboard.type("x".repeat(KEYSTROKES), { delay: 100 });
  await page.getByTestId("output").getByText("x".repeat(KEYSTROKES)).first().waitFor();
  return gaps.evaluate(({ longest }) => longest);
}

export function page(): Promise<Row[]> {
  return withServer([DIALOGUE, "serve", "--site", SITE, "--port"], async (port) => {
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic"],
    });
    try {
      const page = await browser.newPage({
        viewport: { width: 1440, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
        serviceWorkers: "block",
      });
      const weight = await firstOutputKb(page, `http://127.0.0.1:${port}/`);
      return [
        within("Bytes up to the first output, gzipped", weight, "kB", 600),
        within("Keystroke to its output's frame, p95, booking", await keystrokeMs(page), "ms", 16),
        within(
          "Longest gap between frames, typing in 1,000 forms",
          await longestStallMs(page),
          "ms",
          100,
        ),
      ];
    } finally {
      await browser.close();
    }
  });
}
