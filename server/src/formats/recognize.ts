// Tells from a file's content, and a few conventional names, whether it is one of ours.
import { megabyte } from "../syntax/source";
import type { Text } from "../syntax/text";
import { blockOutline, firstSignificant, flowOutline, type OutlineKey } from "./outline";
import { likelyMeant } from "./schema/schema";

export type SuppressionFormat = "waivers" | "baseline" | "policy";
export type Format = "ground-truth" | "predicates" | SuppressionFormat | "report" | "config";

/** Enough for most files. */
export const glanceLength = 8192;
export const recognitionLength = 8 * megabyte;

export const dataFileName = /\.(json|ya?ml)$/i;

const anyMarker =
  /ground-truth-v1|sampleId|gathered-predicates|"formalism"|\.(mch|bcm|bum)"|skill-veil\.dev\/|waivers|"skill_(path|name)"/;
const usualReportName = /\/(artifacts\/current|\.skill-veil\/(report|current))\.json$/;
const listFormats = new Map<string, SuppressionFormat>([
  ["waivers", "waivers"],
  ["entries", "baseline"],
  ["overrides", "policy"],
  ["profiles", "policy"],
]);
const selectorKeys = ["rule_id", "artifact_path", "context"];
const waiverKeys = [...selectorKeys, "reason", "expires_at"];

export function recognize(path: string, whole: Text): Format | undefined {
  const named = formatByName(path);
  if (named) return named;
  const beginning = whole.slice(0, recognitionLength);
  // A pasted code fence is a fault to report, where the name promises data.
  const fenced = beginning.startsWith("```") && /\.(json|ya?ml)$/.test(path);
  const text = fenced ? beginning.replace(/^```.*/gm, (fence) => " ".repeat(fence.length)) : beginning;
  const namedGroundTruth = /(^|[/.])ground-truth\.json$/.test(path);
  if (namedGroundTruth && /^\s*(\{\s*\}?\s*)?$/.test(text)) return "ground-truth";
  // A failed or unfinished scan leaves this, and an older report must not pass for it.
  if (usualReportName.test(path) && /^\s*(\[\s*(\{\s*("\w*)?)?)?$/.test(text)) return "report";
  if (!anyMarker.test(text) && !namedGroundTruth) return undefined;

  const first = firstSignificant(text);
  const isFlow = first === "{" || first === "[";
  const clues = new Clues(path, isFlow);
  const outline: Generator<OutlineKey, unknown> = isFlow ? flowOutline(text) : blockOutline(text);
  let step = outline.next();
  for (; !step.done; step = outline.next()) {
    const format = clues.add(step.value);
    if (format) return format;
  }
  const concluded = clues.conclude();
  // Source code and prose quote these formats too, so only a name that promises JSON excuses broken text.
  if (concluded || !/(\.json|\/[^./]*)$/.test(path)) return concluded;
  const unbalanced = step.value === false && whole.length === text.length;
  const broken = isFlow ? unbalanced : path.endsWith(".json") || first.startsWith('"');
  if (reportStart(text) >= (broken ? 0 : 1)) return "report";
  if (!broken) return undefined;
  return (
    recognizeAtAnyDepth(text) ?? (namedGroundTruth && /^["{]/.test(first) ? clues.halfTypedGroundTruth() : undefined)
  );
}

export function formatByName(path: string): Format | undefined {
  if (path.endsWith("/plumbline.json")) return "config";
  return /\/\.skill-veil\/(waivers|baseline|policy)\.(ya?ml|json)$/.exec(path)?.[1] as Format | undefined;
}

/** Whether a file that starts so is worth reading in full. */
export function mayBeOurs(path: string, beginning: string): boolean {
  return (
    dataFileName.test(path) || (!beginning.includes("\0") && anyMarker.test(beginning)) || /^\s*\{\s*"/.test(beginning)
  );
}

/** Where the scanner's JSON starts among its log lines, or -1. */
export function reportStart(text: string): number {
  return text.search(/^(\[\s*\{\s*"skill_(name|path)"|\{\s*"root":.*\s*"package_count")/m);
}

export function looksLikeSarif(text: Text): boolean {
  const beginning = text.slice(0, 65536);
  return /"runs"\s*:\s*\[/.test(beginning) && /sarif|"version"\s*:\s*"2\.1\.0"/i.test(beginning);
}

/** A lost bracket or quote moves keys to another depth. */
function recognizeAtAnyDepth(text: string): Format | undefined {
  if (/"schema"\s*:\s*"ground-truth-v1|"sampleId"\s*:\s*"sample:[^]*"(targets|entryPoints)"/.test(text))
    return "ground-truth";
  const database =
    /"gathered-predicates"\s*:\s*\[|"formalism"\s*:\s*"(CLASSICALB|EVENTB)"|\.(mch|bcm|bum)"\s*:\s*\{\s*"sha512"/;
  return database.test(text) ? "predicates" : undefined;
}

class Clues {
  private readonly top = new Map<string, string>();
  private readonly inWaivers = new Set<string>();
  private readonly inReport = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly isFlow: boolean,
  ) {}

  /** Returns the format as soon as it is certain. */
  add({ path, depth, name, value }: OutlineKey): Format | undefined {
    if (depth === 1) this.top.set(name, value);
    if (path === `waivers/[]/${name}`) this.inWaivers.add(name);
    if (this.isFlow) {
      // A JSON Schema for databases has the key too.
      if (depth === 2 && name === "gathered-predicates" && !/^(\[\]|properties|\$defs|definitions)\//.test(path))
        return "predicates";
      if (/^(\[\]|reports\/\[\]\/report)\/(skill_name|skill_path|findings)$/.test(path)) this.inReport.add(name);
      if (this.inReport.size >= 2) return "report";
      if (this.top.get("schema") === "ground-truth-v1") return "ground-truth";
      if (this.top.has("sampleId") && (this.top.has("targets") || this.top.has("entryPoints"))) return "ground-truth";
    }
    return depth === 1 && this.hasScannerVersion() ? this.byList((key) => key) : undefined;
  }

  conclude(): Format | undefined {
    if (!this.hasScannerVersion()) return this.hasWaiverKeys() ? "waivers" : undefined;
    // Disposition overlays share the version.
    if (this.top.has("records")) return undefined;
    const named = /(waivers|baseline|policy)[^/]*$/.exec(this.path)?.[1] as Format | undefined;
    return (
      this.byList((key) => likelyMeant(key, listFormats.keys())) ??
      named ??
      (this.top.size === 1 ? "waivers" : undefined)
    );
  }

  /** Another format shares the file name, so a foreign key or schema rules ours out. */
  halfTypedGroundTruth(): Format | undefined {
    const ours = [...this.top.keys()].every((key) =>
      /^(schema|sampleId|generatedAt|generator|targets|entryPoints)$/.test(key),
    );
    return ours && "ground-truth-v1".startsWith(this.top.get("schema") ?? "") ? "ground-truth" : undefined;
  }

  /** Rule packs have a version too, with one more slash. */
  private hasScannerVersion(): boolean {
    return /^skill-veil\.dev\/[^/]*$/.test(this.top.get("schema_version") ?? "");
  }

  private byList(meant: (key: string) => string | undefined): Format | undefined {
    return [...this.top.keys()].map((key) => listFormats.get(meant(key) ?? "")).find(Boolean);
  }

  private hasWaiverKeys(): boolean {
    const known = waiverKeys.filter((key) => this.inWaivers.has(key)).length;
    const foreign = this.inWaivers.size - known;
    return known > foreign && (foreign === 0 || selectorKeys.some((key) => this.inWaivers.has(key)));
  }
}
