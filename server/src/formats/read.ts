// Reads a recognised file with its format's reader, or says why it cannot be read.
import { limits, pastSizeLimit, type SourceFile } from "../syntax/source";
import { readConfig, type Config } from "./config";
import { readGroundTruth, type GroundTruth } from "./ground-truth/read";
import { looksLikeSarif, type Format } from "./recognize";
import { readBaseline, type Baseline } from "./skill-veil/baseline";
import { readReport, type ReportFile } from "./skill-veil/report";
import { readSelectorFile, type SelectorFile } from "./skill-veil/selector-file";

export interface Unreadable {
  readonly format: "unreadable";
  readonly intended: Format;
  readonly file: SourceFile;
  readonly cause: string;
}

/** Predicate databases are read apart, record by record. */
export type ParsedFile = GroundTruth | SelectorFile | Baseline | ReportFile | Config | Unreadable;

export function readFile(file: SourceFile, format: Exclude<Format, "predicates">, previous?: ParsedFile): ParsedFile {
  const unreadable = asUnreadable(file, format);
  if (unreadable) return unreadable;
  switch (format) {
    case "ground-truth":
      return readGroundTruth(file);
    case "waivers":
    case "policy":
      return readSelectorFile(file, format, previous?.format === format ? previous.document : undefined);
    case "baseline":
      return readBaseline(file, previous?.format === format ? previous.document : undefined);
    case "report":
      return readReport(file);
    case "config":
      return readConfig(file);
  }
}

export function asUnreadable(file: SourceFile, format: Format): Unreadable | undefined {
  const cause = whyUnreadable(file, format);
  return cause === undefined ? undefined : { format: "unreadable", intended: format, file, cause };
}

export function sizeLimitOf(format: Format): number {
  return format === "predicates" ? limits.databaseSize : format === "report" ? limits.reportSize : limits.jsonSize;
}

export function formatOf(parsed: ParsedFile): Format {
  return parsed.format === "unreadable" ? parsed.intended : parsed.format;
}

const utf8OnlyConsumers: Partial<Record<Format, string>> = {
  predicates: "NeuroB",
  waivers: "The scanner",
  baseline: "The scanner",
  policy: "The scanner",
};

function whyUnreadable({ failure, encoding, text }: SourceFile, format: Format): string | undefined {
  if (failure) return failure;
  if (text.length > sizeLimitOf(format)) return pastSizeLimit("The file", sizeLimitOf(format));
  if (encoding === "invalid") return "The file is not valid UTF-8. Save it as UTF-8.";
  const consumer = utf8OnlyConsumers[format];
  if (encoding === "utf-16" && consumer) return `The file is UTF-16. ${consumer} reads only UTF-8 and rejects it.`;
  return format === "report" && looksLikeSarif(text) ? sarifRefusal : undefined;
}

export const sarifRefusal =
  "This is a SARIF log, which cannot reproduce the scanner's fingerprints. Scan with --format json instead.";
