// The gate. Only the project's own suppression files, or a directive that names the rule, turn a failure into a pass.

import { groupBy } from "../../base/groups";
import { count } from "../../base/quote";
import { caveatsOf } from "./caveats";
import { findingSeverities, type FindingSeverity, type RecommendedAction } from "../files/finding";
import { endOf, endsSoon, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import { unseenSilencingWarning } from "../findings/silenced";
import { trips, type Audit, type AuditedFinding } from "./audit";
import { thresholdOf, type Threshold, type ThresholdRequest } from "./threshold";
import type { Project } from "./project";
import { adviceOnIgnored, adviceOnUnscanned } from "./scan-advice";

export interface GateFailure {
  /**
   * "findings" where accepting findings mends it, "failed" where that does not, and "undecided" where the reports do not
   * let us tell.
   */
  readonly kind: "findings" | "failed" | "undecided";
  readonly message: string;
}

/** The projects that one run of the gate is about, each with its threshold. */
export class Gate {
  private readonly thresholds = new Map<Audit, Threshold>();

  constructor(projects: readonly Project[], request: ThresholdRequest) {
    for (const project of projects) {
      const threshold = thresholdOf(project, request);
      if (threshold) this.thresholds.set(project.audit, threshold);
    }
  }

  /** The lowest of the thresholds. Undefined where nothing sets one, and so nothing fails. */
  get severity(): FindingSeverity | undefined {
    const all = [...this.thresholds.values()];
    return findingSeverities.find((level) => all.some(({ severity }) => severity === level));
  }

  thresholdFor({ audit }: AuditedFinding): Threshold | undefined {
    return this.thresholds.get(audit);
  }

  fails(audited: AuditedFinding): boolean {
    const threshold = this.thresholdFor(audited);
    return threshold !== undefined && audited.audit.fails(audited.reported, threshold.severity);
  }

  /** Whether it would fail with this action, if nothing hid it. */
  wouldFail(audited: AuditedFinding, action: RecommendedAction): boolean {
    const threshold = this.thresholdFor(audited);
    return threshold !== undefined && trips(audited.reported.finding, action, threshold.severity);
  }

  /** Whether an edited finding fails for want of a new review. One that fails anyway does not. */
  failsAsEdited(edited: AuditedFinding & { isReviewed: boolean; bareAction: RecommendedAction }): boolean {
    return !edited.isReviewed && !this.fails(edited) && this.wouldFail(edited, edited.bareAction);
  }
}

/** Empty where the gate passes. `findings` and `unscanned` are those of the folder that was asked about. */
export function gateFailures(
  gate: Gate,
  projects: readonly Project[],
  findings: readonly AuditedFinding[],
  unscanned: readonly string[],
): GateFailure[] {
  const failing = findings.filter((each) => gate.fails(each));
  const tripped = [
    ...[...groupBy(failing, (each) => gate.thresholdFor(each)?.source ?? "")].flatMap(trippedBy),
    ...projects.map((project) => adviceOnIgnored(project, failing)),
  ];
  const unseen = projects.map(({ snapshot, root }) => unseenSilencingWarning(snapshot, root));
  const failed = [...adviceOnUnscanned(projects[0], unscanned), ...unseen];
  const undecided = projects.flatMap((project) => [
    ...caveatsOf(project).flatMap(({ kind, message }) => (kind === "note" ? [] : message)),
    gate.severity === "low" &&
      project.evidence.scans.some(({ target }) => target.thinned) &&
      "A report was made with a preset that drops low findings. Use --scan.",
  ]);
  const as = (kind: GateFailure["kind"], messages: readonly (string | false)[]): GateFailure[] =>
    messages.flatMap((message) => (message ? { kind, message } : []));
  return [...as("undecided", undecided), ...as("findings", tripped), ...as("failed", failed)];
}

/** The messages for the findings that fail under one threshold. `source` says what has set it. */
function trippedBy([source, failing]: readonly [string, readonly AuditedFinding[]]): (string | false)[] {
  const silenced = failing.filter(({ verdict }) => verdict.state === "silenced").length;
  const active = failing.length - silenced;
  return [
    active > 0 && `${source} is tripped by ${count(active, "active finding")}.`,
    silenced > 0 &&
      `${source} is tripped by ${count(silenced, "finding")} that inline text silences without naming the rule. Name the rule, reword the text, or waive the finding.`,
  ];
}

/** The waivers and overrides that these findings depend on and that end soon, the soonest first. */
export function endingSoon(
  findings: readonly AuditedFinding[],
  now: number,
): { owner: SelectorFile; entry: SelectorEntry }[] {
  const ending = new Map<SelectorEntry, SelectorFile | undefined>();
  for (const { audit, verdict } of findings) {
    if (verdict.pins.length > 0) continue;
    // While one waiver lasts, the end of another changes nothing.
    if (verdict.waivers.every((entry) => endsSoon(entry, now)))
      for (const entry of verdict.waivers) ending.set(entry, audit.waivers);
    if (verdict.override && endsSoon(verdict.override, now)) ending.set(verdict.override, audit.policy);
  }
  return [...ending]
    .flatMap(([entry, owner]) => (owner ? { owner, entry } : []))
    .sort((a, b) => endOf(a.entry) - endOf(b.entry));
}
