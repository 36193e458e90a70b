// The changes to a project's own rule packs. They decide what is found at all, so every change of meaning is listed.

import { isDeepStrictEqual } from "node:util";
import { entriesIn } from "../../core/discovery";
import { childOf } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../core/steps";
import { spanOf } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import { itemsOf, parses, recordOf, type Path } from "../../syntax/tree";
import { parseYaml } from "../../syntax/yaml";
import { packName, rulePackFoldersAt } from "../project/rule-packs";
import { quote, someOf } from "../../base/quote";
import type { Project } from "../verdicts/project";
import { startOf, type Loosening } from "./loosening";

interface Pack {
  readonly file: SourceFile;
  /** Its data, or its text where it does not parse. */
  readonly meaning: unknown;
  /** By id. Of two rules with one id, the scanner takes the first. */
  readonly rules: ReadonlyMap<string, { readonly fields: Record<string, unknown>; readonly at: Path }>;
  place(at: Path): Location;
}

export function* rulePackChanges(project: Project, former: Project): Steps<Loosening[]> {
  const [ours, theirs] = yield* awaited(() => [packPathsOf(project), packPathsOf(former)] as const);
  const found: Loosening[] = [];
  for (const path of [...new Set([...ours, ...theirs])].sort()) {
    yield 0;
    const file = ours.has(path) ? project.snapshot.read(path) : undefined;
    const formerFile = theirs.has(path) ? former.snapshot.read(path) : undefined;
    if (file?.text.slice(0) === formerFile?.text.slice(0)) continue;
    const [is, was] = [file && readPack(file), formerFile && readPack(formerFile)];
    if (!isDeepStrictEqual(is?.meaning, was?.meaning)) found.push(changeOfPack(path, is, was));
  }
  return found;
}

function changeOfPack(path: string, is: Pack | undefined, was: Pack | undefined): Loosening {
  const [ours, theirs] = [[...(is?.rules.keys() ?? [])], [...(was?.rules.keys() ?? [])]];
  const isOff = (pack: Pack | undefined, id: string): boolean => pack?.rules.get(id)?.fields.enabled === false;
  const edited = ours.filter(
    (id) => was?.rules.has(id) && !isDeepStrictEqual(is?.rules.get(id)?.fields, was.rules.get(id)?.fields),
  );
  const isSwitchedOff = (id: string): boolean => isOff(is, id) && !isOff(was, id);
  const effects = Object.entries({
    "switches off": edited.filter(isSwitchedOff),
    removes: theirs.filter((id) => !is?.rules.has(id)),
    changes: edited.filter((id) => !isSwitchedOff(id)),
    adds: ours.filter((id) => !was?.rules.has(id)),
  }).filter(([, ids]) => ids.length > 0);
  const what = !was ? "This rule pack is new" : !is ? "This rule pack is no longer loaded" : "This rule pack is edited";
  const details = effects.map(([verb, ids]) => `${verb} ${someOf(ids, quote)}`).join("; ");
  const first = effects.flatMap(([, ids]) => ids).find((id) => is?.rules.has(id));
  const at = first === undefined ? undefined : is?.rules.get(first)?.at;
  return {
    kind: "rulePack",
    message: details ? `${what}, which ${details}.` : `${what}.`,
    findings: [],
    location: () => (is && at ? is.place(at) : startOf(path, is?.file)),
  };
}

/** The scanner loads them whether or not git ignores them. */
function packPathsOf({ snapshot, root }: Project): Set<string> {
  const folders = rulePackFoldersAt(snapshot, root);
  return new Set(folders.flatMap((folder) => (snapshot.kind(folder) === "folder" ? packsUnder(snapshot, folder) : [])));
}

function packsUnder(snapshot: Snapshot, folder: string): string[] {
  return entriesIn(snapshot, folder).flatMap(({ name, kind, isLink }) => {
    if (kind === "folder") return isLink ? [] : packsUnder(snapshot, childOf(folder, name));
    return packName.test(name) ? childOf(folder, name) : [];
  });
}

function readPack(file: SourceFile): Pack {
  const text = file.text.slice(0);
  const document = parseYaml(text);
  const { value } = document;
  const [list, listAt] = Array.isArray(value) ? [value, []] : [recordOf(value).rules, ["rules"]];
  const rules = new Map<string, { fields: Record<string, unknown>; at: Path }>();
  for (const [index, fields] of itemsOf(list).map(recordOf).entries())
    if (typeof fields.id === "string" && !rules.has(fields.id))
      rules.set(fields.id, { fields, at: [...listAt, index] });
  return {
    file,
    meaning: parses(document) ? (value ?? null) : text,
    rules,
    place: (at) => ({ file, span: spanOf({ file, document }, at, "head") }),
  };
}
