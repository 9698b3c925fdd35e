// The compiler's wasm modules, in the page or in a worker. The page starts with the small checker,
// which answers what it can until something needs the whole compiler.

export interface AnyRequest {
  kind: string;
  text: string;
  dialogue?: number;
  tab?: string;
  target?: string;
  bytes?: number[];
}

export type Message = { reply: unknown } | { crash: string };

/** Starts a module, whose panics then arrive as exceptions with their message. */
async function start<Module extends { default(): Promise<unknown>; reportPanics(): void }>(
  loading: Promise<Module>,
): Promise<Module> {
  const module = await loading;
  await module.default();
  module.reportPanics();
  return module;
}

let checker: Promise<typeof import("wasm:dialogue-playground-checker")> | undefined;
let whole: typeof import("wasm:dialogue-playground-compiler") | undefined;

export function loadChecker(): NonNullable<typeof checker> {
  checker ??= start(import("wasm:dialogue-playground-checker"));
  return checker;
}

async function replyTo(request: AnyRequest): Promise<string> {
  const { kind, text, dialogue = 0, tab, target } = request;
  if (checker && !whole) {
    if (kind === "analyse") return (await checker).analyse(text);
    if ((tab ?? target) === "rust") return (await checker).emitRust(text, dialogue);
  }
  whole ??= await start(import("wasm:dialogue-playground-compiler"));
  return whole.answer(JSON.stringify(request));
}

export async function answer(request: AnyRequest): Promise<Message> {
  try {
    return { reply: JSON.parse(await replyTo(request)) };
  } catch (error) {
    return { crash: error instanceof Error ? error.message : String(error) };
  }
}
