// The gate. Only the project's own suppression files, or a directive that names the rule, turn a failure into a pass.

import { count, listOf, quote } from "../syntax/quote";
import { caveatsOf } from "./editor/overview";
import type { FindingSeverity } from "./files/finding";
import { targetsSilencedBlindly } from "./inline/silenced";
import type { AuditedFinding } from "./join/audit";
import type { Project } from "./join/project";

export interface GateFailure {
  /** "undecided" where the reports do not let us tell. */
  readonly kind: "failed" | "undecided";
  readonly message: string;
}

/** Empty where the gate passes. `findings` and `unscanned` are those of the folder that was asked about. */
export function gateFailures(
  projects: readonly Project[],
  findings: readonly AuditedFinding[],
  unscanned: readonly string[],
  threshold: FindingSeverity,
): GateFailure[] {
  const failing = findings.filter(({ audit, reported }) => audit.fails(reported, threshold));
  const silenced = failing.filter(({ verdict }) => verdict.state === "silenced").length;
  const active = failing.length - silenced;
  const failed = [
    active > 0 && `--fail-on ${threshold} is tripped by ${count(active, "active finding")}.`,
    silenced > 0 &&
      `--fail-on ${threshold} is tripped by ${count(silenced, "finding")} that inline text silences without naming the rule. Name the rule, reword the text, or waive the finding.`,
    unscanned.length > 0 &&
      `${count(unscanned.length, "target")} ${unscanned.length === 1 ? "was" : "were"} not scanned. Use --scan, or list what is not to be scanned under "exclude" in plumbline.json.`,
    ...projects.map(blindSilence),
  ];
  const undecided = projects.flatMap((project) => [
    ...caveatsOf(project).flatMap(({ kind, message }) => (kind === "note" ? [] : message)),
    threshold === "low" &&
      project.evidence.scans.some(({ target }) => target.thinned) &&
      "A report was made with a preset that drops low findings. Use --scan.",
  ]);
  const as = (kind: GateFailure["kind"], messages: readonly (string | false)[]): GateFailure[] =>
    messages.flatMap((message) => (message ? { kind, message } : []));
  return [...as("undecided", undecided), ...as("failed", failed)];
}

function blindSilence(project: Project): string | false {
  const scans = targetsSilencedBlindly(project);
  const names = scans.slice(0, 5).map(({ target }) => quote(target.skillPath));
  const advice = scans.some(({ target }) => !target.silenced)
    ? "Use --scan to see what it hides."
    : "Remove that text.";
  return (
    scans.length > 0 &&
    `Inline text that may name no rule has silenced findings in ${listOf(scans.length > 5 ? [...names, "more"] : names, "and")}. ${advice}`
  );
}
