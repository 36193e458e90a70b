// The "sweep": the scripts and data files that the scanner reads along with an entry file, such as a SKILL.md. Its
// report does not list them, so this repeats the scanner's own search, limits included.

import { entriesIn } from "../../core/discovery";
import { childOf, folderOf, nameOf } from "../../core/paths";
import { cached, type Snapshot } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { factsOf } from "./content";
import { isEntryFile, isManifest, skippedFolder } from "./targets";

const scriptName = /\.(sh|bash|zsh|ksh|fish|py[co]?|ps1|[cm]?js|ts|rb|pl|rs|go|php)$/;
const dataName = /\.(json|ya?ml|toml|txt|env|cfg|ini)$/;
/** In the order in which the scanner takes them, after the entry file's own folder. */
const sweptFolders =
  "scripts bin hooks src lib references tools actions commands workflows deploy config .github".split(" ");
const deepest = 20;
export const mostSweptScripts = 400;
const kinds = [
  { pattern: scriptName, most: mostSweptScripts, largest: Infinity },
  { pattern: dataName, most: 100, largest: 512 * 1024 },
];

export function isScript(path: string): boolean {
  return scriptName.test(path.toLowerCase());
}

/** Whether a sweep can take something at this path from the entry file's folder. */
export function isWithinSweep(path: string): boolean {
  const [first = ""] = path.split("/", 1);
  return sweptFolders.includes(first) || (first === path && kinds.some(({ pattern }) => pattern.test(path)));
}

/**
 * The files swept with an entry file, whether or not git ignores them. The scanner follows no symbolic link, and skips
 * a file that has a second hard link.
 */
export const sweptWith = cached<readonly string[]>((snapshot, entryFile) => {
  if (!isEntryFile(entryFile)) return [];
  const folder = folderOf(entryFile);
  return kinds.flatMap(({ pattern, most, largest }) => {
    const taken: string[] = [];
    for (const path of candidatesIn(snapshot, folder)) {
      // Only in the entry file's own folder does the case of the extension matter.
      if (!pattern.test(folderOf(path) === folder ? path : path.toLowerCase())) continue;
      const facts = factsOf(snapshot, path);
      if (facts && !facts.isHardLinked && facts.size <= largest && taken.push(path) === most) break;
    }
    return taken.filter((path) => !isManifest(`/${nameOf(path)}`));
  });
}, sameItems);

/** The scripts that a sweep would take, were they not past its limit or hard-linked. */
export const scriptsPassedOverBy = cached<ReadonlySet<string>>((snapshot, entryFile) => {
  if (!isEntryFile(entryFile)) return new Set();
  const swept = new Set(sweptWith(snapshot, entryFile));
  return new Set([...candidatesIn(snapshot, folderOf(entryFile))].filter((path) => isScript(path) && !swept.has(path)));
});

/** In the scanner's order, and only as far as they are asked for. */
function* candidatesIn(snapshot: Snapshot, folder: string): Generator<string> {
  yield* filesIn(snapshot, folder, 1);
  const present = entriesIn(snapshot, folder).filter(({ kind, isLink }) => kind === "folder" && !isLink);
  for (const name of sweptFolders)
    if (present.some((entry) => entry.name === name)) yield* filesIn(snapshot, childOf(folder, name), deepest);
}

function* filesIn(snapshot: Snapshot, folder: string, depth: number): Generator<string> {
  const inByteOrder = entriesIn(snapshot, folder).toSorted((a, b) => Buffer.from(a.name).compare(Buffer.from(b.name)));
  for (const { name, kind, isLink } of inByteOrder) {
    const path = childOf(folder, name);
    if (isLink) continue;
    if (kind === "file") yield path;
    else if (kind === "folder" && depth > 1 && !skippedFolder.test(`${name}/`))
      yield* filesIn(snapshot, path, depth - 1);
  }
}
