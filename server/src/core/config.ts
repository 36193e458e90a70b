// plumbline.json.
import schema from "../../../schemas/config.schema.json";
import { completeDocument } from "../schema/complete";
import { fieldHover } from "../schema/hover";
import { validate, type Validated } from "../schema/validate";
import { parseJson } from "../syntax/json";
import { spanOf } from "../syntax/region";
import { limits, type SourceFile } from "../syntax/source";
import { itemsOf, parses, recordOf, stringOf, type Path } from "../syntax/tree";
import type { Format } from "./format";
import { folderOf, resolveFrom } from "./paths";

export const severities = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof severities)[number];

export interface Settings {
  readonly reports?: readonly string[];
  readonly waivers?: string;
  readonly baseline?: string;
  readonly policy?: string;
  readonly dispositions?: string;
  readonly pathMappings: ReadonlyMap<string, string>;
  readonly scanPath?: string;
  readonly exclude: readonly string[];
  readonly rules: ReadonlyMap<string, Severity | "off">;
}

export interface Config extends Validated {
  readonly format: "config";
  readonly file: SourceFile;
  readonly settings: Settings;
  readonly sound: boolean;
}

export const defaultSettings = settingsOf({});

declare module "./format" {
  interface Subjects {
    config: Config;
  }
}

export const configFormat: Format<Config> = {
  name: "config",
  recognition: { name: /\/plumbline\.json$/ },
  sizeLimit: limits.jsonSize,
  read: readConfig,
  complete: (config, _, offset) => completeDocument(config, offset),
  hover: (config, _, offset) => fieldHover(config, config.schema, offset),
  links: (config, snapshot) =>
    filesNamedBy(config.settings, folderOf(config.file.path))
      .filter(({ path }) => snapshot.kind(path) === "file")
      .map(({ path, at }) => ({ target: path, span: spanOf(config, at) })),
};

/** `at` is where the configuration names the file. */
export function filesNamedBy(settings: Settings, root: string): { path: string; format: string; at: Path }[] {
  const named = [
    ...(settings.reports ?? []).map((written, index) => ({ written, format: "report", at: ["reports", index] })),
    ...(["waivers", "baseline", "policy", "dispositions"] as const).map((key) => ({
      written: settings[key],
      format: key,
      at: [key],
    })),
  ];
  return named.flatMap(({ written, ...rest }) =>
    written === undefined ? [] : [{ ...rest, path: resolveFrom(root, written) }],
  );
}

function readConfig(file: SourceFile): Config {
  const validated = validate(parseJson(file.text.slice(0)), schema);
  const sound = parses(validated.document) && validated.violations.length === 0;
  return { ...validated, format: "config", file, sound, settings: settingsOf(recordOf(validated.value)) };
}

function settingsOf(value: Record<string, unknown>): Settings {
  const strings = (list: unknown): string[] => itemsOf(list).filter((item) => typeof item === "string");
  const pairs = (object: unknown): [string, string][] =>
    Object.entries(recordOf(object)).filter((pair): pair is [string, string] => typeof pair[1] === "string");
  const levels = pairs(value.rules).filter(([, level]) =>
    schema.properties.rules.additionalProperties.enum.includes(level),
  );
  return {
    reports: Array.isArray(value.reports) ? strings(value.reports) : undefined,
    waivers: stringOf(value.waivers),
    baseline: stringOf(value.baseline),
    policy: stringOf(value.policy),
    dispositions: stringOf(value.dispositions),
    pathMappings: new Map(pairs(value.pathMappings)),
    scanPath: stringOf(value.scanPath),
    exclude: strings(value.exclude),
    rules: new Map(levels as [string, Severity | "off"][]),
  };
}
