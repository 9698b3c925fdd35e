// Turns one text into another by few changes, so that a view keeps its place and redraws little.
// An output can have a hundred thousand lines, too many to split for a real diff on every key.

export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** After this many, the rest of the text is one change. */
const MOST_CHANGES = 200;
/** Two texts are in step again where this many characters agree, from the end of a line. */
const ANCHOR = 60;
/** How far ahead that is looked for. */
const REACH = 8000;

/** The length of the longest run that `agree` accepts. Comparing slices is far quicker than a loop. */
function longestRun(limit: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 4096; step >= 1; step /= 8) {
    while (length + step <= limit && agree(length, length + step)) length += step;
  }
  return length;
}

function commonStart(left: string, right: string): number {
  const limit = Math.min(left.length, right.length);
  return longestRun(limit, (from, to) => left.slice(from, to) === right.slice(from, to));
}

function commonEnd(left: string, right: string): number {
  const part = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const limit = Math.min(left.length, right.length);
  return longestRun(limit, (from, to) => part(left, from, to) === part(right, from, to));
}

/** How much of each text comes before they are in step again, if they soon are. */
function nextAnchor(before: string, after: string): [number, number] | undefined {
  const [old, ahead] = [before.slice(0, REACH), after.slice(0, REACH)];
  for (let at = old.indexOf("\n"); at >= 0; at = old.indexOf("\n", at + 1)) {
    const found = ahead.indexOf(before.slice(at, at + ANCHOR));
    if (found >= 0) return [at, found];
  }
  return undefined;
}

export function difference(before: string, after: string): Change[] {
  const end = commonEnd(before, after);
  let [old, fresh] = [before.slice(0, before.length - end), after.slice(0, after.length - end)];
  const changes: Change[] = [];
  for (let from = 0; old !== "" || fresh !== ""; ) {
    const same = commonStart(old, fresh);
    [old, fresh, from] = [old.slice(same), fresh.slice(same), from + same];
    const anchor = changes.length < MOST_CHANGES ? nextAnchor(old, fresh) : undefined;
    const [removed, added] = anchor ?? [old.length, fresh.length];
    changes.push({ from, to: from + removed, insert: fresh.slice(0, added) });
    [old, fresh, from] = [old.slice(removed), fresh.slice(added), from + removed];
  }
  return changes;
}
