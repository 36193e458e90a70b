// Scans the scripts that a sweep passes over beside their entry file, in as many copies as that takes.

import { folderOf, nameOf, relativeTo } from "../core/paths";
import { mostSweptScripts, type RawTarget, type ScanTask, type Spelling } from "../skill-veil";
import { addTo } from "../base/groups";
import { layoutOfTargets, PrivateCopy } from "./private-copy";
import type { ScanPool } from "./scan-pool";
import { scanWithSilenced } from "./silenced-scan";

/** By script, the reports on its entry files that have read it. */
export async function sweepFurther(
  pool: ScanPool,
  tasks: readonly ScanTask[],
  spelling: Spelling,
  read: (path: string) => Buffer | undefined,
): Promise<Map<string, RawTarget[]>> {
  const scriptsByEntryFile = new Map<string, string[]>();
  for (const { file, passedOverBy = [] } of tasks)
    for (const entryFile of passedOverBy) addTo(scriptsByEntryFile, entryFile, file);

  const reports = new Map<string, RawTarget[]>();
  const sweep = async (entryFile: string, scripts: readonly string[]): Promise<void> => {
    const [spelled, text] = [spelling.of(entryFile), read(entryFile)];
    if (!text) return;
    const copy = new PrivateCopy(pool, layoutOfTargets(spelled, spelling.separator));
    copy.add(nameOf(entryFile), text);
    for (const script of scripts) {
      const bytes = read(script);
      if (bytes) copy.add(relativeTo(folderOf(entryFile), script), bytes);
    }
    for (const report of await scanWithSilenced(copy, [spelled], false))
      for (const script of scripts) addTo(reports, script, report);
  };
  const sweeps: Promise<void>[] = [];
  for (const [entryFile, scripts] of scriptsByEntryFile)
    while (scripts.length > 0) sweeps.push(sweep(entryFile, scripts.splice(0, mostSweptScripts)));
  await Promise.all(sweeps);
  return reports;
}
