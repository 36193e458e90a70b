// What the gate makes of a project, or of a change to it. `findings`, the hook and `accept` all ask here.

import { count } from "../../base/quote";
import { atOnce } from "../../base/steps";
import {
  Gate,
  gateFailures,
  reviewOf,
  type GateFailure,
  type Review,
  type EditedFinding,
  type FindingFilter,
  type ThresholdRequest,
} from "../../skill-veil";
import { CommandError } from "../terminal";
import { openFindings, type OpenFindings, type ReportOptions } from "./open-findings";

export interface JudgementOptions extends ReportOptions, FindingFilter, ThresholdRequest {
  /** No edited finding fails. The hook sees one commit, and the review may come with the next. */
  readonly onlyWarnsOfEdits?: boolean;
}

export interface GateJudgement {
  readonly opened: OpenFindings;
  readonly gate: Gate;
  /** Every cause of a red gate, in words. Empty where it passes. */
  readonly failures: readonly GateFailure[];
  /** What the change accepts, loosens and edits, and which of its edited findings fail. Undefined without a base. */
  readonly change?: Review & { readonly failing: readonly EditedFinding[] };
}

export async function judge(written: string, options: JudgementOptions): Promise<GateJudgement> {
  if (options.base !== undefined && !options.scan)
    throw new CommandError("--base chooses what to scan, so it needs --scan.");
  const opened = await openFindings(written, { ...options, inPart: true });
  const { snapshot, base, folder, projects, all } = opened;
  const gate = new Gate(projects, options);
  const failures = gateFailures(gate, projects, all, opened.unscanned);
  if (!base) return { opened, gate, failures };
  const review = atOnce(reviewOf(snapshot, base, folder, projects));
  const asked = new Set(all.map(({ reported }) => reported));
  const edited = review.edited.filter(({ reported }) => asked.has(reported));
  const failing = options.onlyWarnsOfEdits ? [] : edited.filter((each) => gate.failsAsEdited(each));
  if (failing.length > 0) {
    const message = `The code of ${count(failing.length, "accepted finding")} was edited, and needs a new review.`;
    failures.push({ kind: "findings", message });
  }
  return { opened, gate, failures, change: { ...review, edited, failing } };
}
