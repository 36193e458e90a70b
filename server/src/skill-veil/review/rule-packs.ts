// The changes to a project's own rule packs. They decide what is found at all, so every change of meaning is listed.

import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/groups";
import { awaited, type Steps } from "../../base/steps";
import type { SourceFile } from "../../syntax/source";
import { itemsOf, parses, recordOf } from "../../syntax/tree";
import { parseYaml } from "../../syntax/yaml";
import { packsUnder, rulePackFoldersAt } from "../project/rule-packs";
import { quote, someOf } from "../../base/quote";
import type { Project } from "../verdicts/project";
import { startOf, wideChange, type Loosening } from "./loosening";

interface Pack {
  /** Its data, or its text where it does not parse. */
  readonly meaning: unknown;
  /** By id. */
  readonly rules: ReadonlyMap<unknown, readonly unknown[]>;
}

export function* rulePackChanges(project: Project, former: Project): Steps<Loosening[]> {
  const [ours, theirs] = yield* awaited(() => [packPathsOf(project), packPathsOf(former)] as const);
  const found: Loosening[] = [];
  for (const path of [...new Set([...ours, ...theirs])].sort()) {
    yield 0;
    const file = ours.has(path) ? project.snapshot.read(path) : undefined;
    const formerFile = theirs.has(path) ? former.snapshot.read(path) : undefined;
    if (file?.text.slice(0) === formerFile?.text.slice(0)) continue;
    const is = readPack(file);
    const was = readPack(formerFile);
    if (isDeepStrictEqual(is.meaning, was.meaning)) continue;
    const ids = [...new Set([...is.rules.keys(), ...was.rules.keys()])]
      .filter((id) => typeof id === "string")
      .filter((id) => !isDeepStrictEqual(is.rules.get(id), was.rules.get(id)));
    const what = !formerFile ? "new" : !file ? "no longer loaded" : "edited";
    const message = `This rule pack is ${what}${ids.length > 0 ? `, which affects ${someOf(ids, quote)}` : ""}.`;
    found.push(wideChange("rulePack", message, () => startOf(path, file)));
  }
  return found;
}

function packPathsOf({ snapshot, root }: Project): Set<string> {
  return new Set(rulePackFoldersAt(snapshot, root).flatMap((folder) => packsUnder(snapshot, folder)));
}

function readPack(file: SourceFile | undefined): Pack {
  if (!file) return { meaning: undefined, rules: new Map() };
  const text = file.text.slice(0);
  const document = parseYaml(text);
  const { value } = document;
  const rules = itemsOf(Array.isArray(value) ? value : recordOf(value).rules);
  return { meaning: parses(document) ? (value ?? null) : text, rules: groupBy(rules, (rule) => recordOf(rule).id) };
}
