// Packs files into a zip. It is loaded on the first download.

import { strToU8, zipSync } from "fflate";
import type { GeneratedFile } from "./editor/protocol.ts";

export function zip(folder: string, files: GeneratedFile[]): Blob {
  const entries = files.map(
    ({ path, contents }) => [`${folder}/${path}`, strToU8(contents)] as const,
  );
  return new Blob([new Uint8Array(zipSync(Object.fromEntries(entries)))], {
    type: "application/zip",
  });
}
