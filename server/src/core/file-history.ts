// What git knows of one path: whether its file has left it, and where that file is now.

import { isDeepStrictEqual } from "node:util";
import { addIfNew } from "../base/groups";
import { checkoutAround, gitAt, workingTreeAround, workingTreeAt, type WorkingTree } from "./checkout";
import { departuresIn, type Departure } from "./departures";
import { firstNameOf, isDiscovered, listingOf } from "./discovery";
import { isFailure, type Failure, type History, type HistoryStep } from "./host";
import { folderOf, isInside } from "./paths";
import { cached, type Snapshot } from "./snapshot";

export interface FileHistory {
  /** Whether git has or ever had it. Undefined where the history is cut short. */
  readonly isKnown: boolean | undefined;
  /** The file that was here has moved or was deleted. A link or a stub may be left. */
  readonly hasLeft: boolean;
  /** Where it is now, if git's renames leave no doubt. */
  readonly movedTo?: string;
  /** Otherwise, where it or an earlier file of this path may be now. */
  readonly leads: readonly string[];
  /** Git has seen the file leave, and `leads` has every file that it takes for similar. */
  readonly isTraced: boolean;
}

type Departures = ReadonlyMap<string, Departure>;

/** A departure, with its place in the order of all steps. */
interface Exit extends Departure {
  readonly step: number;
}

/** Where one file's renames lead. */
interface Trail {
  readonly ends: readonly string[];
  readonly isCertain: boolean;
}

/** A file can have thousands of equal twins, and nobody would review them all. */
const mostLeads = 50;
const noHistory: History = { steps: [], paths: new Map(), isWhole: true };

class GitUnavailable extends Error {}

/** Undefined outside git. */
export function fileHistoryOf(snapshot: Snapshot, path: string): FileHistory | Failure | undefined {
  return askAround(snapshot, folderOf(path), (renames) => renames.historyOf(path));
}

/** Whether git has or ever had a file at this path. It is cheaper than `fileHistoryOf`. */
export function isKnownToGit(snapshot: Snapshot, path: string): boolean {
  return askAround(snapshot, folderOf(path), (renames) => renames.knows(path)) === true;
}

/** The files in a folder that git has or had, and the disk has not. */
export function absentFilesUnder(snapshot: Snapshot, folder: string): string[] {
  const known = askAround(snapshot, folder, (renames) => renames.allPaths());
  const all = known && !isFailure(known) ? known : [];
  return all.filter((path) => isInside(folder, path) && snapshot.kind(path) !== "file");
}

function askAround<T>(snapshot: Snapshot, folder: string, ask: (renames: Renames) => T): T | Failure | undefined {
  const tree = workingTreeAround(snapshot, folder);
  try {
    return tree && ask(new Renames(snapshot, tree, answer(checkoutAround(snapshot, folder))?.tracked ?? new Set()));
  } catch (error) {
    if (error instanceof GitUnavailable) return { failure: error.message };
    throw error;
  }
}

function answer<T>(outcome: T | Failure): T {
  if (isFailure(outcome)) throw new GitUnavailable(outcome.failure);
  return outcome;
}

