// Accounts for each agent file: it is scanned, binary, excluded, or not scanned.

import { isDeepStrictEqual } from "node:util";
import { folderOf, foldersUpTo, isInside } from "../../core/paths";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps } from "../../base/steps";
import { limits, megabyte } from "../../syntax/source";
import { scannerRoots } from "../project/project-files";
import { agentFilesAt } from "../agent-files/agent-files";
import { factsOf, natureOf } from "../agent-files/content";
import { hasNoName } from "../agent-files/listing";
import { isEntryFile, isTarget, targetsUnder } from "../agent-files/targets";
import { coverageAt } from "./coverage";
import { evidenceAt } from "./evidence";

export interface Account {
  readonly scanned: readonly string[];
  readonly binary: readonly string[];
  readonly excluded: readonly string[];
  /** These fail the gate. */
  readonly unscanned: readonly string[];
  /** Those among them that a scan read as they were before. */
  readonly outdated: readonly string[];
  /** Agent files that the scanner's own folder scan never reads, where only its reports are in use. */
  readonly uncovered: readonly string[];
}

type State = Exclude<keyof Account, "excluded">;

export const accountAt = cachedInSteps<Account>(function* (snapshot, root) {
  const { files, excluded, outOfReach } = yield* awaited(() => agentFilesAt(snapshot, root));
  // A project within this one may answer for its own files, unless the reports were named for the whole.
  const isAlone = snapshot.overridesOf(root)?.reports !== undefined;
  const inner = yield* awaited(() => (isAlone ? [] : scannerRoots(snapshot).filter((each) => isInside(root, each))));
  const coverages = yield* awaited(() => [...new Set([root, ...inner])].map((each) => coverageAt(snapshot, each)));
  const { scans } = yield* awaited(() => evidenceAt(snapshot, root));
  // A "supplied" report is one that the scanner made by itself. Only our own scan lists silenced findings.
  const isSupplied = scans.length > 0 && !scans.some(({ target }) => target.silenced);
  const stateOf = (file: string, isExpected: boolean): State => {
    if (natureOf(snapshot, file) === "pointer" || hasNoName(root, file)) return "unscanned";
    const covering = coverages.filter((coverage) => coverage.covers(file));
    if (covering.length > 0) return covering.some((coverage) => !coverage.isOutdated(file)) ? "scanned" : "outdated";
    return natureOf(snapshot, file) === "binary" ? "binary" : isSupplied && !isExpected ? "uncovered" : "unscanned";
  };
  const account: Record<State, string[]> = { scanned: [], binary: [], unscanned: [], outdated: [], uncovered: [] };
  yield* mapInSteps([...files], ([file, { names }]) => {
    const isExpected = names.some((name) => isTarget(name.slice(root.length)));
    account[stateOf(file, isExpected)].push(file);
  });
  const manifests = yield* awaited(() => manifestsNearEntryFiles(snapshot, root).filter((path) => !files.has(path)));
  yield* mapInSteps(manifests, (file) => {
    const state = stateOf(file, true);
    if (state !== "scanned") account[state].push(file);
  });
  const unscanned = [...new Set([...account.unscanned, ...account.outdated, ...outOfReach.keys()])].sort();
  return { ...account, excluded, unscanned };
}, isDeepStrictEqual);

/** Why no scan can read a path, as the end of a sentence. Undefined where another scan should. */
export function whyUnscannable(snapshot: Snapshot, root: string, path: string): string | undefined {
  if (hasNoName(root, path)) return "has a name that is not UTF-8";
  const cause = agentFilesAt(snapshot, root).outOfReach.get(path);
  const facts = factsOf(snapshot, path);
  if (cause !== undefined || !facts) return cause;
  if (facts.kind === "other") return "is not a regular file";
  if (natureOf(snapshot, path) === "pointer") return 'is a Git LFS pointer, which "git lfs pull" replaces';
  if (facts.size > limits.agentFileSize) return `is larger than the limit of ${limits.agentFileSize / megabyte} MB`;
  return undefined;
}

/**
 * The package manifests beside or below an entry file. They are not agent files, but the scanner reads them, so the
 * gate must account for them too.
 */
function manifestsNearEntryFiles(snapshot: Snapshot, root: string): string[] {
  const targets = targetsUnder(snapshot, root);
  const withEntry = new Set(targets.filter((path) => isEntryFile(path.slice(root.length))).map(folderOf));
  return targets.filter((path) => [...foldersUpTo(folderOf(path), root)].some((folder) => withEntry.has(folder)));
}
