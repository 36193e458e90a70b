// A private copy of some of a project's files, and the scanner's reports on it in the project's own spelling.

import { isUtf8 } from "node:buffer";
import { nameOf } from "../core/paths";
import { asReportOn, hasDirectives, isTarget, type RawTarget } from "../skill-veil";
import { FileContent, Parcel } from "./parcel";
import type { ParcelReport, ScanPool } from "./scan-pool";

export interface CopyLayout {
  /** The folder in the parcel that holds the files. */
  readonly folder: string;
  /** What stands for that folder in a report: a path that ends in a separator, or nothing. */
  readonly spelledFolder: string;
  /** For a file that is scanned by reference: its name in the folder, and its whole path in a report. */
  readonly referenced?: { readonly name: string; readonly spelled: string };
  readonly isGuess?: boolean;
  /** On Windows the scanner joins names with backslashes. */
  readonly keepsBackslashes: boolean;
}

const carrierName = "AGENTS.md";
/**
 * A Node script that starts a program blocks, unless its path marks it as part of a build. The matched text says which,
 * so a copy's path must be marked exactly where the true one is.
 */
const buildFolder = /([\\/])(scripts|build|tools)\1/i;
const buildSettings = /\.config\.([cm]?js|ts)$|[\\/]\.((eslint|prettier)rc[^\\/]*|babelrc\.js)$/i;

/** For targets. The scanner looks at the name of their folder, such as "prompts". */
export function layoutOfTargets(spelled: string, separator: string, isGuess = false): CopyLayout {
  const names = spelled.split(process.platform === "win32" ? /[\\/]/ : "/");
  const parent = names.at(-2) ?? "";
  const name = /^\.?\w[\w-]*$/.test(parent) && !buildFolder.test(`/${parent}/`) ? parent : "_";
  return {
    folder: buildFolder.test(spelled) ? `tools/${name}` : name,
    spelledFolder: spelled.slice(0, -(names.at(-1) ?? "").length),
    isGuess,
    keepsBackslashes: separator === "\\",
  };
}

/**
 * For any other file. An entry file that we make up refers to it, and to nothing else, so that no other file can alter
 * its findings. A reference cannot hold white space, so the copy keeps only as much of the name as rules look at.
 */
export function layoutOfReference(spelled: string, separator: string, extension?: string): CopyLayout {
  const path = `/${spelled.replaceAll("\\", "/")}`;
  const ending = extension ?? /(\.skill|\.prompt)?\.\w+$/i.exec(path)?.[0] ?? "";
  const isNamedByRules =
    !extension && isTarget(`/${nameOf(path).toLowerCase()}`) && !/\.(skill|prompt)\.md$/i.test(path);
  // The scanner looks for no manifest and no prompt under either name, so the copy is not also scanned as a target.
  const outer = buildFolder.test(spelled) || buildSettings.test(path) ? "build" : "vendor";
  return {
    ...layoutOfTargets(spelled, separator),
    folder: /\/prompts\/[^/]*$/i.test(path) ? `${outer}/prompts` : outer,
    referenced: { name: isNamedByRules ? nameOf(path) : `file${ending}`, spelled },
  };
}

export class PrivateCopy {
  /** Whether the cache seems to have its reports. */
  readonly seemsKnown: boolean;
  private readonly parcel: Parcel;
  private withDirectives: ReadonlyMap<string, Buffer> | undefined;

  constructor(
    private readonly pool: ScanPool,
    private readonly layout: CopyLayout,
    /** By their path from the layout's folder. */
    private readonly files: ReadonlyMap<string, FileContent>,
  ) {
    const { folder, referenced, isGuess } = layout;
    const placed = new Map([...files].map(([name, content]) => [`${folder}/${name}`, content]));
    if (referenced) placed.set(carrierName, FileContent.of(Buffer.from(`./${folder}/${referenced.name}\n`)));
    this.parcel = new Parcel(placed, isGuess);
    this.seemsKnown = pool.seemsToKnow(this.parcel);
  }

  textsWithDirectives(): string[] {
    return [...this.filesWithDirectives().values()].map(textOf);
  }

  /** The text of a file that has directives, by its path in a report. */
  textAt(spelled: string): string {
    const { referenced, spelledFolder } = this.layout;
    const name = referenced?.name ?? spelled.slice(spelledFolder.length).replaceAll("\\", "/");
    const bytes = this.filesWithDirectives().get(name);
    return bytes ? textOf(bytes) : "";
  }

  /** A second copy, in which the files that have directives are rewritten. Bytes that are not UTF-8 stay as they are. */
  rewritten(rewrite: (text: string) => string): PrivateCopy {
    const files = new Map(this.files);
    for (const [name, bytes] of this.filesWithDirectives())
      files.set(name, FileContent.of(Buffer.from(rewrite(textOf(bytes)), losslessEncodingOf(bytes))));
    return new PrivateCopy(this.pool, this.layout, files);
  }

  /** The scanner's reports by their path. `revise` is applied to each string in them. */
  async scan(revise?: (text: string) => string): Promise<Map<string, RawTarget>> {
    const { json, prefix } = await this.pool.scan(this.parcel);
    const reviver = revise && ((_: string, value: unknown) => (typeof value === "string" ? revise(value) : value));
    const targets = JSON.parse(this.respelling(prefix)(json), reviver) as RawTarget[];
    const { referenced } = this.layout;
    if (!referenced) return new Map(targets.map((target) => [target.skill_path, target]));
    const carrier = targets.find(
      ({ skill_path: path }) => path.replaceAll("\\", "/") === [...prefix, carrierName].join("/"),
    );
    const report = carrier && asReportOn(referenced.spelled, carrier);
    return new Map(report ? [[referenced.spelled, report]] : []);
  }

  /** Works on JSON text, because a path can also be a finding's matched text or a part of it. */
  private respelling(prefix: ParcelReport["prefix"]): (json: string) => string {
    const { folder, spelledFolder, referenced, keepsBackslashes } = this.layout;
    const separator = process.platform === "win32" ? String.raw`(?:/|\\\\)` : "/";
    const start = [...prefix, ...folder.split("/")].map((name) => name.replaceAll(".", "\\.") + separator).join("");
    const paths = new RegExp(String.raw`${start}((?:[^"\\]|\\.)*)`, "g");
    const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
    return (json) =>
      json.replace(paths, (_, rest: string) => {
        if (referenced && rest.startsWith(referenced.name))
          return escaped(referenced.spelled) + rest.slice(referenced.name.length);
        const turnsSlashes = process.platform === "win32" && !keepsBackslashes;
        return escaped(spelledFolder) + (turnsSlashes ? rest.replaceAll("\\\\", "/") : rest);
      });
  }

  private filesWithDirectives(): ReadonlyMap<string, Buffer> {
    return (this.withDirectives ??= new Map(
      [...this.files].flatMap(([name, content]) => {
        const bytes = content.bytes();
        return hasDirectives(textOf(bytes)) ? [[name, bytes]] : [];
      }),
    ));
  }
}

function losslessEncodingOf(bytes: Buffer): "utf8" | "latin1" {
  return isUtf8(bytes) ? "utf8" : "latin1";
}

function textOf(bytes: Buffer): string {
  return bytes.toString(losslessEncodingOf(bytes));
}
