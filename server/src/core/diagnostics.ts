// Runs the rules.

import { oncePer, remembered } from "../base/groups";
import { count, oneLine } from "../base/quote";
import { spanOf, type Region } from "../syntax/region";
import type { Span } from "../syntax/text";
import { unreadDocument } from "../syntax/tree";
import { actionOf } from "./actions";
import { severities, type Settings, type Severity } from "./config";
import { formatNamed, type Subject } from "./format";
import { formatAt, subjectAt } from "./identify";
import { isExcluded, rootOf, settingsAt } from "./projects";
import type { Diagnostic } from "./results";
import type { AnyFile, Problem, RecordSubjects, Rule, RuleProblem } from "./rule";
import type { Snapshot } from "./snapshot";
import { Pending } from "../base/steps";

type Checked = Subject | AnyFile | RecordSubjects[keyof RecordSubjects];
type Check = (subject: Checked, snapshot: Snapshot) => Iterable<Problem>;
type RuleCheck = { readonly rule: Rule; readonly check: Check };

const none: readonly RuleProblem[] = [];
const checksByFormat = oncePer<Snapshot, Map<string, RuleCheck[]>>(() => new Map());

/**
 * All that there is to say of a file, for the editor and the command alike. The editor asks for other tools' findings
 * too, which the command line lists with a command of their own.
 */
export function diagnose(snapshot: Snapshot, path: string, { withFindings = false } = {}): Diagnostic[] {
  const findings = withFindings ? findingsIn(snapshot, path) : [];
  return [...ruleDiagnostics(snapshot, path), ...findings];
}

/** Excluding a file does not hide what a tool has found in it. */
function findingsIn(snapshot: Snapshot, path: string): Diagnostic[] {
  const file = subjectAt(snapshot, path)?.file ?? snapshot.read(path);
  const isOpen = snapshot.buffer(path) !== undefined;
  return snapshot.domains.flatMap(
    (domain) => (file && snapshot.ifReady(() => domain.findings?.(snapshot, file, isOpen))) ?? [],
  );
}

function ruleDiagnostics(snapshot: Snapshot, path: string): Diagnostic[] {
  if (isExcluded(snapshot, path)) return [];
  const subject = subjectAt(snapshot, path);
  const file = formatAt(snapshot, path)?.standsAlone ? undefined : (subject?.file ?? snapshot.read(path));
  return [subject, file && ({ format: "any", file } as const)].flatMap((each) =>
    each ? diagnoseSubject(snapshot, each) : [],
  );
}

export function diagnoseSubject(snapshot: Snapshot, subject: Subject | AnyFile): Diagnostic[] {
  const settings = settingsAt(snapshot, rootOf(snapshot, subject.file.path));
  const region = "document" in subject ? subject : { file: subject.file, document: unreadDocument("json", "", "") };
  const parts = subject.format === "any" ? [] : formatNamed(snapshot, subject.format)?.checkedParts?.(subject);
  // The records before a syntax error are checked, but get no fixes: a file that does not parse is never rewritten.
  const editable = !("fault" in subject && subject.fault);
  const found: Diagnostic[] = [];
  for (const part of [{ region, problems: problemsIn(snapshot, subject) }, ...(parts ?? [])]) {
    for (const problem of part.problems) {
      const severity = severityOf(problem, settings);
      if (severity !== "off") found.push(diagnosticOf(problem, severity, part.region, editable));
    }
  }
  return found;
}

/** A rule that throws is reported, and the others still run. */
export function problemsIn(snapshot: Snapshot, subject: Checked): readonly RuleProblem[] {
  let found: RuleProblem[] | undefined;
  for (const { rule, check } of checksFor(snapshot, subject)) {
    try {
      for (const problem of check(subject, snapshot)) (found ??= []).push({ rule, problem });
    } catch (error) {
      if (error instanceof Pending) snapshot.mayDoWithout(error);
      else {
        const message = `The rule ${rule.code} failed here, so its verdict is unknown: ${oneLine(String(error))}`;
        (found ??= []).push({ problem: { at: { start: 0, end: 0 }, message } });
      }
    }
  }
  return found ?? none;
}

/** Kept by format, since each of a database's records asks. */
function checksFor(snapshot: Snapshot, subject: Checked): readonly RuleCheck[] {
  return remembered(checksByFormat(snapshot), subject.format, () =>
    snapshot.rules.flatMap((rule) => {
      const { check: all } = rule;
      const check = all[subject.format] ?? ("document" in subject ? all.document : "fault" in subject && all.records);
      return check ? { rule, check: check as Check } : [];
    }),
  );
}

/** Keeps the most important diagnostics. The last one returned says how many were left out. */
export function mostImportant(diagnostics: readonly Diagnostic[], most: number): Diagnostic[] {
  const rank = ({ severity, suppressed }: Diagnostic): number => (suppressed ? Infinity : severities.indexOf(severity));
  const ranked = diagnostics.toSorted((a, b) => rank(a) - rank(b) || 0);
  if (ranked.length <= most) return ranked;
  const left = (ranked.length - most + 1).toLocaleString("en-US");
  const message = `${left} more diagnostics are not shown. "plumbline check --all" and "plumbline findings" list them all.`;
  return [...ranked.slice(0, most - 1), notice("more-diagnostics", message)];
}

/** A diagnostic about a whole file, which comes from no rule. */
export function notice(code: string, message: string): Diagnostic {
  const span = (): Span => ({ start: 0, end: 0 });
  return { source: "plumbline", code, severity: "info", message, span, related: () => [], fixes: () => [] };
}

/** Such as "1 error, 2 warnings". */
export function totalsOf(
  diagnostics: readonly { readonly severity: Severity }[],
  paint = (_: Severity, text: string): string => text,
): string {
  const totals = severities.flatMap((level) => {
    const total = diagnostics.filter(({ severity }) => severity === level).length;
    return total > 0 ? [paint(level, count(total, level))] : [];
  });
  return totals.join(", ") || "no problems";
}

function severityOf({ rule, problem }: RuleProblem, settings: Settings): Severity | "off" {
  if (!rule) return "error";
  const configured = settings.rules.get(rule.code) ?? rule.severity;
  if (configured === "off" || !problem.severity) return configured;
  return severities.indexOf(problem.severity) > severities.indexOf(configured) ? problem.severity : configured;
}

function diagnosticOf(
  { rule, problem }: RuleProblem,
  severity: Severity,
  around: Region,
  editable: boolean,
): Diagnostic {
  const { region = around, at, part, message, unnecessary, count, fixes, rewrites } = problem;
  const { file } = region;
  return {
    source: "plumbline",
    code: rule?.code ?? "rule-failed",
    severity,
    message,
    unnecessary,
    count,
    span: () => spanOf(region, at, part),
    related: () =>
      (problem.related ?? []).map(({ region: other = region, ...place }) => ({
        file: other.file,
        span: spanOf(other, place.at, place.part),
        message: place.message,
      })),
    safeFixes() {
      if (!editable || !rule?.safelyFixes) return [];
      if (count) return problem.safeFixes?.() ?? [];
      const fix = fixes?.().find(({ safety }) => safety === "safe");
      return fix ? [{ region, changes: fix.changes }] : [];
    },
    fixes() {
      if (!editable && rule?.code !== "syntax-error") return [];
      const ofText = (rewrites?.() ?? []).map(({ edits, ...rest }) => ({
        ...rest,
        edit: () => ({ file, edits: edits() }),
      }));
      return [...ofText, ...(fixes?.() ?? []).map((fix) => actionOf(region, fix))];
    },
  };
}
