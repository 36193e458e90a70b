// Output, colour and progress.
import { createColors } from "picocolors";
import { joinedInBatches } from "../base/groups";
import type { Steps } from "../base/steps";
import { inSlices } from "../host/slices";
import { printable } from "../base/quote";

/** The command could not do its job. */
export class CommandError extends Error {}

/** For a promise's `catch`. Any other error is thrown on. */
export function ignoring(kind: new () => Error): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof kind)) throw error;
  };
}

export const colors = createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** Waits for a slow reader, so that a long output is never all in memory. */
export async function print(pieces: Iterable<string>): Promise<void> {
  for (const batch of joinedInBatches(pieces)) await new Promise((resolve) => process.stdout.write(batch, resolve));
}

export function warn(message: string): void {
  process.stderr.write(`plumbline: ${inertInLogs(message)}\n`);
}

/** A CI runner obeys "##[" anywhere in a line, and "::" at its start. */
export function inertInLogs(text: string): string {
  return printable(text)
    .replaceAll("##[", "##\\u005b")
    .replace(/^(\s*):(?=:)/, "$1\\u003a");
}

/** The first row is the heading. The first column is set to the left, and the others to the right. */
export function tableOf(rows: readonly (readonly string[])[]): string {
  const widths = rows.reduce<number[]>(
    (widest, row) => row.map((cell, at) => Math.max(cell.length, widest[at] ?? 0)),
    [],
  );
  const lines = rows.map((row) =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[at] ?? 0))).join("  "),
  );
  return lines.map((line, index) => `${index === 0 ? colors.bold(line) : line}\n`).join("");
}

/** Streams an object's last key, a list, one item a line. */
export function* jsonWithList<Item>(
  opening: string,
  items: Iterable<Item>,
  closing: string,
  fieldsOf = (item: Item): unknown => item,
): Generator<string> {
  let separator = "\n";
  yield `${opening}[`;
  for (const item of items) {
    yield `${separator}  ${toJson(fieldsOf(item))}`;
    separator = ",\n";
  }
  yield `${separator === "\n" ? "" : "\n"}]${closing}\n`;
}

export function toJson(value: unknown): string {
  return inertInLogs(JSON.stringify(value));
}

/** Shows on a terminal how far long work has come. */
export async function withProgress<T>(label: string, steps: Steps<T>): Promise<T> {
  let [shownAt, visible] = [performance.now(), false];
  const result = await inSlices(steps, (fraction) => {
    if (!process.stderr.isTTY || performance.now() - shownAt < 150) return;
    [shownAt, visible] = [performance.now(), true];
    process.stderr.write(`\r${label} ${Math.floor(fraction * 100)}%`);
  });
  if (visible) process.stderr.write(`\r${" ".repeat(label.length + 5)}\r`);
  return result;
}
