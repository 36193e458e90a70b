// One project with the join of its findings and entries. The layers above ask their questions through this.

import { sameItems } from "../../base/groups";
import { folderOf, isInside } from "../../core/paths";
import { rootOf } from "../../core/projects";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps } from "../../base/steps";
import type { FiledEntry } from "../files/entries";
import type { SelectorFile } from "../files/selector-file";
import { coverageAt, type Coverage } from "../findings/coverage";
import { evidenceAt, type Evidence, type PlacedFinding } from "../findings/evidence";
import { accountAt, type Account } from "../findings/unscanned";
import { answeringRoot, ProjectFiles, scannerRoots } from "../project/project-files";
import { Audit, type AuditedFinding } from "./audit";
import { BaselineMatch } from "./baseline-match";
import { repeatsAmong } from "./nested";
import { Selections } from "./selection";

export const projectAt = cached((snapshot, root) => new Project(snapshot, root));

export function projectOf(snapshot: Snapshot, file: string): Project {
  return projectAt(snapshot, rootOf(snapshot, file));
}

/** The project that answers for a file or folder. */
export function projectAround(snapshot: Snapshot, path: string): Project {
  return projectAt(snapshot, answeringRoot(snapshot, snapshot.kind(path) === "folder" ? path : folderOf(path)));
}

export function projectBehind({ audit }: AuditedFinding): Project {
  const { snapshot, root } = audit.evidence.local;
  return projectAt(snapshot, root);
}

/** The projects in the workspace that have a report or a suppression file. */
export function scannerProjects(snapshot: Snapshot): readonly Project[] {
  return scannerRoots(snapshot).map((root) => projectAt(snapshot, root));
}

export class Project extends ProjectFiles {
  /** The state of each agent file. */
  get account(): Account {
    return accountAt(this.snapshot, this.root);
  }

  /** The agent files that no report covers as they are now, and the places that no scan can read. */
  get unscanned(): readonly string[] {
    return this.account.unscanned;
  }

  get evidence(): Evidence {
    return evidenceAt(this.snapshot, this.root);
  }

  get coverage(): Coverage {
    return coverageAt(this.snapshot, this.root);
  }

  get selections(): Selections {
    return selectionsAt(this.snapshot, this.root);
  }

  get baselineMatch(): BaselineMatch {
    return baselineMatchAt(this.snapshot, this.root);
  }

  get audit(): Audit {
    return auditAt(this.snapshot, this.root);
  }

  /** Its findings, without those that a project around or within it lists in their place. */
  get listedFindings(): readonly PlacedFinding[] {
    const { findings } = this.evidence;
    const repeats = repeatedFindings(this.snapshot);
    return repeats.size === 0 ? findings : findings.filter((each) => !repeats.has(each));
  }
}

/** The findings that two projects of the workspace have, each in the project that does not list it. */
export const repeatedFindings = cached<ReadonlySet<PlacedFinding>, void>(
  (snapshot) => {
    const roots = scannerRoots(snapshot);
    const isNested = (root: string): boolean =>
      roots.some((other) => other !== root && (isInside(root, other) || isInside(other, root)));
    return repeatsAmong(roots.filter(isNested).map((root) => auditAt(snapshot, root)));
  },
  (a, b) => sameItems([...a], [...b]),
);

/** Whether or not the entry has expired. */
export function findingsOf({ owner, entry }: FiledEntry, project: Project): readonly PlacedFinding[] {
  if (!entry.sound) return [];
  return owner.format === "baseline" ? project.baselineMatch.findingsOf(entry) : project.selections.of(entry).matches;
}

const selectionsAt = cached((snapshot, root) => new Selections(evidenceAt(snapshot, root)));

const baselineMatchAt = cachedInSteps<BaselineMatch>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  return yield* BaselineMatch.join(...(yield* awaited(() => [project.baseline, project.evidence] as const)));
});

const auditAt = cachedInSteps<Audit>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  // Work out each waiver's selection in steps first. `Selections` remembers them, so building the audit, which cannot
  // pause, is then quick.
  const [known, entries] = yield* awaited(() => [project.selections, project.waivers?.entries ?? []] as const);
  yield* mapInSteps(entries, (entry) => entry.sound && known.of(entry));
  return yield* awaited(() => {
    const { evidence, selections, baselineMatch, waivers, policy, dispositions } = project;
    const overlay = dispositions?.format === "dispositions" ? dispositions : undefined;
    const now = nowFor(snapshot, waivers, policy);
    return new Audit(evidence, selections, baselineMatch, waivers, policy, overlay, now, !project.settings.isForeign);
  });
});

/** The current time. It also tells the cache to redo the caller when one of these entries expires. */
export function nowFor(snapshot: Snapshot, ...files: (SelectorFile | undefined)[]): number {
  const { now } = snapshot;
  for (const file of files)
    for (const { expiry } of file?.entries ?? [])
      if (expiry && expiry.milliseconds >= now) snapshot.expiresAt(expiry.milliseconds + 1);
  return now;
}
