// Clocks, medians and the table of results.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const rounds = Number(process.env.ROUNDS ?? 3);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each figure over several rounds. */
export async function medians<Key extends string>(
  round: () => Promise<Record<Key, number>>,
  count = rounds,
): Promise<Record<Key, number>> {
  const results: Record<Key, number>[] = [];
  for (let index = 0; index < count; index++) results.push(await round());
  return Object.fromEntries(
    Object.keys(results[0]).map((key) => [key, median(results.map((result) => result[key]))]),
  ) as never;
}

export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

/** Runs a Node program to its end, and checks what it printed. */
export async function runNode(args: string[], cwd: string, expected: string) {
  const reportPeak = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;
  let result;
  const time = await timed(
    () =>
      (result = spawnSync(process.execPath, ["--import", reportPeak, ...args], {
        cwd,
        encoding: "utf8",
        maxBuffer: 1 << 30,
      })),
  );
  assert.ok(result.stdout.includes(expected), result.stdout + result.stderr);
  return { time, memory: Number(/peak (\d+)\s*$/.exec(result.stderr)[1]) / 1024 };
}

const figure = (value: number) => value.toLocaleString("en-US", { maximumSignificantDigits: value < 100 ? 2 : 3 });

export function row(
  work: string,
  ours: number,
  against: number,
  unit: string,
  goal?: { faster: number } | { within: number },
) {
  const isFaster = goal !== undefined && "faster" in goal;
  const ratio = isFaster ? against / ours : ours / against;
  const met = !goal || ("faster" in goal ? ratio >= goal.faster : ratio <= goal.within);
  const result = `${figure(ratio)}× ${isFaster ? "better" : "of it"}`;
  const wanted = !goal ? "none" : "faster" in goal ? `${goal.faster}× better` : `at most ${goal.within}×`;
  console.log(
    `| ${work} | ${figure(ours)} ${unit} | ${figure(against)} ${unit} | ${result} | ${wanted}${met ? "" : " (missed)"} |`,
  );
}
