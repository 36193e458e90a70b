// The findings that a gate with a base would fail on, as the editor's review offers them, and accepting such findings.

import { hash } from "node:crypto";
import { remembered } from "../../base/groups";
import { folderOf, foldersUpTo } from "../../core/paths";
import { boundaryOf } from "../../core/projects";
import type { Refusal } from "../../core/results";
import type { Base } from "../../core/revision";
import type { Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../base/steps";
import { isSkillFile } from "../agent-files/listing";
import { accept, type Accepted } from "../edits/accept";
import type { PlacedFinding } from "../findings/evidence";
import type { AuditedFinding } from "../verdicts/audit";
import { Gate } from "../verdicts/gate";
import { projectBehind, type Project } from "../verdicts/project";
import { skillOf } from "../verdicts/skills";
import { ChangedFile } from "./edited";
import type { EditedFinding } from "./edited-findings";
import type { Review } from "./review";

export interface PendingFindings {
  /** The failing findings of the skills that the change touches. */
  readonly failing: readonly AuditedFinding[];
  readonly edited: readonly EditedFinding[];
  /** The other failing findings, which a review of this change does not accept. */
  readonly elsewhere: readonly AuditedFinding[];
  /** It differs whenever `failing` or `edited` do, or the text of their files. */
  readonly digest: string;
}

export function* pendingOf(
  snapshot: Snapshot,
  base: Base,
  projects: readonly Project[],
  review: Review,
): Steps<PendingFindings> {
  const gate = yield* awaited(() => new Gate(projects, { hasDefault: true }));
  const touched = new Set(
    [...base.changed].flatMap((path) => [...foldersUpTo(path, boundaryOf(snapshot, folderOf(path)))]),
  );
  const isChanged = new Map<string, boolean>();
  const isOfChange = ({ audit, reported }: AuditedFinding): boolean => {
    const { file: entry = "" } = skillOf(audit.evidence, reported);
    const path = reported.where?.file ?? entry;
    if (touched.has(isSkillFile(entry) ? folderOf(entry) : path)) return true;
    return remembered(isChanged, path, () => ChangedFile.at(snapshot, base, path) !== undefined);
  };
  const failing: AuditedFinding[] = [];
  const elsewhere: AuditedFinding[] = [];
  for (const project of projects) {
    const audit = yield* awaited(() => project.audit);
    for (const reported of audit.evidence.findings) {
      const audited = audit.on(reported);
      if (gate.fails(audited)) ((yield* awaited(() => isOfChange(audited))) ? failing : elsewhere).push(audited);
      yield 0;
    }
  }
  const edited = review.edited.filter((each) => gate.failsAsEdited(each));
  const all = [...failing, ...edited].map(({ reported }) => reported);
  const texts = [...new Set(all.map(({ where }) => where?.file ?? ""))].map((path) =>
    snapshot.read(path)?.text.slice(0),
  );
  const digest = hash("sha256", [...all.map(({ finding }) => finding.fingerprint), ...texts].join("\0"));
  return { failing, edited, elsewhere, digest };
}

/** `base` is the gate's. The entries that have died since `prunedSince` are removed. */
export function acceptPending(
  projects: Iterable<Project>,
  { failing, edited }: Pick<PendingFindings, "failing" | "edited">,
  reason: string,
  base: Base | undefined,
  prunedSince = base,
): Accepted[] | Refusal {
  // A failing finding counts as edited once a repair has given it its entry back.
  const allEdited = [...edited, ...failing.filter((each) => base && isEdited(each, base))];
  const all: Accepted[] = [];
  for (const project of projects) {
    const own = (some: readonly AuditedFinding[]): PlacedFinding[] =>
      some.filter((each) => projectBehind(each) === project).map(({ reported }) => reported);
    const accepted = accept(project, { failing: own(failing), edited: own(allEdited), reason, base: prunedSince });
    if ("refusal" in accepted) return accepted;
    all.push(accepted);
  }
  return all;
}

function isEdited({ audit, reported: { finding, where } }: AuditedFinding, base: Base): boolean {
  if (where?.file === undefined) return false;
  const formerPath = base.renames.find(({ to, isCertain }) => to === where.file && isCertain)?.from;
  return ChangedFile.at(audit.evidence.local.snapshot, base, where.file, formerPath)?.editOf(finding) !== undefined;
}
