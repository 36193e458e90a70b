// Reads inline directives as the scanner does: as plain text, with no regard to real comments, strings or code fences.

import { parseValidJson } from "../../syntax/json";
import { oneLine } from "../../base/quote";
import type { Span } from "../../syntax/text";
import { memberAt, recordOf, stringOf, valueAt } from "../../syntax/tree";
import { asciiLower } from "./fingerprint";
import { parseTimestamp } from "./timestamp";

export interface Directive {
  readonly span: Span;
  readonly keyword: Span;
  /** From 1. Only LF ends a line for the scanner. */
  readonly line: number;
  /** The rule ids as written. "*" stands for every rule, and a directive without a list gets ["*"]. */
  readonly rules: readonly string[];
  /** The whole file, one line, or nothing at all. */
  readonly covers: "file" | number | undefined;
  readonly reason?: string;
  /** Only a directive in a JSON key can have one. */
  readonly expiresAt?: string;
  /** It reads like a sentence, such as "# ignore errors", whose words name no rule. */
  readonly isProse: boolean;
}

const space = String.raw`\p{White_Space}`;
const opener = String.raw`(?:<!--|#|//|/\*+|;|--)${space}*`;
const brand = `skill-veil:${space}*`;
const body =
  String.raw`(ignore-next-line|ignore|nosemgrep-next-line|nosemgrep|nosem-next-line|nosem)(?![\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}])` +
  String.raw`(?:[:${space}]+([a-z0-9*_,.\-]+))?(?:${space}+(?:because|reason)[:=]${space}*([^#]{0,500}))?`;
const ownLine = new RegExp(
  String.raw`^${space}*((?:${opener}(?:${brand})?|\*${space}*${brand}|${brand})${body})`,
  "diu",
);
const trailing = new RegExp(`(${opener}(?:${brand})?${body})`, "dgiu");
const anyKeyword = /ignore|nosem/iu;
const jsonKeys = ["x-skill-veil-ignore", "skill-veil-ignore"];

export function directivesIn(text: string): Directive[] {
  if (!anyKeyword.test(text)) return [];
  const lines = text.split("\n");
  const found: Directive[] = [];
  let [start, next] = [text.length + 1, undefined as number | undefined];
  // Lines are read last to first, so that `next` is always the line that a directive here would cover: the next one
  // that is not blank, a code fence or an HTML comment.
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index] as string;
    start -= line.length + 1;
    if (anyKeyword.test(line))
      found.push(...directivesOnLine(line.replace(/\r$/, ""), start, index + 1, next).reverse());
    if (!/^\p{White_Space}*(```|<!--|$)/u.test(line)) next = index + 1;
  }
  return [...found.reverse(), ...directivesInJson(text)];
}

/** Whether the text holds something that can silence one of the scanner's rules. */
export function hasDirectives(text: string): boolean {
  return directivesIn(text).some(canSilence);
}

export function canSilence({ covers, isProse }: Directive): boolean {
  return covers !== undefined && !isProse;
}

export function namesNoRule({ rules, covers }: Directive): boolean {
  return covers !== undefined && rules.includes("*");
}

export function silences({ rules, covers }: Directive, ruleId: string, line: number | undefined): boolean {
  const named = rules.some((rule) => rule === "*" || asciiLower(rule) === asciiLower(ruleId));
  return named && (covers === "file" || (covers !== undefined && covers === line));
}

/** Such as "every rule in this whole file". */
export function extentOf({ rules, covers }: Directive): string {
  if (covers === undefined || rules.length === 0) return "nothing";
  const which = rules.includes("*") ? "every rule" : oneLine(rules.join(", "), 100);
  return `${which} ${covers === "file" ? "in this whole file" : `on line ${covers}`}`;
}

function directivesOnLine(text: string, offset: number, line: number, next: number | undefined): Directive[] {
  const own = ownLine.exec(text);
  return (own ? [own] : [...text.matchAll(trailing)]).map((match): Directive => {
    const [, whole = "", keyword = "", list = "*", reason] = match;
    const spanOfGroup = (group: number): Span => {
      const [start = 0, end = 0] = match.indices?.[group] ?? [];
      return { start: offset + start, end: offset + end };
    };
    const kind = asciiLower(keyword);
    const rules = list.split(",").filter(Boolean);
    const ofPlainKeyword = kind === "ignore" ? (own ? next : "file") : own ? undefined : line;
    return {
      span: spanOfGroup(1),
      keyword: spanOfGroup(2),
      line,
      rules,
      covers: kind.endsWith("next-line") ? next : ofPlainKeyword,
      reason: reason?.trim(),
      isProse: kind === "ignore" && !/skill-veil:/i.test(whole) && rules.every((rule) => /^[A-Z]?[a-z.-]*$/.test(rule)),
    };
  });
}

function directivesInJson(text: string): Directive[] {
  const document = text.includes("skill-veil-ignore") ? parseValidJson(text) : undefined;
  const key = jsonKeys.find((each) => Object.hasOwn(recordOf(document?.value), each));
  const member = key && memberAt(document?.root, [key]);
  if (!member) return [];
  const { start, end } = member.key;
  const line = text.slice(0, start).split("\n").length;
  return [valueAt(document?.value, [member.name])].flat().flatMap((item): Directive[] => {
    const fields = typeof item === "string" ? { rule_id: item } : recordOf(item);
    const [rule, expiresAt] = [stringOf(fields.rule_id), stringOf(fields.expires_at)];
    if (rule === undefined) return [];
    const covers = fields.expires_at === undefined || parseTimestamp(expiresAt ?? "") ? "file" : undefined;
    const keyword = { start: end - '"ignore'.length, end: end - 1 };
    return [
      {
        span: { start, end },
        keyword,
        line,
        rules: [rule],
        covers,
        reason: stringOf(fields.reason),
        expiresAt,
        isProse: false,
      },
    ];
  });
}
