// A project's findings as a tree, by skill, file, rule or severity. A level is worked out when it is first opened.

import { hash } from "node:crypto";
import { childOf, isInside, relativeTo } from "../../core/paths";
import { cached } from "../../core/snapshot";
import { byText, groupBy, sameItems, sharedStart } from "../../base/groups";
import type { Group } from "../verdicts/caveats";
import { gravity, rankOfVerdict, skillOf, type Skill } from "../verdicts/skills";
import { editorThresholdOf } from "../verdicts/threshold";
import { findingSeverities } from "../files/finding";
import type { Evidence, PlacedFinding } from "../findings/evidence";
import { projectAt, type Project } from "../verdicts/project";

/** The tree's top rows. Each finding is in exactly one, and "failing" takes precedence. */
export type TreeGroup = "failing" | Group;
export type Grouping = "skill" | "file" | "rule" | "severity";
type Level = Exclude<Grouping, "file"> | "folder";

const levels: Record<Grouping, readonly Level[]> = {
  skill: ["skill"],
  file: ["folder"],
  rule: ["rule"],
  severity: ["severity", "rule"],
};

export function treeOf({ snapshot, root }: Project, group: TreeGroup, by: Grouping): Branch {
  return treeAt(snapshot, [root, group, by]);
}

export function groupSizesOf({ snapshot, root }: Project): Record<TreeGroup, number> {
  const sizes = { failing: 0, active: 0, silenced: 0, waived: 0, baselined: 0, unplaced: 0 };
  for (const [group, { length }] of groupsAt(snapshot, root)) sizes[group] = length;
  return sizes;
}

export class Branch {
  private inner: Map<string, Branch> | undefined;
  private hashed: string | undefined;

  constructor(
    readonly evidence: Evidence,
    readonly kind: Level | "group" | "file" | "finding",
    /** Unique among its siblings. A file's key is its whole path, and a folder's is its path with a trailing slash. */
    readonly key: string,
    readonly label: string,
    readonly findings: readonly PlacedFinding[],
    private readonly below: readonly Level[],
  ) {}

  /** By key, in the order in which they are shown. */
  get children(): ReadonlyMap<string, Branch> {
    return (this.inner ??= new Map(this.divide().map((child) => [child.key, child])));
  }

  /** Stands for exactly these findings, whichever scan has found them. */
  get digest(): string {
    return (this.hashed ??= hash("sha1", this.findings.map(({ finding }) => finding.fingerprint).join()));
  }

  /** What the scanner says of all its findings, without the note on a downgrade that only some have. Else empty. */
  get sharedReason(): string {
    const reasons = [...new Set(this.findings.map(({ finding }) => finding.reason))];
    const [first = "", ...rest] = reasons.length === 1 ? reasons : reasons.map((each) => each.split(" (downgraded")[0]);
    return rest.every((each) => each === first) ? first : "";
  }

  /** The skill that all of its findings are in, if there is one. */
  get skill(): Skill | undefined {
    const skill = this.findings[0] && skillOf(this.evidence, this.findings[0]);
    return this.findings.every((each) => skillOf(this.evidence, each).name === skill?.name) ? skill : undefined;
  }

  /** The branch that these keys lead to. Undefined if it no longer exists. */
  at(keys: readonly string[]): Branch | undefined {
    return keys.reduce<Branch | undefined>((branch, key) => branch?.children.get(key), this);
  }

  private divide(): Branch[] {
    const [level, ...below] = this.below;
    if (this.kind === "finding") return [];
    if (!level) return this.leaves();
    if (level === "folder") return this.folderContent();
    const nameOf = (each: PlacedFinding): string =>
      level === "skill" ? skillOf(this.evidence, each).name : each.finding[level === "rule" ? "ruleId" : "severity"];
    // Skills are in the order of the gate's output.
    const rankOf = (each: PlacedFinding): number =>
      level === "skill" ? gravityAsReported(each) : findingSeverities.indexOf(each.finding.severity);
    const ranked = [...groupBy(this.findings, nameOf)].map(([name, own]) => {
      const branch = new Branch(this.evidence, level, name, name, own, below);
      const worst = own.reduce((most, each) => Math.max(most, rankOf(each)), 0);
      return { branch, worst, verdict: level === "skill" ? rankOfVerdict(branch.skill?.verdict) : 0 };
    });
    return ranked
      .sort(
        (a, b) =>
          b.worst - a.worst ||
          b.verdict - a.verdict ||
          b.branch.findings.length - a.branch.findings.length ||
          byText(a.branch.key, b.branch.key),
      )
      .map(({ branch }) => branch);
  }

  /** The files and folders below this one. A chain of folders with one child each is merged into one row. */
  private folderContent(): Branch[] {
    const start = this.kind === "folder" ? this.key.length : 0;
    const files = groupBy(this.findings, (each) => this.pathOf(each));
    const childOnTheWayTo = (path: string): string => path.slice(start, path.indexOf("/", start) + 1 || undefined);
    const branches = [...groupBy(files.keys(), childOnTheWayTo).values()].map((paths) => {
      const key = paths.reduce(commonFolder);
      const label = key.slice(start).replace(/(?<=.)\/$/, "");
      const findings = paths.flatMap((path) => files.get(path) ?? []);
      const isFile = paths.length === 1;
      return new Branch(this.evidence, isFile ? "file" : "folder", key, label, findings, isFile ? [] : ["folder"]);
    });
    return branches.sort((a, b) => byText(a.key, b.key));
  }

  private leaves(): Branch[] {
    const sorted = this.findings.toSorted(
      (a, b) =>
        gravityAsReported(b) - gravityAsReported(a) ||
        (a.where === b.where ? (a.finding.line ?? 0) - (b.finding.line ?? 0) : byText(this.pathOf(a), this.pathOf(b))),
    );
    const seen = new Map<string, number>();
    return sorted.map((each) => {
      const { fingerprint, ruleId } = each.finding;
      seen.set(fingerprint, (seen.get(fingerprint) ?? 0) + 1);
      return new Branch(this.evidence, "finding", `${fingerprint} ${seen.get(fingerprint)}`, ruleId, [each], []);
    });
  }

  /** From the project's root, or as the report spells an unplaced file. */
  private pathOf({ where }: PlacedFinding): string {
    if (!where?.file) return where?.path.text ?? "(no path)";
    const { root } = this.evidence.local;
    return isInside(root, where.file) ? where.file.slice(childOf(root, "").length) : relativeTo(root, where.file);
  }
}

const groupsAt = cached((snapshot, root) => {
  const project = projectAt(snapshot, root);
  const { listedFindings, audit } = project;
  const threshold = editorThresholdOf(project);
  return groupBy(listedFindings, (reported): TreeGroup => {
    if (audit.fails(reported, threshold)) return "failing";
    return reported.where?.file ? audit.stateOf(reported) : "unplaced";
  });
});

/** An edit of a waiver that moves no finding leaves the tree as it is. */
const treeAt = cached<Branch, [string, TreeGroup, Grouping]>((snapshot, [root, group, by], previous) => {
  const members = groupsAt(snapshot, root).get(group) ?? [];
  const { evidence } = projectAt(snapshot, root);
  if (previous?.evidence === evidence && sameItems(previous.findings, members)) return previous;
  return new Branch(evidence, "group", group, group, members, levels[by]);
});

/** By the action in the report, because a tree outlasts edits of the policy. */
function gravityAsReported({ finding }: PlacedFinding): number {
  return gravity(finding.action, finding.severity);
}

function commonFolder(a: string, b: string): string {
  return a.slice(0, a.lastIndexOf("/", sharedStart(a, b) - 1) + 1);
}
