// What the rules on waivers and overrides share.
import type { SelectorEntry, SelectorFile } from "../../formats/skill-veil/selector-file";
import { quote } from "../../syntax/quote";
import { spellingsMeantBy } from "../../workspace/narrowest";
import type { Project } from "../../workspace/project";
import type { Snapshot } from "../../workspace/snapshot";
import type { Checks, Fix, Problem } from "../rule";

export interface Setting {
  readonly file: SelectorFile;
  readonly project: Project;
  readonly now: number;
}

export function onFiles(check: (setting: Setting) => Iterable<Problem>): Checks {
  const run = (file: SelectorFile, snapshot: Snapshot): Iterable<Problem> =>
    check({ file, project: snapshot.projectOf(file.file.path), now: snapshot.now });
  return { waivers: run, policy: run };
}

/** Skips the entries that a syntax error or schema violation already marks. */
export function onEntries(check: (entry: SelectorEntry, setting: Setting) => Problem | undefined): Checks {
  return onFiles(function* (setting) {
    for (const entry of setting.file.entries) {
      const problem = entry.malformed ? undefined : check(entry, setting);
      if (problem) yield problem;
    }
  });
}

export function removal(
  { listKey, noun }: SelectorFile,
  { index }: SelectorEntry,
  safety: Fix["safety"] = "review",
): Fix {
  return { title: `Remove this ${noun}`, safety, changes: [{ kind: "remove", list: [listKey], indexes: [index] }] };
}

export function respellings(entry: SelectorEntry, project: Project): Fix[] {
  return spellingsMeantBy(entry, project).map((value) => ({
    title: `Change the path to ${quote(value)}`,
    safety: "review",
    changes: [{ kind: "set", path: [...entry.at, "artifact_path"], value }],
  }));
}
