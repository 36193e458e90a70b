// The scanner runs on a private copy of each target. This lists the files that the copy needs, so that the scanner
// finds the same there as in the project.

import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { entriesIn, spelledWithoutLinks } from "../../core/discovery";
import { childOf, folderOf, nameOf, relativeTo, resolveFrom } from "../../core/paths";
import { cached, type Snapshot } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { factsOf, textOnDisk } from "./content";
import { isLink } from "./listing";
import { isWithinSweep, sweptWith } from "./sweep";
import { isEntryFile, isManifest } from "./targets";

/** The scanner follows at most this many references of a file. */
const mostReferences = 1024;
/** Wider than the scanner's patterns. A file too many does no harm, because the scanner then leaves it unread. */
const references = [
  /\]\((?=\s*<?([^\s)>]{1,1024}))/g,
  /(?:source|run|execute|include)(?=\p{White_Space}+["']?([^\p{White_Space}"']{1,1024}))/gu,
  // The scanner's own, which takes "./NAME" for any kind of file.
  /(?:chmod\p{White_Space}+\+x\p{White_Space}+|\.\/)(\P{White_Space}+)/gu,
];

/** The files that a target may refer to, and those among them that the scanner is certain to follow. */
const referencesOf = cached((snapshot, target) => {
  const text = textOnDisk(snapshot, target);
  const written = references.map((pattern) => [...text.matchAll(pattern)].map(([, path = ""]) => path));
  const spellings = new Set(
    written
      .flat()
      .flatMap((path) => [path, path.split(/[?#]/, 1)[0] ?? ""])
      .map(withoutPunctuation),
  );
  const named = new Set([...spellings].filter((name) => canBeReferredTo(snapshot, folderOf(target), name)));
  const dotted = written.flat().length <= mostReferences ? (written.at(-1) ?? []) : [];
  return { named, certain: dotted.map(withoutPunctuation).filter((name) => named.has(name)) };
}, isDeepStrictEqual);

/** Paths from the target's folder, its own name first. A reference such as "a/../b.sh" keeps its spelling. */
export const inputsOf = cached<readonly string[]>((snapshot, target) => {
  const folder = folderOf(target);
  const swept = sweptWith(snapshot, target).map((path) => path.slice(childOf(folder, "").length));
  const read = [nameOf(target), ...swept, ...referencesOf(snapshot, target).named];
  const neighbours = read.flatMap((name) =>
    neighboursOf(snapshot, resolveFrom(folder, name), name === read[0]).map(
      (neighbour) => name.slice(0, name.lastIndexOf("/") + 1) + neighbour,
    ),
  );
  return [...new Set([...read, ...neighbours])];
}, sameItems);

/** The files that the scanner is certain to read along with an entry file, under their own path. */
export const certainlyReadWith = cached((snapshot, entryFile) => {
  const paths = referencesOf(snapshot, entryFile).certain.map((name) => childOf(folderOf(entryFile), name));
  return new Set([...sweptWith(snapshot, entryFile), ...paths]);
});

/** Whether a target may have read one of these paths below its folder, if that is gone now, as a lock file or a script. */
export function mayHaveLostOneOf(snapshot: Snapshot, target: string, paths: readonly string[]): boolean {
  const gone = paths.filter((path) => !snapshot.kind(path)).map((path) => relativeTo(folderOf(target), path));
  return gone.some(
    (inner) =>
      (isManifest(`/${inner}`) && !inner.includes("/")) ||
      (isEntryFile(target) && isWithinSweep(inner)) ||
      textOnDisk(snapshot, target).includes(inner),
  );
}

/** The names of the files beside a file that rules look at: a manifest's lock file, and the source of compiled Python. */
export function neighboursOf(snapshot: Snapshot, file: string, isTarget = false): string[] {
  const source = /^(.*\.py)[co]$/i.exec(nameOf(file))?.[1];
  const wantsManifests = isTarget || isManifest(`/${nameOf(file)}`);
  if (source === undefined && !wantsManifests) return [];
  return entriesIn(snapshot, folderOf(file))
    .filter(({ name, kind, isLink }) => kind === "file" && !isLink && name !== nameOf(file))
    .flatMap(({ name }) => (name === source || (wantsManifests && isManifest(`/${name}`)) ? name : []));
}

function canBeReferredTo(snapshot: Snapshot, folder: string, name: string): boolean {
  // Most matches are no path at all. The folder's listing rules them out without a look at the disk.
  const first = name.split("/").find((part) => part !== ".") ?? "";
  if (name.length > 1024 || !namesIn(snapshot, folder).has(first.toLowerCase())) return false;
  const path = resolveFrom(folder, name);
  const climbsOut = posix.normalize(name).startsWith("../");
  if (climbsOut || /\/$|[\\\0:]/.test(name) || snapshot.kind(path) !== "file") return false;
  // The scanner never reads a hard link. Its copy would be a plain file, and take another file's place in the sweep.
  if (factsOf(snapshot, path)?.isHardLinked) return false;
  return spelledWithoutLinks(snapshot, path, folder) !== undefined && !isLink(snapshot, path);
}

function withoutPunctuation(path: string): string {
  return path.replace(/(?<![)`"',;>.])[)`"',;>.]+$/, "").replace(/^\.\//, "");
}

const namesIn = cached(
  (snapshot, folder) => new Set(entriesIn(snapshot, folder).map(({ name }) => name.toLowerCase())),
);
