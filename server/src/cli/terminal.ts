// Output, colour and progress.
import { createColors } from "picocolors";
import { printable } from "../analysis";

/** The command could not do its job. */
export class Refusal extends Error {}

export const colors = createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** Waits for a slow reader, so that a long output is never all in memory. */
export async function print(pieces: Iterable<string>): Promise<void> {
  let pending = "";
  const flush = (): Promise<unknown> => new Promise((resolve) => process.stdout.write(pending, resolve));
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < 1 << 16) continue;
    await flush();
    pending = "";
  }
  await flush();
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

/** Streams an object's last key, a list, one item a line. */
export function* jsonWithList(opening: string, items: Iterable<unknown>, closing: string): Generator<string> {
  let separator = "\n";
  yield `${opening}[`;
  for (const item of items) {
    yield `${separator}  ${toJson(item)}`;
    separator = ",\n";
  }
  yield `${separator === "\n" ? "" : "\n"}]${closing}\n`;
}

export function toJson(value: unknown): string {
  return inertInLogs(JSON.stringify(value));
}

export class Progress {
  private shownAt = performance.now();
  private visible = false;

  constructor(private readonly label: string) {}

  show(fraction: number): void {
    if (!process.stderr.isTTY || performance.now() - this.shownAt < 150) return;
    [this.shownAt, this.visible] = [performance.now(), true];
    process.stderr.write(`\r${this.label} ${Math.floor(fraction * 100)}%`);
  }

  clear(): void {
    if (this.visible) process.stderr.write(`\r${" ".repeat(this.label.length + 5)}\r`);
  }
}
