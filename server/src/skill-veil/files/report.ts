// Reads the scanner's JSON output, in its array and dataset forms.
import reportSchema from "../../../../schemas/report.schema.json";
import type { Steps } from "../../base/steps";
import type { Schema } from "../../schema/schema";
import { validate, type Validated, type Violation } from "../../schema/validate";
import { intruderAt } from "../../syntax/intruders";
import { jsonNodeAt, parseValidJson } from "../../syntax/json";
import { measureValue, skipSpace } from "../../syntax/json-extent";
import { JsonReader } from "../../syntax/json-reader";
import { firstJsonFault, ReadingStopped } from "../../syntax/json-recovery";
import { megabyte, pastNestingLimit, type SourceFile } from "../../syntax/source";
import type { Text } from "../../syntax/text";
import {
  isRecord,
  itemsOf,
  recordOf,
  stringOf,
  unreadDocument,
  valueAt,
  type Document,
  type Node,
  type Path,
} from "../../syntax/tree";
import { readFinding, type Finding, type RecommendedAction } from "./finding";
import { displayMatchedOn } from "./fingerprint";
import { parseTimestamp } from "./timestamp";

export interface SilencedBy {
  /** Where the directive was at the time of the scan. */
  readonly line?: number;
  readonly namesRule: boolean;
}

/** The scanner's judgement of a whole skill, mildest first. */
export const skillVerdicts = ["benign", "suspicious", "malicious"] as const;
export type SkillVerdict = (typeof skillVerdicts)[number];

/** What our own scan ran with. Only a report's first target has it, because the scanner's format has no header. */
export interface ScanSetup {
  /** The scanner's version. */
  readonly scanner: string;
  /** The ids of the rules that came from rule packs. */
  readonly rules: readonly string[];
  /** A digest of the project's rule packs. */
  readonly packs: string;
}

/** A file as our own scan read it: its size and time of change, which are quick to compare, and a digest of its bytes. */
export type FileStamp = `${number} ${number} ${string}`;

/** The key of a target's own file among its inputs. */
export const ownInput = ".";

export interface TargetReport {
  readonly at: Path;
  readonly skillPath: string;
  readonly timestamp: number;
  /** The scanner derives its verdict from `findings` alone, so silenced findings play no part in it. */
  readonly verdict?: SkillVerdict;
  /** When our own scan began. The scanner's timestamp is from after it has read the files. */
  readonly startedAt?: number;
  readonly setup?: ScanSetup;
  /** The files that our own scan gave the scanner, by their path from the target's folder. */
  readonly inputs?: Readonly<Record<string, FileStamp>>;
  /** An agent file that the scanner's folder scan leaves out, and that our own scan handed to it. */
  readonly isAdditional: boolean;
  readonly findings: readonly Finding[];
  /** The files in the report's artifact graph. */
  readonly artifacts: readonly string[];
  /** How many findings the scan dropped or lowered because of a baseline, waivers or dispositions. */
  readonly dropped: number;
  /** Made under the profile of the presets that drop low findings. */
  readonly thinned: boolean;
  /** The findings that inline text dropped. Only our own scan knows them. */
  readonly silenced?: readonly (Finding & { readonly silencedBy: SilencedBy })[];
  /** How many findings inline text dropped that even our own scan could not recover. */
  readonly unexplained: number;
  readonly inlineSuppressed: number;
  /** The overrides that the scan itself applied, by fingerprint. */
  readonly overridden: ReadonlyMap<
    string,
    { readonly original: RecommendedAction; readonly effective: RecommendedAction }
  >;
}

export interface ReportFile extends Validated {
  readonly format: "report";
  readonly file: SourceFile;
  /** Undefined where the file is broken: that is not the same as no findings. */
  readonly targets?: readonly TargetReport[];
}

