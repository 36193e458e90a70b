// What the rules on baseline entries that match nothing share.

import { fixOf } from "../../core/fixes";
import type { Checks, Problem } from "../../core/rule";
import { count } from "../../base/quote";
import { unreadDocument } from "../../syntax/tree";
import { rekeying } from "../edits/amend";
import { whereIs } from "../findings/locate";
import type { PlacedFinding } from "../findings/evidence";
import { projectOf, type Project } from "../verdicts/project";
import { driftOf, type Drift } from "../moves/drift";
import { causeOfDrift, driftedByCause, hasPathChanged, type DriftedGroup } from "../moves/causes";

export const mostLinked = 10;

export function onDrift(check: (drift: Drift, project: Project) => Iterable<Problem>): Checks {
  return {
    baseline(baseline, snapshot): Iterable<Problem> {
      const project = projectOf(snapshot, baseline.file.path);
      return project.uses(baseline) ? check(driftOf(project), project) : [];
    },
  };
}

/** One problem and one fix for all the entries that drifted for one cause, where `key` is what has changed. */
export function onDriftOf(key: "artifact_path" | "fingerprint"): Checks {
  const isOfKey = ([first]: DriftedGroup): boolean => hasPathChanged(first) === (key === "artifact_path");
  return onDrift((drift) => driftedByCause(drift).flatMap((group) => (isOfKey(group) ? driftProblem(group, key) : [])));
}

function driftProblem(drifted: DriftedGroup, key: string): Problem {
  const [first, ...others] = drifted;
  const subject = others.length > 0 ? `This entry and ${count(others.length, "other")} hide` : "This entry hides";
  const title = others.length > 0 ? `Re-key these ${count(drifted.length, "entry", "entries")}` : "Re-key this entry";
  return {
    at: ["entries", first.entry.index, key],
    message: `${subject} nothing, because ${causeOfDrift(first)}.`,
    fixes: () => [fixOf(title, rekeying(drifted))],
  };
}

export function linksTo(findings: readonly PlacedFinding[], message: string, project: Project): Problem["related"] {
  return findings.slice(0, mostLinked).map((reported) => {
    const { file, span } = whereIs(reported, project.snapshot);
    return { region: { file, document: unreadDocument("json", "", "") }, at: span, message };
  });
}
