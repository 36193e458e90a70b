// plumbline repair

import { isInside } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { writeEdits } from "../../host/write";
import {
  changeSinceAccepted,
  locationOf,
  pairOf,
  projectAround,
  projectAt,
  reasonOf,
  repair,
  resolutionsIn,
  summaryOfRepair,
  whereIs,
  type PlacedFinding,
  type Project,
  type RepairNote,
  type RepairOptions,
} from "../../skill-veil";
import { oneLine } from "../../base/quote";
import { drawnComparison, evidenceAdvice, drawnSource, showsEvidence, type EvidenceOptions } from "./evidence";
import { openFindings, type ReportOptions } from "./open-findings";
import { rootsFor } from "./report-sources";
import { lineRangeOf } from "../rows";
import { openFolder, shown } from "../targets";
import { CommandError, inertInLogs, print } from "../terminal";
import { dryRunRemark } from "./write";

interface RepairArguments extends ReportOptions, RepairOptions, EvidenceOptions {
  readonly dryRun?: boolean;
}

/** Comparing an offer with the old text runs git. */
const mostCompared = 500;

export async function repairEntries(folder: string, options: RepairArguments): Promise<number> {
  const targets = openFolder(folder);
  const hasMerged = await resolveConflicts(targets.snapshot, targets.folder, options);
  if (hasMerged && options.dryRun) return 0;
  const { snapshot, projects, folder: asked } = await openFindings(folder, options, !hasMerged, targets);
  const outer = projects.find(({ root }) => !isInside(asked, root));
  if (outer) throw new CommandError(`A repair is of a whole project. Run it on ${shown(outer.root)}.`);
  const repairs = projects.map((project) => {
    const planned = repair(project, options);
    if ("refusal" in planned) throw new CommandError(planned.refusal);
    return planned;
  });
  const accepted = new Set(repairs.flatMap((each) => each.accepted));
  const unknown = options.accept?.find((pair) => !accepted.has(pair));
  if (unknown !== undefined)
    throw new CommandError(
      `${unknown} is not on offer, so nothing was written. Run "plumbline repair" to see what is.`,
    );
  const edits = repairs.flatMap((each) => each.edits);
  if (!options.dryRun) writeEdits(snapshot, edits);

  const notes = repairs.flatMap((each) => each.notes);
  const summary = [
    hasMerged && notes.length === 0 ? "Nothing else to repair." : summaryOfRepair(notes),
    notes.some(({ outcome }) => outcome === "dead") && "--prune removes the dead.",
    options.dryRun && edits.length > 0 && dryRunRemark,
  ];
  const evidence = showsEvidence(options);
  function* output(): Generator<string> {
    let offers = 0;
    for (const [index, project] of projects.entries())
      for (const note of repairs[index]?.notes ?? []) {
        const { file, line } = lineRangeOf(locationOf(note));
        const [first] = note.candidates;
        yield asLine(`${file}:${line}: ${note.outcome}: ${note.message}`);
        if (first) yield asLine(`    old reason: ${oneLine(reasonOf(note, first.finding))}`);
        for (const reported of note.candidates)
          yield offerOf(note, reported, project, ++offers <= mostCompared, evidence);
      }
    if (offers > mostCompared) yield `Only the first ${mostCompared} offers were compared with their old text.\n`;
    if (offers > 0 && !evidence) yield `${evidenceAdvice}\n`;
    yield `${summary.filter(Boolean).join(" ")}\n`;
  }
  await print(output());
  return 0;
}

/** It comes first, because nothing can be judged by a file that the scanner rejects. */
async function resolveConflicts(snapshot: Snapshot, folder: string, { dryRun }: RepairArguments): Promise<boolean> {
  const roots = rootsFor(projectAround(snapshot, folder), folder);
  const resolutions = roots.flatMap((root) => resolutionsIn(projectAt(snapshot, root)));
  const edits = resolutions.map(({ edit }) => edit);
  if (!dryRun) writeEdits(snapshot, edits);
  if (edits.length > 0) snapshot.filesChanged(edits.map(({ file }) => file.path));
  await print(resolutions.map(({ edit, outcome }) => asLine(`${shown(edit.file.path)}: ${outcome}`)));
  if (dryRun && edits.length > 0) await print([`${dryRunRemark}\n`]);
  return edits.length > 0;
}

function offerOf(
  note: RepairNote,
  reported: PlacedFinding,
  project: Project,
  isCompared: boolean,
  evidence: boolean,
): string {
  const location = whereIs(reported, project.snapshot);
  const change = isCompared ? changeSinceAccepted(project, note, reported) : undefined;
  const { file, line } = lineRangeOf({ ...location, span: change?.comparison?.firstAdded ?? location.span });
  const offer = asLine(`    now at ${file}:${line}: --accept ${pairOf(note.entry, reported)}`);
  if (!change) return offer;
  const { summary, comparison } = change;
  const text = comparison ? drawnComparison(comparison, "      ") : drawnSource(location).replace(/^(?=.)/gm, "    ");
  return offer + asLine(`      ${summary}`) + (evidence ? text : "");
}

function asLine(text: string): string {
  return `${inertInLogs(text)}\n`;
}
