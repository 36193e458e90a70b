// plumbline scan

import { count } from "../../base/quote";
import { childOf, resolveFrom } from "../../core/paths";
import {
  agentFilesAt,
  caveatsOf,
  countsOf,
  findingStates,
  keptReport,
  projectAround,
  projectAt,
  whyUnscannable,
} from "../../skill-veil";
import { openFolder, shown } from "../targets";
import { CommandError, inertInLogs, print, warn } from "../terminal";
import { fileCountsInWords, fileCountsOf, otherFilesInWords } from "./basis";
import { rootsFor, useNewScans, type ScanOptions } from "./report-sources";

export async function scan(written: string, options: ScanOptions): Promise<number> {
  const { snapshot, folder } = openFolder(written);
  const around = projectAround(snapshot, folder);
  const { root, settings } = around;
  const report = childOf(root, keptReport);
  const roots = rootsFor(around, root);
  await useNewScans(snapshot, roots, options);
  const projects = roots.map((each) => projectAt(snapshot, each));
  const project = projectAt(snapshot, root);
  const others = projects.flatMap(caveatsOf).map(({ message }) => message);
  if (settings.reports?.every((each) => resolveFrom(root, each) !== report))
    others.push('plumbline.json names its own reports, so only "--scan" or "--report" uses this one.');
  const { account, unscanned, evidence } = project;
  if (evidence.scans.length === 0 && Object.values(account).flat().length === 0)
    throw new CommandError(`There is no skill or other agent file in ${shown(root)}.`);
  const counts = projects.map(countsOf);
  const totalIn = (state: (typeof findingStates)[number]): number => counts.reduce((sum, each) => sum + each[state], 0);
  const states = findingStates.map((state) => count(totalIn(state), state, state));
  const causeOf = (path: string): string => whyUnscannable(snapshot, root, path)?.replace(/^/, ", because it ") ?? "";
  const other = agentFilesAt(snapshot, root).other.length;
  await print([
    ...unscanned.map((path) => `${inertInLogs(shown(path))}: not scanned${causeOf(path)}\n`),
    `Scanned ${count(evidence.scans.length, "target")} into ${inertInLogs(shown(report))}: ${states.join(", ")}.\n`,
    `${fileCountsInWords(fileCountsOf(account), unscanned.length)}\n`,
    other > 0 ? `${otherFilesInWords(other)}\n` : "",
  ]);
  others.forEach(warn);
  return unscanned.length > 0 ? 1 : 0;
}
