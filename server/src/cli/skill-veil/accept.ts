// plumbline accept

import { GitFailure } from "../../host/git";
import { openRevision } from "../../host/revision";
import { writeEdits } from "../../host/write";
import { acceptPending, summaryOfAcceptance, type FiledEntry } from "../../skill-veil";
import { shown } from "../targets";
import { CommandError, ignoring, inertInLogs, print, warn } from "../terminal";
import { judge, type JudgementOptions } from "./judgement";
import { hiddenLines } from "./triage";
import { dryRunRemark } from "./write";

interface AcceptArguments extends Pick<JudgementOptions, "base" | "failOn" | "scanner" | "cache"> {
  readonly reason: string;
  readonly dryRun?: boolean;
}

export async function acceptChange(folder: string, options: AcceptArguments): Promise<number> {
  const { reason, dryRun } = options;
  const asGate = { ...options, scan: true, createsFiles: true, hasDefault: true };
  const judgement = await judge(folder, asGate);
  const { opened, gate, change } = judgement;
  const pending = { failing: opened.all.filter((each) => gate.fails(each)), edited: change?.failing ?? [] };
  // Without --base, the change whose dead entries are pruned is what is not committed yet.
  const prunedSince =
    opened.base ?? (await openRevision(opened.snapshot, opened.folder, "HEAD").catch(ignoring(GitFailure)));
  const all = acceptPending(opened.projects, pending, reason, opened.base, prunedSince);
  if ("refusal" in all) throw new CommandError(all.refusal);
  const edits = all.flatMap((each) => each.edits);
  if (!dryRun) writeEdits(opened.snapshot, edits);

  const notes = all.flatMap((each) => each.notes);
  // An override that follows its file can make the gate stricter there. Nothing else that was written can.
  const isStricter = !dryRun && notes.some(({ owner, outcome }) => owner.format === "policy" && outcome === "repaired");
  const failures = isStricter
    ? (await judge(folder, asGate)).failures
    : judgement.failures.filter(({ kind }) => kind !== "findings");
  const baselined = all.flatMap((each) => each.baselined);
  const lines = [
    ...hiddenLines(baselined, [...pending.failing, ...pending.edited]).map((line) => `baselined: ${line}`),
    ...all.flatMap((each) => each.renewed).map((filed) => `renewed: ${nameOf(filed)}`),
    ...notes.map((note) => `${note.outcome}: ${note.outcome === "removed" ? nameOf(note) : note.message}`),
    summaryOfAcceptance(all) + (dryRun && edits.length > 0 ? ` ${dryRunRemark}` : ""),
  ];
  await print(lines.map((line) => `${inertInLogs(line)}\n`));
  for (const { message } of failures) warn(message);
  if (failures.length > 0) warn("The gate still fails.");
  return failures.length > 0 ? 1 : 0;
}

function nameOf({ owner, entry: { artifactPath = "", ruleId = "every rule" } }: FiledEntry): string {
  return `${artifactPath.replace(/^\.\//, "")}: ${ruleId}, in ${shown(owner.file.path)}`;
}
