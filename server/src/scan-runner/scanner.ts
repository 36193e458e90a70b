// Runs skill-veil: without a shell, offline, unfiltered, and always with the same rule packs.

import { hash } from "node:crypto";
import { isAbsolute } from "node:path";
import { isFailure } from "../core/host";
import { awaited } from "../base/steps";
import { isBuiltInRule, isRawTarget, type Project, type RawTarget } from "../skill-veil";
import { parseValidJson } from "../syntax/json";
import { limits } from "../syntax/source";
import { itemsOf, recordOf, stringOf } from "../syntax/tree";
import { nodeHost } from "../host/node";
import { findProgram, isSuppliedBy } from "../host/programs";
import { causeOf } from "../host/read";
import { inSlices } from "../host/slices";
import { PackCopies } from "./pack-copies";
import { PrivateFolder, type ProgramOutcome } from "./private-folder";
import { ResultCache, resultsFolder } from "./result-cache";
import { ScanFailure, ScannerHung } from "./scan-failure";

export interface ScannerChoice {
  /** A name on the PATH, or an absolute path. */
  readonly program: string;
  /** How the user can choose another, such as "with --scanner". */
  readonly howToName: string;
  /** Scans afresh, and leaves nothing in the cache. */
  readonly noCache?: boolean;
  readonly signal?: AbortSignal;
  /** From 0 to 1. It is first called when the cache is known to lack something. */
  readonly onProgress?: (fraction: number) => void;
}

const install = '"cargo install skill-veil --version 0.3.0 --locked"';
/** NOVA and YARA findings come after the scanner's filters, so no waiver or baseline could hide them. */
const flags = ["update-check", "vt-enrich", "llm-enrich", "promptintel-enrich", "nova", "yara"].map(
  (name) => `--no-${name}`,
);
/** The scanner's own configuration can switch these look-ups on, and no flag stops them. */
const offlineVariables = { SKILL_VEIL_OSV_OFFLINE: "1", SKILL_VEIL_ABANDONED_OFFLINE: "1" };
const longestComplaint = 2000;
/** A run may take these seconds, and so many times what its files should take. */
const patience = { seconds: 30, factor: 20 };

/** It runs in the private folder, where it finds no rule pack but those that we name. */
export class Scanner {
  version = "";
  cache: ResultCache | undefined;
  readonly warnings: string[] = [];

  private constructor(
    private readonly program: string,
    readonly home: PrivateFolder,
    private readonly packs: PackCopies,
  ) {}

  /** Does some work with the chosen scanner, under the project's rule packs. */
  static during<T>(project: Project, choice: ScannerChoice, work: (scanner: Scanner) => Promise<T>): Promise<T> {
    return PrivateFolder.during(choice.signal, async (home) => {
      const { boundary } = project.local;
      const program = programOf(choice, boundary);
      const { isForeign } = await inSlices(awaited(() => project.settings));
      const scanner = new Scanner(program, home, await inSlices(awaited(() => new PackCopies(project, home.path))));
      await scanner.askVersion();
      if (!choice.noCache && !isForeign) scanner.openCache(boundary);
      return work(scanner).finally(() => scanner.cache?.trim());
    });
  }

  /** Scans a folder within the private one. `cost` is how many milliseconds that should take. */
  async scan(name: string, cost: number): Promise<RawTarget[]> {
    const output = `${this.home.path}/${name}.json`;
    const outcome = await this.run(["scan", "--format", "json", "--output", output, ...flags, "--", name], cost);
    // It refuses a folder in which nothing looks like an entry file.
    if (outcome.status === 2 && /No explicit skill entrypoints found/.test(outcome.log)) return [];
    this.refuseFailure(outcome);
    const file = nodeHost.read(output, limits.reportSize);
    const value = parseValidJson(file.text.slice(0))?.value;
    if (!Array.isArray(value) || !value.every(isRawTarget))
      throw new ScanFailure(`The scan's report is unusable. ${file.failure ?? "It is not the scanner's JSON."}`);
    return value;
  }

