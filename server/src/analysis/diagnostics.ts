// Runs the rules.
import { severities, type Settings, type Severity } from "../formats/config";
import type { Shell } from "../formats/predicates/database";
import { readDatabase, type Steps } from "../formats/predicates/read";
import { entryRegion, shellRegion } from "../formats/predicates/regions";
import type { EarlierReading } from "../formats/predicates/reuse";
import { rules } from "../rules";
import type { FileSubject, Problem, RecordSubject, Rule, ScannedFile } from "../rules/rule";
import { remembered } from "../syntax/groups";
import { oneLine } from "../syntax/quote";
import { spanOf, type Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Span } from "../syntax/text";
import { unreadDocument } from "../syntax/tree";
import type { Snapshot } from "../workspace/snapshot";
import { actionOf } from "./actions";
import type { Action, Diagnostic, SafeFix } from "./results";
import type { CheckedDatabase, Note, Subject } from "./subject";

type Check = (subject: FileSubject | RecordSubject, snapshot?: Snapshot) => Iterable<Problem>;

const rulesByFormat = new Map<string, Rule[]>();
const noNotes: readonly Note[] = [];

export function checkDatabase(file: SourceFile, earlier?: EarlierReading<Note>): Steps<CheckedDatabase> {
  return readDatabase(file, (record) => notesOn(record), earlier);
}

export function ruleDiagnostics(snapshot: Snapshot, subject: Subject | ScannedFile): Diagnostic[] {
  const { file } = subject;
  const { settings } = snapshot.projectOf(file.path);
  const found: Diagnostic[] = [];
  // The records before a syntax error parse, but a file that does not is never rewritten.
  const editable = subject.format !== "predicates" || !subject.fault;
  const add = (notes: readonly Note[], region: Region): void => {
    for (const note of notes) {
      const severity = severityOf(note, settings);
      if (severity !== "off") found.push(new RuleDiagnostic(note, severity, region, editable));
    }
  };
  add(notesOn(subject, snapshot), "document" in subject ? subject : { file, document: unreadDocument("json", "", "") });
  if (subject.format !== "predicates") return found;

  const seen = new Set<Shell>();
  subject.machines.forEach((machine, machineIndex) => {
    const start = subject.machineStarts[machineIndex] ?? 0;
    const { shell } = machine;
    // A shuffled file repeats each machine's fields. Errors are marked wherever they must be mended.
    if (shell.notes.length > 0) {
      add(
        seen.has(shell) ? shell.notes.filter(({ rule }) => rule?.severity === "error") : shell.notes,
        shellRegion(file, { machine, start }),
      );
      seen.add(shell);
    }
    machine.entries.forEach(({ notes }, index) => {
      if (notes.length > 0) add(notes, entryRegion(file, { machine, start }, index));
    });
  });
  return found;
}

/** The most important ones, and a count of the rest as one more. */
export function mostImportant(diagnostics: readonly Diagnostic[], most: number): Diagnostic[] {
  const ranked = [
    ...severities.flatMap((level) =>
      diagnostics.filter(({ severity, suppressed }) => severity === level && !suppressed),
    ),
    ...diagnostics.filter(({ suppressed }) => suppressed),
  ];
  if (ranked.length <= most) return ranked;
  const left = (ranked.length - most + 1).toLocaleString("en-US");
  const message = `${left} more diagnostics are not shown. "plumbline check" and "plumbline findings" list them all.`;
  return [...ranked.slice(0, most - 1), notice("more-diagnostics", message)];
}

/** Says something about a whole file. */
export function notice(code: string, message: string): Diagnostic {
  return {
    source: "plumbline",
    code,
    severity: "info",
    message,
    span: () => ({ start: 0, end: 0 }),
    related: () => [],
    fixes: () => [],
  };
}

function notesOn(subject: FileSubject | RecordSubject, snapshot?: Snapshot): readonly Note[] {
  const { format } = subject;
  const applicable = remembered(rulesByFormat, format, () => rules.filter(({ check }) => check[format]));
  let notes: Note[] | undefined;
  for (const rule of applicable) {
    try {
      for (const problem of (rule.check[format] as Check)(subject, snapshot)) (notes ??= []).push({ rule, problem });
    } catch (error) {
      const message = `The rule ${rule.code} failed here, so its verdict is unknown: ${oneLine(String(error))}`;
      (notes ??= []).push({ problem: { at: { start: 0, end: 0 }, message } });
    }
  }
  return notes ?? noNotes;
}

function severityOf({ rule, problem }: Note, settings: Settings): Severity | "off" {
  if (!rule) return "error";
  const configured = settings.rules.get(rule.code) ?? rule.severity;
  if (configured === "off" || !problem.severity) return configured;
  return severities.indexOf(problem.severity) > severities.indexOf(configured) ? problem.severity : configured;
}

class RuleDiagnostic implements Diagnostic {
  readonly source = "plumbline";
  readonly code: string;
  readonly message: string;
  readonly unnecessary?: boolean;
  private readonly mayHaveSafeFix: boolean;
  private readonly problem: Problem;
  private readonly region: Region;

  constructor(
    { rule, problem }: Note,
    readonly severity: Severity,
    region: Region,
    private readonly editable: boolean,
  ) {
    this.code = rule?.code ?? "rule-failed";
    this.message = problem.message;
    this.unnecessary = problem.unnecessary;
    this.mayHaveSafeFix = editable && rule?.safelyFixes !== undefined;
    this.problem = problem;
    this.region = problem.region ?? region;
  }

  span(): Span {
    return spanOf(this.region, this.problem.at, this.problem.part);
  }

  related(): ReturnType<Diagnostic["related"]> {
    return (this.problem.related ?? []).map(({ region = this.region, at, part, message }) => ({
      file: region.file,
      span: spanOf(region, at, part),
      message,
    }));
  }

  safeFix(): SafeFix | undefined {
    const fix = this.mayHaveSafeFix ? this.problem.fixes?.().find(({ safety }) => safety === "safe") : undefined;
    return fix && { region: this.region, changes: fix.changes };
  }

  fixes(): Action[] {
    return ((this.editable && this.problem.fixes?.()) || []).map((fix) => actionOf(this.region, fix));
  }
}
