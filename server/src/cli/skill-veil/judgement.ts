// What the gate makes of a project, or of a change to it. `findings`, the hook and `accept` all ask here.

import { count } from "../../base/quote";
import type { Base } from "../../core/revision";
import { atOnce } from "../../core/steps";
import {
  Gate,
  gateFailures,
  reviewOf,
  type GateFailure,
  type Review,
  type AuditedFinding,
  type EditedFinding,
  type FindingFilter,
  type ThresholdRequest,
} from "../../skill-veil";
import { CommandError } from "../terminal";
import { openFindings, type OpenFindings, type ReportOptions } from "./open-findings";

export interface JudgementOptions extends ReportOptions, FindingFilter, ThresholdRequest {
  /** No edited finding fails. The hook sees one commit, and the review may come with the next. */
  readonly onlyWarnsOfEdits?: boolean;
  /** The review need not say which files are no longer checked. That fails nothing, and takes time. */
  readonly ofEntriesAlone?: boolean;
}

export interface GateJudgement {
  readonly opened: OpenFindings;
  readonly gate: Gate;
  readonly base: Base | undefined;
  /** What the change accepts or loosens. Undefined without a base. */
  readonly review: Review | undefined;
  /** The findings that nothing hides and that fail. Filters have no effect on these. */
  readonly failing: readonly AuditedFinding[];
  /** The hidden findings whose code has changed since the base. */
  readonly edited: readonly JudgedEdit[];
  /** Every cause of a red gate, in words. Empty where it passes. */
  readonly failures: readonly GateFailure[];
}

export interface JudgedEdit extends EditedFinding {
  readonly fails: boolean;
}

export async function judge(written: string, options: JudgementOptions): Promise<GateJudgement> {
  if (options.base !== undefined && !options.scan)
    throw new CommandError("--base chooses what to scan, so it needs --scan.");
  const opened = await openFindings(written, { ...options, inPart: true });
  const { snapshot, base, folder, projects, all } = opened;
  const gate = new Gate(projects, options);
  const review = base && atOnce(reviewOf(snapshot, base, folder, projects, options.ofEntriesAlone));
  const asked = new Set(all.map(({ reported }) => reported));
  const edited = (review?.edited ?? [])
    .filter(({ reported }) => asked.has(reported))
    .map((each) => ({ ...each, fails: !options.onlyWarnsOfEdits && gate.failsAsEdited(each) }));
  const failures = gateFailures(gate, projects, all, opened.unscanned);
  const unreviewed = edited.filter(({ fails }) => fails).length;
  if (unreviewed > 0) {
    const message = `The code of ${count(unreviewed, "accepted finding")} was edited, and needs a new review.`;
    failures.push({ kind: "findings", message });
  }
  return { opened, gate, base, review, failing: all.filter((each) => gate.fails(each)), edited, failures };
}

export type { GateJudgement as Judgement };
