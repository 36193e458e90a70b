// plumbline.json.
import schema from "../../../schemas/config.schema.json";
import { completeDocument } from "../schema/complete";
import { fieldHover } from "../schema/hover";
import { validate, type Validated } from "../schema/validate";
import { parseJson } from "../syntax/json";
import { spanOf } from "../syntax/region";
import { limits, type SourceFile } from "../syntax/source";
import { itemsOf, parses, recordOf, type Path } from "../syntax/tree";
import type { Format, FormatName } from "./format";
import { folderOf, resolveFrom } from "./paths";
import type { Snapshot } from "./snapshot";

export const severities = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof severities)[number];

/** Each domain adds its own keys. */
export interface Settings {
  readonly exclude: readonly string[];
  readonly include: readonly string[];
  readonly rules: ReadonlyMap<string, Severity | "off">;
}

export interface Config extends Validated {
  readonly format: "config";
  readonly file: SourceFile;
  readonly settings: Settings;
  readonly sound: boolean;
}

/** A file that a setting names. */
export interface NamedFile {
  /** From the project's root. */
  readonly written: string;
  readonly format: FormatName;
  /** Where plumbline.json names it. */
  readonly at: Path;
}

declare module "./format" {
  interface Subjects {
    config: Config;
  }
}

export const configFormat: Format<Config> = {
  name: "config",
  recognition: { name: /\/plumbline\.json$/ },
  sizeLimit: limits.jsonSize,
  read: (file, _, snapshot) => readConfig(snapshot, file),
  complete: (config, _, offset) => completeDocument(config, offset),
  hover: (config, _, offset) => fieldHover(config, config.schema, offset),
  links: (config, snapshot) =>
    filesNamedBy(snapshot, config.settings, folderOf(config.file.path))
      .filter(({ path }) => snapshot.kind(path) === "file")
      .map(({ path, at }) => ({ target: path, span: spanOf(config, at) })),
};

export function filesNamedBy(
  { domains }: Snapshot,
  settings: Settings,
  root: string,
): (NamedFile & { path: string })[] {
  return domains
    .flatMap((domain) => domain.filesNamedBy?.(settings) ?? [])
    .map((named) => ({ ...named, path: resolveFrom(root, named.written) }));
}

/** Values of the wrong type are left out, and reported by the schema. With nothing written, it gives the defaults. */
export function settingsOf({ domains }: Snapshot, written: Record<string, unknown> = {}): Settings {
  const levels = stringPairsOf(written.rules).filter(([, level]) =>
    schema.properties.rules.additionalProperties.enum.includes(level),
  );
  const rules = new Map(levels as [string, Severity | "off"][]);
  const common = { exclude: stringsOf(written.exclude), include: stringsOf(written.include), rules };
  return Object.assign(common, ...domains.map((domain) => domain.readSettings?.(written))) as Settings;
}

export function stringsOf(list: unknown): string[] {
  return itemsOf(list).filter((item) => typeof item === "string");
}

export function stringPairsOf(object: unknown): [string, string][] {
  return Object.entries(recordOf(object)).filter((pair): pair is [string, string] => typeof pair[1] === "string");
}

function readConfig(snapshot: Snapshot, file: SourceFile): Config {
  const validated = validate(parseJson(file.text.slice(0)), schema);
  const sound = parses(validated.document) && validated.violations.length === 0;
  return { ...validated, format: "config", file, sound, settings: settingsOf(snapshot, recordOf(validated.value)) };
}