  /** The ids of the enabled rules that come from packs. Asking costs as much as a small scan, so it is spared if there is none. */
  async packRules(): Promise<string[]> {
    return (this.packs.isEmpty ? [] : await this.listedRules())
      .flatMap(({ id, enabled }) => (enabled === false ? [] : (stringOf(id) ?? [])))
      .filter((id) => !isBuiltInRule(id))
      .sort();
  }

  /** The rules that are patterns, its own and those of packs, as the scanner describes them. */
  async listedRules(): Promise<Record<string, unknown>[]> {
    let json = this.cache?.get("rules");
    if (json === undefined) {
      const outcome = await this.run(["rules", "list", "--format", "json"]);
      this.refuseFailure(outcome);
      json = outcome.output;
      this.cache?.set("rules", json);
    }
    return itemsOf(parseValidJson(json)?.value).map(recordOf);
  }

  private async askVersion(): Promise<void> {
    const { output, log } = await this.run(["--version"]);
    const [version, major, minor] = /(\d+)\.(\d+)\.\d+/.exec(output + log) ?? [];
    if (!version) throw new ScanFailure(`${this.program} does not give a version, so it is not skill-veil.`);
    if (Number(major) === 0 && Number(minor) < 3)
      throw new ScanFailure(
        `${this.program} is skill-veil ${version}, and scanning needs 0.3.0 or later. Install that with ${install}.`,
      );
    this.version = version;
  }

  /** Two builds can give one version, and one wrapper script can start two versions. So both count. */
  private openCache(workspace: string): void {
    const bytes = nodeHost.bytes(this.program, Infinity);
    if (isFailure(bytes)) return;
    const folder = resultsFolder();
    const setup = [hash("sha256", bytes), this.version, this.packs.digest, flags, Object.keys(offlineVariables)].join();
    if (!isSuppliedBy(workspace, folder)) this.cache = ResultCache.open(folder, setup);
    else
      this.warnings.push(
        "The scan cache is not used, because it lies in the project. Set PLUMBLINE_CACHE_DIR to a folder outside it.",
      );
  }

  private async run(args: readonly string[], cost = 0): Promise<ProgramOutcome> {
    const variables = { ...offlineVariables, SKILL_VEIL_RULES_DIR: this.packs.searchPath };
    const asked = Number(process.env.PLUMBLINE_SCAN_TIMEOUT);
    const seconds = (asked > 0 ? asked : patience.seconds) + Math.floor((patience.factor * cost) / 1000);
    const outcome = await this.home.run(this.program, args, variables, seconds).catch((error: unknown) => {
      this.home.throwIfStopped();
      // The program is there, so what is missing is the one that its "#!" line names.
      const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
      const cause = isMissing ? "the interpreter that it names does not exist" : causeOf(error);
      throw new ScanFailure(`${this.program} cannot be started: ${cause}.`);
    });
    if (!outcome) throw new ScannerHung(seconds);
    return outcome;
  }

  /** Status 1 is a failed threshold, and the report is written all the same. */
  private refuseFailure({ status, log }: ProgramOutcome): void {
    if (status === 0 || status === 1) return;
    const cause = this.packs
      .withTrueNames(log)
      .replace(/^\s*WARN .*/gm, "")
      .replace(/\s+/g, " ")
      .slice(-longestComplaint);
    throw new ScanFailure(
      `skill-veil ended with ${typeof status === "number" ? "status " : ""}${status}. ${cause.trim()}`.trim(),
    );
  }
}

function programOf({ program, howToName }: ScannerChoice, workspace: string): string {
  const found = findProgram(program, workspace);
  if (found) return found;
  if (!/[\\/]/.test(program))
    throw new ScanFailure(
      `"${program}" was not found on the PATH outside the project. Install it with ${install}, or give its full path ${howToName}.`,
    );
  const kind = nodeHost.stat(program)?.kind;
  const faults = { file: "is not executable", folder: "is a folder", other: "is a broken link, or no regular file" };
  const fault = !isAbsolute(program) ? "is a relative path" : kind ? faults[kind] : "does not exist";
  throw new ScanFailure(`The scanner ${program} ${fault}. Give the full path of the program ${howToName}.`);
}
