// The inline directives in the files that the scanner reads, and which of them the base lacks.

import type { Location } from "../../core/results";
import { cached, type Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../base/steps";
import { addTo, groupBy, remembered, sameItems } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import { natureOf } from "../agent-files/content";
import { asciiLower } from "../files/fingerprint";
import { parseTimestamp } from "../files/timestamp";
import { directivesIn, extentOf, silences, type Directive } from "../files/directives";
import { directiveBehind, directivesAt, filesReadFor, silenceIn } from "../findings/silenced";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import { agentFilesAt } from "../agent-files/agent-files";
import { sweptWith } from "../agent-files/sweep";
import { targetsUnder } from "../agent-files/targets";
import { withoutSecretsOf } from "./wording";

export interface PlacedDirective extends Location {
  readonly directive: Directive;
  /** The findings that it silences. Undefined where no report tells. */
  readonly hides: readonly PlacedFinding[] | undefined;
  /**
   * `rules`, `extent` and `reason` are safe to show: matched text, which the directive's line can hold, is removed from
   * them.
   */
  readonly rules: string;
  readonly extent: string;
  readonly reason: string | undefined;
}

const nowhere = { start: 0, end: 0 };

/** With or without a report. */
export function* filesWithDirectives(project: Project, isWanted: (path: string) => boolean): Steps<string[]> {
  const { snapshot, root, local } = project;
  const files = new Set((yield* awaited(() => agentFilesAt(snapshot, root))).files.keys());
  for (const target of yield* awaited(() => targetsUnder(snapshot, root))) {
    files.add(target);
    for (const path of sweptWith(snapshot, target)) files.add(path);
    yield 0;
  }
  for (const scan of yield* awaited(() => project.evidence.scans)) {
    for (const path of filesReadFor(scan, local)) files.add(path);
    yield 0;
  }
  const found: string[] = [];
  for (const path of [...files].sort()) {
    if (isWanted(path) && natureOf(snapshot, path) !== "binary" && realDirectivesAt(snapshot, path).length > 0)
      found.push(path);
    yield 0;
  }
  return found;
}

export function placedDirectives({ snapshot, evidence, coverage }: Project, path: string): PlacedDirective[] {
  const findings = evidence.findingsIn(path);
  const silenced = groupBy(findings, (each) => directiveBehind(snapshot, each));
  const inWholeFile = new Map<string, PlacedFinding[]>();
  // A report names one directive for each finding, but all that cover the whole file hide it alike.
  const hiddenBy = (directive: Directive): PlacedFinding[] => {
    const covered = (): PlacedFinding[] =>
      findings.filter(({ silencedBy, finding }) => silencedBy && silences(directive, finding.ruleId, finding.line));
    if (directive.covers === "file") return remembered(inWholeFile, directive.rules.join(), covered);
    return directive.span === nowhere ? covered() : (silenced.get(directive) ?? []);
  };
  const silence = silenceIn(snapshot, path);
  const isKnown = coverage.covers(path) && (silence?.isKnown ?? true);
  const file = snapshot.read(path) as SourceFile;
  const texts = new Map<string, string>();
  const shown = (text: string): string => remembered(texts, text, () => withoutSecretsOf(findings, text));
  return realDirectivesAt(snapshot, path).map((directive) => {
    const rules = directive.rules.map(shown);
    const hidden = hiddenBy(directive);
    return {
      file,
      span: directive.span,
      directive,
      hides: hidden.length > 0 || isKnown || directive.covers === undefined ? hidden : undefined,
      rules: rules.join(","),
      extent: extentOf({ ...directive, rules }),
      reason: directive.reason && shown(directive.reason),
    };
  });
}

/** What the base's directives in one file cover. A line is known by its text, since lines move. */
export class FormerDirectives {
  private readonly ends = new Map<string, number>();
  /**
   * By rule and line text: the lines that the base's directives covered (`was`), and the lines of ours that were
   * matched to them (`is`). Each old line excuses only one new line, so that a copy counts as new.
   */
  private readonly lines = new Map<string, { was: Set<number>; is: Set<number> }>();
  private readonly ourLines: readonly string[];

  constructor(base: Snapshot, formerPath: string, ours: SourceFile) {
    const directives = realDirectivesAt(base, formerPath);
    const formerLines = directives.length > 0 ? textLines(base.read(formerPath)) : [];
    this.ourLines = textLines(ours);
    const covered = new Map<string, number[]>();
    for (const directive of directives) {
      const { covers } = directive;
      for (const rule of directive.rules.map(asciiLower)) {
        if (covers === "file") this.ends.set(rule, Math.max(endOf(directive), this.ends.get(rule) ?? -Infinity));
        else if (covers) addTo(covered, `${rule} ${codeOn(formerLines, covers, directive)}`, covers);
      }
    }
    for (const [key, lines] of covered) this.lines.set(key, { was: new Set(lines), is: new Set() });
  }

  /** Whether the base had this rule, or "*", silenced wherever one of our directives does. */
  had(rule: string, directive: Directive): boolean {
    const { covers } = directive;
    if (covers === undefined || (this.ends.get(rule) ?? -Infinity) >= endOf(directive)) return true;
    if (covers === "file") return false;
    const lines = this.lines.get(`${rule} ${codeOn(this.ourLines, covers, directive)}`);
    if (lines && lines.is.size < lines.was.size) lines.is.add(covers);
    return lines?.is.has(covers) ?? false;
  }
}

export function endOf({ expiresAt }: Directive): number {
  return parseTimestamp(expiresAt ?? "")?.milliseconds ?? Infinity;
}

/** A sentence such as "# ignore errors" names no rule that exists. */
const realDirectivesAt = cached<readonly Directive[]>(
  (snapshot, path) =>
    [...directivesAt(snapshot, path), ...directivesInBytesOf(snapshot.read(path))].filter(({ isProse }) => !isProse),
  sameItems,
);

/**
 * The scanner reads every file as UTF-8. So in a file with a UTF-16 byte-order mark, it can find directives that no
 * editor shows.
 */
function directivesInBytesOf(file: SourceFile | undefined): Directive[] {
  if (file?.encoding !== "utf-16") return [];
  const bytes = Buffer.from(file.text.slice(0), "utf16le");
  return [bytes.toString(), bytes.swap16().toString()]
    .flatMap(directivesIn)
    .map((directive) => ({ ...directive, span: nowhere }));
}

function textLines(file: SourceFile | undefined): string[] {
  return file?.text.slice(0).split("\n") ?? [];
}

/** Without its spacing, and without the directive where that stands on the same line. */
function codeOn(lines: readonly string[], line: number, { rules, line: own }: Directive): string {
  const text = lines[line - 1] ?? "";
  return (own === line ? text.replace(rules.join(","), "") : text).replace(/\s+/g, " ").trim();
}
