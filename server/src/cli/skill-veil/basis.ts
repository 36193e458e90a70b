// What an answer about findings rests on: the reports that were used, and the state of the agent files.

import { count } from "../../base/quote";
import { agentFilesAt, answeringRoot } from "../../skill-veil";
import { annotation } from "../github";
import { shown } from "../targets";
import { colors, inertInLogs, toJson } from "../terminal";
import type { OpenFindings } from "./open-findings";

export interface Basis {
  readonly reports: readonly { readonly file: string; readonly timestamp: string }[];
  readonly unscanned: readonly string[];
  /** Its version. Only our own scan records it. */
  readonly scanner?: string | null;
  /** The folder or file that `vet` scanned. It keeps no report. */
  readonly vetted?: string;
  /** The agent files by state, and how many of the project's files are no agent files. */
  readonly files?: FileCounts & { readonly other: number };
  /** How many agent files a supplied report leaves out, because the scanner's folder scan does not read them. */
  readonly uncovered?: number;
  /** Where only a part was scanned: how many agent files the project has, and what chose the part. */
  readonly partial?: { readonly of: number; readonly folder?: string; readonly base?: string };
}

type FileCounts = Readonly<Record<"scanned" | "binary" | "excluded", number>>;

/** How many reports or unscanned files the text and GitHub formats name. JSON has them all. */
const mostNamed = 50;

export const notScanned = "No report covers this, so its findings are unknown.";

export function basisOf(opened: OpenFindings | Pick<OpenFindings, "reports" | "unscanned">): Basis {
  const reports = opened.reports.map(({ path, timestamp }) => ({
    file: shown(path),
    timestamp: new Date(timestamp).toISOString(),
  }));
  const unscanned = opened.unscanned.map(shown);
  if (!("account" in opened)) return { reports, unscanned };
  const { account, projects, scope } = opened;
  const { partial } = scope;
  const { other } = agentFilesAt(opened.snapshot, answeringRoot(opened.snapshot, opened.folder));
  return {
    reports,
    unscanned,
    scanner: projects.map(({ coverage }) => coverage.setup?.scanner).find(Boolean) ?? null,
    vetted: projects[0]?.settings.isForeign ? shown(opened.folder) : undefined,
    files: { ...fileCountsOf(account), other: other.filter(scope.lists).length },
    uncovered: account.uncovered.length,
    partial: partial && { of: partial.agentFiles, folder: partial.folder && shown(partial.folder), base: partial.base },
  };
}

export function fileCountsOf({ scanned, binary, excluded }: OpenFindings["account"]): FileCounts {
  return { scanned: scanned.length, binary: binary.length, excluded: excluded.length };
}

export function fileCountsInWords({ scanned, binary, excluded }: FileCounts, unscanned: number): string {
  const states = Object.entries({ scanned, binary, excluded, "not scanned": unscanned });
  return `Agent files: ${states.map(([state, amount]) => count(amount, state, state)).join(", ")}.`;
}

export function otherFilesInWords(other: number): string {
  return `Other files: ${count(other, "that is no agent file", "that are no agent files")}.`;
}

/** `spell` makes a file's name fit for the output. */
export function basisInWords(basis: Basis, most = Infinity, spell = inertInLogs): string[] {
  const { reports, unscanned, files, uncovered = 0, partial, vetted } = basis;
  if (reports.length === 0 && !vetted) return ["There is no report, so findings are unknown. Add --scan."];
  const some = (names: readonly string[]): string =>
    [...names.slice(0, most), ...(names.length > most ? [count(names.length - most, "other")] : [])].join(", ");
  const used = reports.map(({ file, timestamp }) => `${spell(file)} (${timestamp.replace(/\.\d+/, "")})`);
  const part = [
    partial?.folder && `lies in ${spell(partial.folder)}`,
    partial?.base && `differs from ${spell(partial.base)}`,
  ].filter(Boolean);
  return [
    vetted
      ? `Vetted ${vetted === "." ? "this folder" : spell(vetted)}. No suppression, setting, rule pack or directive in it counts.`
      : `${reports.length === 1 ? "Report" : "Reports"}: ${some(used)}`,
    partial && `Scanned only what ${part.join(" and ")}: ${files?.scanned} of ${count(partial.of, "agent file")}.`,
    files && fileCountsInWords(files, unscanned.length),
    uncovered > 0 &&
      `Not covered: ${count(uncovered, "agent file")} that the scanner's folder scan leaves out. --scan reads ${uncovered === 1 ? "it" : "them"}.`,
    unscanned.length > 0 && `Not scanned: ${some(unscanned.map(spell))}`,
    files && files.other > 0 && otherFilesInWords(files.other),
  ].filter((line) => typeof line === "string");
}

export function* textEnding(basis: Basis, summary: string): Generator<string> {
  for (const line of basisInWords(basis, mostNamed))
    yield `${(line.startsWith("Not ") ? colors.yellow : colors.dim)(line)}\n`;
  yield `${summary}\n`;
}

export function* githubEnding(basis: Basis, summary: string): Generator<string> {
  if (basis.reports.length > 0 || basis.vetted)
    for (const file of basis.unscanned.slice(0, mostNamed))
      yield annotation("warning", "not scanned", notScanned, { file });
  yield* textEnding(basis, summary);
}

/** The start of a JSON object, up to the list that is its next key. */
export function jsonOpening(fields: object, listKey: string): string {
  return `${toJson(fields).slice(0, -1)}, "${listKey}": `;
}
