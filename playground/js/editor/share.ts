// Links into the playground, for pages that do not load the app. `src/link.rs` reads them.

/** The fragment, `#` included, that opens a contract on a tab. */
export async function shareFragment(text: string, tab = "rust"): Promise<string> {
  const packed = new Blob([JSON.stringify({ text, tab })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
