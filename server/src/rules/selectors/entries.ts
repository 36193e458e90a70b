// What the rules on waivers and overrides share.
import type { SelectorEntry, SelectorFile } from "../../formats/skill-veil/selector-file";
import { quote } from "../../syntax/quote";
import { spellingsMeantBy } from "../../workspace/narrowest";
import type { Project } from "../../workspace/project";
import type { Snapshot } from "../../workspace/snapshot";
import { removalOf, setTo } from "../fixes";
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

export function removal({ listKey, noun }: SelectorFile, entry: SelectorEntry, safety?: Fix["safety"]): Fix {
  return removalOf(`Remove this ${noun}`, listKey, [entry], safety);
}

export function respellings(entry: SelectorEntry, project: Project): Fix[] {
  return spellingsMeantBy(entry, project).map((value) =>
    setTo(`Change the path to ${quote(value)}`, [...entry.at, "artifact_path"], value),
  );
}
