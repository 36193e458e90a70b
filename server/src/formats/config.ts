// plumbline.json.
import schema from "../../../schemas/config.schema.json";
import { parseJson } from "../syntax/json";
import type { SourceFile } from "../syntax/source";
import { itemsOf, parses, recordOf, stringOf } from "../syntax/tree";
import { validate, type Validated } from "./schema/validate";

export const severities = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof severities)[number];

export interface Settings {
  readonly reports?: readonly string[];
  readonly waivers?: string;
  readonly baseline?: string;
  readonly policy?: string;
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

export function readConfig(file: SourceFile): Config {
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
    pathMappings: new Map(pairs(value.pathMappings)),
    scanPath: stringOf(value.scanPath),
    exclude: strings(value.exclude),
    rules: new Map(levels as [string, Severity | "off"][]),
  };
}
