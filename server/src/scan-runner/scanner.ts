// Runs skill-veil: without a shell, offline, unfiltered, and always with the same rule packs.

import { existsSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { isBuiltInRule, isRawTarget, type RawTarget } from "../skill-veil";
import { parseValidJson } from "../syntax/json";
import { limits } from "../syntax/source";
import { itemsOf, recordOf, stringOf } from "../syntax/tree";
import { nodeHost } from "../host/node";
import { realPath } from "../host/paths";
import type { PrivateFolder } from "./private-folder";
import { findProgram } from "../host/programs";

/** Its message is for the user. */
export class ScanFailure extends Error {}

export interface ScannerChoice {
  /** A name on the PATH, or an absolute path. */
  readonly program: string;
  /** How the user can choose another, such as "with --scanner". */
  readonly howToName: string;
  /** Scans afresh, and leaves nothing in the cache. */
  readonly noCache?: boolean;
  readonly signal?: AbortSignal;
  /** From 0 to 1. It is first called when the scanner is known to be needed. */
  readonly onProgress?: (fraction: number) => void;
}

export interface RulePacks {
  /** The folder that a relative SKILL_VEIL_RULES_DIR starts from. Without one, that variable is not used. */
  readonly root?: string;
  readonly folders: readonly string[];
}

const install = '"cargo install skill-veil --version 0.3.0 --locked"';
/** NOVA and YARA findings come after the scanner's filters, so no waiver or baseline could hide them. */
const flags = ["update-check", "vt-enrich", "llm-enrich", "promptintel-enrich", "nova", "yara"].map(
  (name) => `--no-${name}`,
);
/** The scanner's own configuration can switch these look-ups on, and no flag stops them. */
const offlineVariables = { SKILL_VEIL_OSV_OFFLINE: "1", SKILL_VEIL_ABANDONED_OFFLINE: "1" };
const longestComplaint = 2000;

/** It runs in the private folder, where it finds no rule pack but those that we name. */
export class Scanner {
  private constructor(
    private readonly program: string,
    readonly version: string,
    private readonly home: PrivateFolder,
    private readonly packFolders: readonly string[],
  ) {}

  static async find(
    { program, howToName }: ScannerChoice,
    workspace: string,
    home: PrivateFolder,
    packs: RulePacks,
  ): Promise<Scanner> {
    const found = findProgram(program, workspace);
    if (!found)
      throw new ScanFailure(
        `"${program}" was not found on the PATH outside the project. Install it with ${install}, or give its full path ${howToName}.`,
      );
    const { output, log } = await home.run(found, ["--version"], {});
    const [version, major, minor] = /(\d+)\.(\d+)\.\d+/.exec(output + log) ?? [];
    if (!version) throw new ScanFailure(`${found} does not give a version, so it is not skill-veil.`);
    if (Number(major) === 0 && Number(minor) < 3)
      throw new ScanFailure(
        `${found} is skill-veil ${version}, and scanning needs 0.3.0 or later. Install that with ${install}.`,
      );
    return new Scanner(found, version, home, packFoldersOf(packs, home));
  }

  /** Scans a folder within the private one. `onLog` gets what the scanner says while it works. */
  async scan(name: string, onLog?: (text: string) => void): Promise<RawTarget[]> {
    const output = `${this.home.path}/${name}.json`;
    const outcome = await this.run(["scan", "--format", "json", "--output", output, ...flags, "--", name], onLog);
    // It refuses a folder in which nothing looks like an entry file.
    if (outcome.status === 2 && /No explicit skill entrypoints found/.test(outcome.log)) return [];
    refuseFailure(outcome);
    const file = nodeHost.read(output, limits.reportSize);
    const value = parseValidJson(file.text.slice(0))?.value;
    if (!Array.isArray(value) || !value.every(isRawTarget))
      throw new ScanFailure(`The scan's report is unusable. ${file.failure ?? "It is not the scanner's JSON."}`);
    return value;
  }

  /** The ids of the enabled rules that come from packs. Asking costs as much as a small scan, so it is spared if there is none. */
  async packRules(): Promise<string[]> {
    if (this.packFolders.length === 0 && !hasInstalledPacks()) return [];
    return (await this.listedRules())
      .flatMap(({ id, enabled }) => (enabled === false ? [] : (stringOf(id) ?? [])))
      .filter((id) => !isBuiltInRule(id));
  }

  /** The rules that are patterns, its own and those of packs, as the scanner describes them. */
  async listedRules(): Promise<Record<string, unknown>[]> {
    const outcome = await this.run(["rules", "list", "--format", "json"]);
    refuseFailure(outcome);
    return itemsOf(parseValidJson(outcome.output)?.value).map(recordOf);
  }

  private run(args: readonly string[], onLog?: (text: string) => void): ReturnType<PrivateFolder["run"]> {
    const variables = { ...offlineVariables, SKILL_VEIL_RULES_DIR: this.packFolders.join(delimiter) };
    return this.home.run(this.program, args, variables, onLog);
  }
}

/** Status 1 is a failed threshold, and the report is written all the same. */
function refuseFailure({ status, log }: Awaited<ReturnType<PrivateFolder["run"]>>): void {
  if (status === 0 || status === 1) return;
  const cause = log
    .replace(/^\s*WARN .*/gm, "")
    .replace(/\s+/g, " ")
    .slice(-longestComplaint);
  throw new ScanFailure(
    `skill-veil ended with ${typeof status === "number" ? "status " : ""}${status}. ${cause.trim()}`.trim(),
  );
}

/** Absolute and without links, because the scanner runs elsewhere and follows no link. */
function packFoldersOf({ root, folders }: RulePacks, home: PrivateFolder): string[] {
  const named = (process.env.SKILL_VEIL_RULES_DIR ?? "").split(delimiter).map((part) => part.trim());
  const fromVariable = root === undefined ? [] : named.filter(Boolean).map((part) => resolve(root, part));
  const existing = new Set([...fromVariable, ...folders].filter((folder) => existsSync(folder)).map(realPath));
  return [...existing].map((folder, index) => {
    if (!folder.includes(delimiter)) return folder;
    // The variable cannot hold this name, so a link stands in for the folder.
    const link = `${home.path}/packs-${index}`;
    symlinkSync(folder, link, "junction");
    return `${link}/.`;
  });
}

/** Whether "skill-veil init" has put packs into the user's cache, which the scanner loads by itself. */
function hasInstalledPacks(): boolean {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = [XDG_CACHE_HOME, LOCALAPPDATA, join(homedir(), ".cache"), join(homedir(), "Library/Caches")];
  return caches.some((cache) => cache && existsSync(join(cache, "skill-veil/rules/current.json")));
}
