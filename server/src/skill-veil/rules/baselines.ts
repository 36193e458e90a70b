// What the rules on baseline entries that match nothing share.

import type { Checks, Problem } from "../../core/rule";
import { count } from "../../base/quote";
import { unreadDocument } from "../../syntax/tree";
import { whereIs } from "../findings/locate";
import type { PlacedFinding } from "../findings/evidence";
import { projectOf, type Project } from "../verdicts/project";
import { driftOf, type Drift, type DriftedEntry } from "../moves/drift";
import { changesFor, rekeyingOf } from "../edits/rekeying";
import { causeOfDrift, hasPathChanged } from "../moves/causes";

export const mostLinked = 10;

export function onDrift(check: (drift: Drift, project: Project) => Iterable<Problem>): Checks {
  return {
    baseline(baseline, snapshot): Iterable<Problem> {
      const project = projectOf(snapshot, baseline.file.path);
      return project.uses(baseline) ? check(driftOf(project), project) : [];
    },
  };
}

/** One problem and one fix for all the entries that drifted for one cause. */
export function driftProblem(drifted: readonly DriftedEntry[]): Problem {
  const [first, ...others] = drifted as [DriftedEntry, ...DriftedEntry[]];
  const key = hasPathChanged(first) ? "artifact_path" : "fingerprint";
  const subject = others.length > 0 ? `This entry and ${count(others.length, "other")} hide` : "This entry hides";
  return {
    at: ["entries", first.entry.index, key],
    message: `${subject} nothing, because ${causeOfDrift(first)}.`,
    related: others
      .slice(0, mostLinked)
      .map(({ entry }) => ({ at: ["entries", entry.index], part: "head", message: "Has the same cause." })),
    fixes: () => [
      {
        title: others.length > 0 ? `Re-key these ${count(drifted.length, "entry", "entries")}` : "Re-key this entry",
        safety: "review",
        changes: changesFor(drifted.map(rekeyingOf)),
      },
    ],
  };
}

export function linksTo(findings: readonly PlacedFinding[], message: string, project: Project): Problem["related"] {
  return findings.slice(0, mostLinked).map((reported) => {
    const { file, span } = whereIs(reported, project.snapshot);
    return { region: { file, document: unreadDocument("json", "", "") }, at: span, message };
  });
}
