// From which severity a project's findings fail the gate.

import { boundaryOf, rootOf, settingsAt } from "../../core/projects";
import type { Snapshot } from "../../core/snapshot";
import { valueAt } from "../../syntax/tree";
import { findingSeverities, type FindingSeverity } from "../files/finding";
import type { ProjectFiles } from "../project/project-files";

/** What each of the scanner's profiles fails on, unless the policy says otherwise. */
export const profileThresholds = {
  personal: "critical",
  team: "high",
  enterprise: "medium",
  research: undefined,
} as const;
export type Profile = keyof typeof profileThresholds;

export interface ThresholdRequest {
  readonly failOn?: FindingSeverity;
  readonly profile?: Profile;
  /** There is a gate even where nothing sets a threshold. */
  readonly hasDefault?: boolean;
}

export interface Threshold {
  readonly severity: FindingSeverity;
  /** What has set it, for messages: "--fail-on high". */
  readonly source: string;
}

/** What the editor, `vet` and `accept` go by where nothing sets a threshold. */
export const usualThreshold = "high";

/** The command line decides before any setting. Undefined where there is no gate. */
export function thresholdOf(
  project: ProjectFiles,
  { failOn, profile, hasDefault }: ThresholdRequest,
): Threshold | undefined {
  if (failOn) return { severity: failOn, source: `--fail-on ${failOn}` };
  if (profile) {
    const written = valueAt(project.policy?.value, ["profiles", profile, "fail_on"]);
    const severity = findingSeverities.find((each) => each === written) ?? profileThresholds[profile];
    if (severity) return { severity, source: `--profile ${profile}, which fails on ${severity},` };
  }
  const severity = configuredAt(project.snapshot, project.root);
  if (!severity && hasDefault) return { severity: usualThreshold, source: `The default threshold, ${usualThreshold},` };
  return severity && { severity, source: `"failOn": "${severity}" in plumbline.json` };
}

export function editorThresholdOf({ snapshot, root }: Pick<ProjectFiles, "snapshot" | "root">): FindingSeverity {
  return configuredAt(snapshot, root) ?? usualThreshold;
}

/** The strictest "failOn" of this project and those around it. An inner project cannot loosen the gate. */
function configuredAt(snapshot: Snapshot, root: string): FindingSeverity | undefined {
  const own = settingsAt(snapshot, root).failOn;
  const outer = boundaryOf(snapshot, root) === root ? undefined : configuredAt(snapshot, rootOf(snapshot, root));
  return findingSeverities.find((severity) => severity === own || severity === outer);
}
