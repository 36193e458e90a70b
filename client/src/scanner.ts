// Runs skill-veil: without a shell, offline, and unfiltered.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { isAbsolute } from "node:path";
import { stripVTControlCharacters } from "node:util";
import which from "which";

export interface ScanRequest {
  /** A name on the PATH, or an absolute path. */
  readonly executable: string;
  readonly folder: string;
  readonly path: string;
  readonly output: string;
}

const offline = ["--no-update-check", "--no-vt-enrich", "--no-llm-enrich", "--no-promptintel-enrich", "--no-nova"];

export async function runScanner(
  { executable, folder, path, output }: ScanRequest,
  signal: AbortSignal,
): Promise<void> {
  // A relative result would be looked up in the workspace.
  const found = (await which(executable, { all: true, nothrow: true }))?.find((candidate) => isAbsolute(candidate));
  if (!found)
    throw new Error(
      `"${executable}" was not found. Install skill-veil, or give its full path in the setting plumbline.scanner.path.`,
    );
  const scanner = spawn(found, ["scan", "--format", "json", "--output", output, ...offline, "--", path], {
    cwd: folder,
    signal,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let complaint = "";
  scanner.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(-2000)));
  const [status, killedBy] = (await once(scanner, "close")) as [number | null, string | null];
  // Status 1 is a failed threshold, and the report is written all the same.
  if (status === 0 || status === 1) return;
  const lastLine = stripVTControlCharacters(complaint).trim().split("\n").at(-1);
  throw new Error(`skill-veil ended with ${killedBy ?? `status ${status}`}. ${lastLine}`.trim());
}
