// What the definitions of all commands share.

import { Option } from "commander";

export function formatOption(formats: object): Option {
  return new Option("--format <format>", "output format").choices(Object.keys(formats)).default("text");
}

/** Makes what a command returns the exit status. */
export async function finish(status: Promise<number>): Promise<void> {
  process.exitCode = await status;
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
