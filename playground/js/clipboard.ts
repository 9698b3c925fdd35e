// Copies text, in every browser and on plain HTTP too.

/** The text may still be on its way, as Safari wants the clipboard claimed within the click. */
export async function copyText(source: string | Promise<string>): Promise<void> {
  const pending = Promise.resolve(source);
  const blob = pending.then((text) => new Blob([text], { type: "text/plain" }));
  // If the text never comes, the `await` below says why.
  blob.catch(() => {});
  try {
    if (typeof source === "string") await navigator.clipboard.writeText(source);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    copyTheOldWay(await pending);
  }
}

/** A page served over plain HTTP has no clipboard API. */
function copyTheOldWay(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  if (!copied) throw new Error("The browser did not let the page use the clipboard.");
}