/** Follows files through the steps of one working tree: its commits, then its index, then the disk. */
class Renames {
  private readonly history: History;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly tree: WorkingTree,
    private readonly tracked: ReadonlySet<string>,
  ) {
    this.history = answer(historyAt(snapshot, tree.key));
  }

  knows(path: string): boolean {
    return this.tracked.has(path) || this.history.paths.has(this.tree.nameOf(path));
  }

  allPaths(): string[] {
    return [...new Set([...this.tracked, ...[...this.history.paths.keys()].map((name) => this.tree.pathOf(name))])];
  }

  historyOf(path: string): FileHistory {
    const name = this.tree.nameOf(path);
    const exits = this.exitsOf(name);
    const hasLeft = this.hasLeft(name, exits.at(-1));
    // A path can have held several files in turn, and an entry does not say which of them it was written for.
    const trails = exits.map((exit) => this.trailFrom(exit, new Set()));
    const ends = [...new Set(trails.flatMap((trail) => trail.ends))].filter((end) => end !== name);
    const leads = ends.map((end) => this.tree.pathOf(end));
    const last = trails.at(-1);
    const isCertain = hasLeft && last?.isCertain && ends.length === 1 && last.ends[0] === ends[0];
    return {
      isKnown: this.knows(path) || exits.length > 0 || (this.history.isWhole ? false : undefined),
      hasLeft,
      isTraced:
        exits.length > 0 && ends.length < mostLeads && exits.every(({ candidates }) => candidates.length < mostLeads),
      ...(isCertain ? { movedTo: leads[0], leads: [] } : { leads }),
    };
  }

  private exitsOf(name: string): Exit[] {
    const { snapshot, tree, history } = this;
    const committed = (history.paths.get(name)?.exits ?? []).map((step) => ({
      step,
      departures: answer(departuresAt(snapshot, [tree.key, step])),
    }));
    const uncommitted = answer(uncommittedAt(snapshot, tree.key)).map((departures, index) => ({
      step: history.steps.length + index,
      departures,
    }));
    return [...committed, ...uncommitted].flatMap(({ step, departures }) => {
      const departure = departures.get(name);
      return departure ? { ...departure, step } : [];
    });
  }

  private hasLeft(name: string, last: Exit | undefined): boolean {
    const { snapshot, history } = this;
    const path = this.tree.pathOf(name);
    // A stub that a later commit has edited is a file in its own right.
    if (last && last.step >= (history.paths.get(name)?.lastChange ?? 0) && last.isReplaced) return true;
    if (this.tracked.has(path) && (last?.step ?? -1) < history.steps.length) return false;
    const isOwnFile = snapshot.kind(path) === "file" && firstNameOf(snapshot, path) === path;
    return !(isOwnFile && (this.tracked.has(path) || isDiscovered(snapshot, path)));
  }

  private trailFrom({ to, candidates, step }: Exit, seen: Set<string>): Trail {
    const next = to === undefined ? candidates.slice(0, mostLeads) : [to];
    const trails = next
      .filter((name) => addIfNew(seen, `${step} ${name}`))
      .map((name) => this.trailOf(name, step, seen));
    return { ends: trails.flatMap(({ ends }) => ends), isCertain: to !== undefined && trails[0]?.isCertain === true };
  }

  /** Of the file that came to this path in a step. */
  private trailOf(name: string, arrival: number, seen: Set<string>): Trail {
    const exits = this.exitsOf(name);
    const later = exits.filter(({ step }) => step > arrival);
    const isThere = !this.hasLeft(name, exits.at(-1));
    if (later.length === 0 && isThere) return { ends: [name], isCertain: true };
    const [only] = later;
    if (only && later.length === 1 && !isThere) return this.trailFrom(only, seen);
    // The path was used again, or two branches did different things to it. Their order then proves nothing.
    const ends = exits.flatMap((exit) => this.trailFrom(exit, seen).ends);
    return { ends: isThere ? [name, ...ends] : ends, isCertain: false };
  }
}

const headAt = cached((snapshot, key) => {
  const { top } = workingTreeAt(snapshot, key);
  const git = gitAt(snapshot, top);
  return isFailure(git) ? git : git.head(top);
}, isDeepStrictEqual);

/** It is read again only for another HEAD, since a commit never changes. */
const historyAt = cached((snapshot, key): History | Failure => {
  const head = headAt(snapshot, key);
  if (typeof head !== "string") return head ?? noHistory;
  return snapshot.git?.history(workingTreeAt(snapshot, key).top, head) ?? noHistory;
});

const departuresAt = cached((snapshot, [treeKey, place]: [string, number]): Departures | Failure => {
  const step = (historyAt(snapshot, treeKey) as History).steps[place] as HistoryStep;
  const changes = snapshot.git?.departures(workingTreeAt(snapshot, treeKey).top, step);
  if (!changes || isFailure(changes)) return changes ?? new Map();
  const all = departuresIn(changes, snapshot.domains);
  const own = new Set(step.added);
  return step.added ? new Map([...all].filter(([, { candidates }]) => candidates.some((path) => own.has(path)))) : all;
});

const uncommittedAt = cached((snapshot, key): readonly Departures[] | Failure => {
  const { top, workspace } = workingTreeAt(snapshot, key);
  // Any change on the disk makes this outdated, but neither a keystroke nor one in git's own folder.
  const { files, folders } = listingOf(snapshot, isInside(workspace, top) ? top : workspace);
  for (const file of files) lastChangeOf(snapshot, file);
  for (const folder of folders) snapshot.hostAt(folder);
  const git = gitAt(snapshot, top);
  const head = headAt(snapshot, key);
  const steps = isFailure(git) ? git : isFailure(head) ? head : git.uncommitted(top, head);
  return isFailure(steps) ? steps : steps.map((changes) => departuresIn(changes, snapshot.domains));
}, isDeepStrictEqual);

const lastChangeOf = cached((snapshot, path) => snapshot.hostAt(path).stat(path)?.changed);
