// The files that an agent file mentions. No shell is parsed: any word of a setting or a script may end a file's path.

import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { folderOf, foldersUpTo, nameOf, resolveFrom } from "../../core/paths";
import { cached, type Snapshot } from "../../core/snapshot";
import { mapInSteps, type Steps } from "../../base/steps";
import { addTo } from "../../base/groups";
import { SuffixIndex } from "../files/suffix-index";
import { natureOf, textOnDisk } from "./content";
import { isManifest } from "./targets";

const settingsName = /\.(json[c5]?|toml|ya?ml)$/i;
const shellName = /\.((ba|z|k|fi)?sh|ps[md]?1|bat|cmd)$/i;
const programName = /\.(py|[cm]?[jt]s|rb|pl|php)$/i;
const word = /[\p{L}\p{M}\p{N}_./-]{1,1024}/gu;
/** Variables, addresses, and what says when a rule applies or which of the application's files an agent may touch. */
const loadsNothing =
  /\$\w+|https?:\/\/[\w./-]*|"description"\s*:\s*"[^"]*|^(description|globs|paths|applyTo):.*(\r?\n[ -].*)*|"(Read|Edit|Write)\([^"]*/gm;
const frontmatter = /^\s*---[^]*?\n---/;
const commandAtLoad = /!(?=(`[^`]+|(?<=```!)[^]*?```))/g;
const codeInPage = /^```[^`\n]*$[^]*?^```|(?<![\\`])`[^`\n]+`/gm;
const pageImport = /(?:@(?<![\p{L}\p{N}]@)|#(?:\[\[)?file:)((?:\\ |\S){1,256})/gu;
const moduleImport = /(?:\b(?:from|import|require)|-m\b)[\s("',]{1,40}([\w./-]{1,1024})/g;
const isCode = (path: string): boolean => [settingsName, shellName, programName].some((name) => name.test(path));

/** Gives the paths that the file at `name` may mean, which need not exist. Its text lies at `file`. */
type MentionedBy = (name: string, file: string) => { name: string; mayLoadOthers: boolean }[];

export function* mentionsAmong(snapshot: Snapshot, root: string, paths: readonly string[]): Steps<MentionedBy> {
  const byName = new Map<string, string[]>();
  yield* mapInSteps(paths, (path) => addTo(byName, nameOf(endOf(nameOf(path))), path));
  const index = new SuffixIndex<string>();
  const meantBy = (end: string): readonly string[] => {
    // Only the files of a name that is asked for are indexed.
    for (const path of byName.get(nameOf(end))?.splice(0) ?? []) index.add(endOf(path.slice(root.length)), path);
    return index.related(end);
  };
  return (name, file) => {
    const { words, imports } = mentionsIn(snapshot, [name, file]);
    const folders = new Set([name, file].flatMap((each) => [...foldersUpTo(folderOf(each), root)]));
    const placed = (path: string): string[] => [...folders].map((folder) => resolveFrom(folder, `./${path}`));
    // A word is also taken from a folder, because only so can it lead through a link.
    const named = words.flatMap((each) => [...meantBy(endOf(each)), ...(each.includes("/") ? placed(each) : [])]);
    return [
      ...named.map((path) => ({ name: path, mayLoadOthers: isStartedBy(name, path) })),
      ...imports.flatMap(placed).map((path) => ({ name: path, mayLoadOthers: !isCode(path) })),
    ];
  };
}

/** Going on from a package.json, or from one program to the next, would bring in the whole application. */
function isStartedBy(file: string, mentioned: string): boolean {
  if (settingsName.test(mentioned)) return settingsName.test(file) && !isManifest(mentioned);
  return !programName.test(file) || !programName.test(mentioned);
}

/** Imports are paths from the file's folder, or from one above it. */
const mentionsIn = cached((snapshot, [name, file]: [string, string]): { words: string[]; imports: string[] } => {
  const text = natureOf(snapshot, file) === "binary" ? "" : textOnDisk(snapshot, file).replaceAll("\0", "");
  if (!isCode(name) && !(text.startsWith("#!") && !/\.mdc?$/i.test(name))) {
    const words = wordsIn([frontmatter.exec(text)?.[0], ...capturesIn(text, commandAtLoad)].join("\n"));
    return { words, imports: capturesIn(text.replace(codeInPage, ""), pageImport).flatMap(pagesOf) };
  }
  const imports = capturesIn(text, moduleImport).flatMap(modulesOf);
  // Every package has an "./index.js", so a module is looked for only where its importer lies.
  return { words: wordsIn(/\.[cm]?[jt]s$/i.test(name) ? text.replace(moduleImport, "") : text), imports };
}, isDeepStrictEqual);

function capturesIn(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map(([, captured = ""]) => captured))];
}

function wordsIn(text: string): string[] {
  const rest = text.replace(loadsNothing, " ");
  // A backslash may begin an escape, or part the names of a Windows path.
  const unescaped = rest
    .replace(/\\u([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)))
    .replace(/\\[nrt]/g, " ");
  return [...new Set(`${rest} ${unescaped}`.replaceAll("\\", "/").match(word))];
}

/** A word or a path as they are compared: from its last space or the like, without case, "../", dashes or full stop. */
function endOf(path: string): string {
  const last = posix.normalize(`/${path.toLowerCase().match(word)?.at(-1) ?? ""}`);
  return last.replace(/^[-/]+/, "/").replace(/(?<![./])[./]+$/, "");
}

/** Emphasis, punctuation or a heading's name may follow an imported path, so it may end before any such sign. */
function pagesOf(written: string): string[] {
  const path = written.replaceAll("\\ ", " ");
  return [...path.matchAll(/[^\p{L}\p{N}/]|$/gu)].map(({ index }) => path.slice(0, index));
}

function modulesOf(name: string): string[] {
  const inPython = [".py", "/__init__.py", "/__main__.py"].map((ending) => name.replaceAll(".", "/") + ending);
  return [name, ...inPython, ...[".js", ".ts", "/index.js"].map((ending) => name.replace(/\.js$/, "") + ending)];
}
