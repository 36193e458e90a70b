// What the gate makes of a project, or of a change to it. `findings`, the hook and `accept` all ask here.

import type { Base } from "../../core/revision";
import {
  Gate,
  gateFailures,
  type AuditedFinding,
  type EditedFinding,
  type FindingFilter,
  type ThresholdRequest,
} from "../../skill-veil";
import { CommandError } from "../terminal";
import { openFindings, type OpenFindings, type ReportOptions } from "./open-findings";

export interface JudgementOptions extends ReportOptions, FindingFilter, ThresholdRequest {
  readonly base?: string;
  /** Files that count as changed even if they do not differ from the base. */
  readonly alsoChanged?: readonly string[];
  /** No edited finding fails. The hook sees one commit, and the review may come with the next. */
  readonly onlyWarnsOfEdits?: boolean;
}

export interface Judgement {
  readonly opened: OpenFindings;
  readonly gate: Gate;
  readonly base: Base | undefined;
  /** The findings that nothing hides and that fail. Filters have no effect on these. */
  readonly failing: readonly AuditedFinding[];
  /** The hidden findings whose code has changed since the base. */
  readonly edited: readonly JudgedEdit[];
  /** Every cause of a red gate, in words. Empty where it passes. */
  readonly failures: Readonly<ReturnType<typeof gateFailures>>;
}

export interface JudgedEdit extends EditedFinding {
  readonly fails: boolean;
}

export async function judge(written: string, options: JudgementOptions): Promise<Judgement> {
  const { scan, base, alsoChanged } = options;
  if (base !== undefined && !scan) throw new CommandError("--base chooses what to scan, so it needs --scan.");
  const opened = await openFindings(written, { ...options, inPart: scan ? { base, alsoChanged } : undefined });
  const gate = new Gate(opened.projects, options);
  const failing = opened.all.filter((each) => gate.fails(each));
  const failures = gateFailures(gate, opened.projects, opened.all, opened.unscanned);
  return { opened, gate, base: undefined, failing, edited: [], failures };
}
