// The rule packs of a scan. The scanner gets copies, so that it loads exactly what the cache's key stands for.

import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { isFailure, type Host } from "../core/host";
import { childOf, folderOf, relativeTo, resolveFrom } from "../core/paths";
import { packName, rulePackFoldersAt, type Project } from "../skill-veil";
import { parseValidJson } from "../syntax/json";
import { limits, megabyte } from "../syntax/source";
import { stringOf, valueAt } from "../syntax/tree";
import { nodeHost } from "../host/node";
import { userCacheFolder } from "./result-cache";
import { ScanFailure } from "./scan-failure";

/** The files of one folder of packs, by their path from it. */
type Packs = ReadonlyMap<string, Uint8Array>;

export class PackCopies {
  /** The original of each copied folder, in the order in which the scanner loads them. */
  private readonly originals = new Map<string, string>();
  readonly digest: string;
  readonly isEmpty: boolean;

  /** `home` is the folder that the scanner runs in. */
  constructor({ snapshot, root, settings }: Project, home: string) {
    const named = (settings.isForeign ? "" : (process.env.SKILL_VEIL_RULES_DIR ?? "")).split(delimiter);
    const fromVariable = named.flatMap((part) => (part.trim() ? resolveFrom(root, part.trim()) : []));
    const folders = [...fromVariable, ...rulePackFoldersAt(snapshot, root)];
    const all = [installedPacks()];
    for (const folder of new Set(folders.map((each) => snapshot.hostAt(each).realPath(each)))) {
      const packs = packsIn(folder, (path) => snapshot.hostAt(path));
      if (packs.size === 0) continue;
      const copy = `rule-packs-${all.push(packs)}`;
      this.originals.set(copy, folder);
      for (const [name, bytes] of packs) {
        mkdirSync(folderOf(`${home}/${copy}/${name}`), { recursive: true });
        writeFileSync(`${home}/${copy}/${name}`, bytes);
      }
    }
    const listed = all.map((packs) => [...packs].map(([name, bytes]) => `${name} ${hash("sha256", bytes)}`).sort());
    this.digest = hash("sha256", JSON.stringify(listed));
    this.isEmpty = all.every(({ size }) => size === 0);
  }

  /** The value of SKILL_VEIL_RULES_DIR. */
  get searchPath(): string {
    return [...this.originals.keys()].join(delimiter);
  }

  /** Makes a complaint of the scanner name the user's own files. */
  withTrueNames(text: string): string {
    return text.replace(/rule-packs-\d+/g, (copy) => this.originals.get(copy) ?? copy);
  }
}

/** Those that "skill-veil init" has put into the user's cache. The scanner loads them by itself. */
function installedPacks(): Packs {
  const folder = `${userCacheFolder()}/skill-veil/rules`;
  const pointer = parseValidJson(nodeHost.read(`${folder}/current.json`, megabyte).text.slice(0));
  const version = stringOf(valueAt(pointer?.value, ["version"]));
  return version === undefined ? new Map() : packsIn(`${folder}/${version}/official`, () => nodeHost);
}

/** The scanner passes over symbolic links, and files that have a second hard link. */
function packsIn(top: string, hostAt: (path: string) => Host): Packs {
  const packs = new Map<string, Uint8Array>();
  const folders = hostAt(top).stat(top)?.kind === "folder" ? [top] : [];
  for (const folder of folders) {
    const entries = hostAt(folder).list(folder);
    if (isFailure(entries)) throw new ScanFailure(`The rule packs in ${folder} cannot be listed: ${entries.failure}.`);
    for (const { name, kind, isLink } of entries) {
      const path = childOf(folder, name);
      if (isLink) continue;
      if (kind === "folder") folders.push(path);
      if (kind !== "file" || !packName.test(name) || hostAt(path).stat(path)?.isHardLinked) continue;
      const bytes = hostAt(path).bytes(path, limits.yamlSize);
      if (isFailure(bytes)) throw new ScanFailure(`The rule pack ${path} cannot be read: ${bytes.failure}.`);
      packs.set(relativeTo(top, path), bytes);
    }
  }
  return packs;
}