/** Where the scanner's JSON starts among its log lines. */
export const reportOpening = /^(\[\s*\{\s*"skill_(name|path)"|\{\s*"root":.*\s*"package_count")/m;
export const sarifRefusal =
  "This is a SARIF log, which cannot reproduce the scanner's fingerprints. Scan with --format json instead.";

const unknownPlace =
  '"matched_on" must be "document", or a section, code_block or referenced_file as the scanner writes it.';

const targetSchema: Schema = {
  ...reportSchema,
  properties: {
    ...reportSchema.properties,
    silenced_findings: {
      ...reportSchema.properties.findings,
      description: "What inline text dropped from the findings. Plumbline's scan adds this.",
    },
  },
};
const arraySchema: Schema = { type: "array", items: targetSchema };
const datasetItem: Schema = { type: "object", required: ["report"], properties: { report: reportSchema } };
const datasetSchema: Schema = {
  type: "object",
  required: ["reports"],
  properties: { reports: { type: "array", items: datasetItem } },
};

export function* readReport(file: SourceFile): Steps<ReportFile> {
  const report = { format: "report", file, value: undefined } as const;
  const list = yield* readSoundList(file.text);
  if (list) return { ...report, ...list, schema: arraySchema, violations: [] };
  const text = file.text.slice(0);
  const document = looksLikeSarif(text)
    ? unreadDocument("json", text, sarifRefusal)
    : (parseValidJson(text) ?? explainFailure(text));
  const { value } = document;
  const schema = isRecord(value) ? datasetSchema : arraySchema;
  const violations = [...validate(document, schema).violations];
  const places = isRecord(value)
    ? itemsOf(value.reports).map((_, index) => ["reports", index, "report"])
    : itemsOf(value).map((_, index) => [index]);
  const targets =
    violations.length === 0 ? places.map((at) => readTarget(recordOf(valueAt(value, at)), at, violations)) : [];
  const isSound = value !== undefined && violations.length === 0;
  // Without its parsed value, which is large. Spans can still be looked up.
  return {
    ...report,
    document: Object.assign(document, { value: undefined }),
    schema,
    violations,
    targets: isSound ? targets : undefined,
  };
}

/** Reads the usual form target by target, so that a huge report blocks nothing. Undefined at the first fault. */
function* readSoundList(text: Text): Steps<Pick<ReportFile, "document" | "targets"> | undefined> {
  const targets: TargetReport[] = [];
  const violations: Violation[] = [];
  const json = new JsonReader(text, { parse: parseValidJson, windowSize: megabyte });
  try {
    json.take("[", "Expected a list.");
    for (let more = json.hasFirst("]"); more; more = json.hasNext("]")) {
      const item = json.value();
      if (item.mayRepeatKeys || validate(item, targetSchema).violations.length > 0) return undefined;
      targets.push(readTarget(recordOf(item.value), [targets.length], violations));
      yield json.offset / text.length;
    }
    json.finish();
  } catch (error) {
    if (error instanceof ReadingStopped) return undefined;
    throw error;
  }
  if (targets.length === 0 || violations.length > 0) return undefined;
  // Only a hover or a link into the report needs these, so most reports never become one string.
  let whole: string | undefined;
  let root: Node | undefined;
  const document: Document = {
    syntax: "json",
    get text() {
      return (whole ??= text.slice(0));
    },
    value: undefined,
    faults: [],
    mayRepeatKeys: false,
    get root() {
      return (root ??= jsonNodeAt(this.text, skipSpace(this.text, 0)));
    },
  };
  return { document, targets };
}

/** With repeats. */
export function pathsIn({ skillPath, artifacts, findings, silenced = [] }: TargetReport): string[] {
  return [skillPath, ...artifacts, ...[...findings, ...silenced].flatMap(({ artifactPath }) => artifactPath ?? [])];
}

export function looksLikeSarif(text: Text): boolean {
  const beginning = text.slice(0, 65536);
  return /"runs"\s*:\s*\[/.test(beginning) && /sarif|"version"\s*:\s*"2\.1\.0"/i.test(beginning);
}

function explainFailure(text: string): Document {
  const fault = firstJsonFault(text) ?? { start: 0, end: 1, message: "This is not valid JSON." };
  if (fault.message === pastNestingLimit) return unreadDocument("json", text, pastNestingLimit);
  const start = text.search(reportOpening);
  const { end } = measureValue(text, skipSpace(text, 0));
  const hasLogLines =
    start > fault.start || (end > 0 && end <= fault.start && /[a-z]/i.test(text.slice(end, end + 1000)));
  const advice =
    "The scanner's log lines are mixed in with this report. Write it with --output FILE instead of redirecting.";
  return unreadDocument(
    "json",
    text,
    hasLogLines && !intruderAt(text.slice(fault.start, fault.start + 8)) ? { ...fault, message: advice } : fault,
  );
}

function readTarget(raw: Record<string, unknown>, at: Path, violations: Violation[]): TargetReport {
  const findingsAt = (key: string): Finding[] =>
    itemsOf(raw[key]).map((item, index) => {
      const matchedOn = displayMatchedOn(recordOf(item).matched_on);
      if (matchedOn === undefined) violations.push({ path: [...at, key, index, "matched_on"], message: unknownPlace });
      return readFinding(recordOf(item), matchedOn ?? "");
    });
  const silenced = findingsAt("silenced_findings").map((finding, index) => {
    const { line, names_rule: namesRule } = recordOf(valueAt(raw, ["silenced_findings", index, "silenced_by"]));
    return {
      ...finding,
      silencedBy: { line: typeof line === "number" ? line : undefined, namesRule: namesRule === true },
    };
  });
  const suppressed = (kind: string): number => Number(valueAt(raw, ["suppression_summary", `${kind}_suppressed`])) || 0;
  const overrides = itemsOf(valueAt(raw, ["policy_audit", "applied_overrides"])).map(recordOf);
  return {
    at,
    skillPath: raw.skill_path as string,
    timestamp: parseTimestamp(raw.timestamp as string)?.milliseconds ?? 0,
    verdict: skillVerdicts.find((verdict) => verdict === raw.verdict),
    startedAt: Date.parse(stringOf(raw.scan_started) ?? "") || undefined,
    setup: isRecord(raw.scan_setup) ? readSetup(raw.scan_setup) : undefined,
    inputs: isRecord(raw.scan_inputs) ? (raw.scan_inputs as Record<string, FileStamp>) : undefined,
    isAdditional: raw.scan_additional === true,
    findings: findingsAt("findings"),
    silenced: raw.silenced_findings ? silenced : undefined,
    unexplained: Number(raw.silenced_unexplained) || 0,
    thinned: raw.profile === "enterprise",
    artifacts: itemsOf(valueAt(raw, ["artifact_graph", "nodes"])).flatMap(
      (node) => stringOf(recordOf(node).path) ?? [],
    ),
    dropped:
      suppressed("baseline") +
      suppressed("waiver") +
      (Number(valueAt(raw, ["suppression_summary", "disposition_allowlisted"])) || 0),
    inlineSuppressed: suppressed("inline"),
    overridden: new Map(
      overrides.flatMap(({ finding_fingerprint: key, original_action: original, effective_action: effective }) =>
        typeof key === "string" && isAction(original) && isAction(effective)
          ? [[key, { original, effective }] as const]
          : [],
      ),
    ),
  };
}

function readSetup({ scanner, rules, packs }: Record<string, unknown>): ScanSetup {
  return {
    scanner: stringOf(scanner) ?? "",
    rules: itemsOf(rules).flatMap((id) => stringOf(id) ?? []),
    packs: stringOf(packs) ?? "",
  };
}

function isAction(value: unknown): value is RecommendedAction {
  return value === "log" || value === "require_approval" || value === "block";
}
