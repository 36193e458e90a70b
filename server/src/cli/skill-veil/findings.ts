// plumbline findings

import { endingSoon, formatDate, locationOf, timeLeft, type Gate } from "../../skill-veil";
import { count, oneLine } from "../../base/quote";
import { codeBlock } from "../../syntax/markdown";
import { annotation } from "../github";
import { lineRangeOf } from "../rows";
import { inertInLogs, print, warn } from "../terminal";
import { listingOf, type ListingOptions } from "./findings-listing";
import { findingFormats, type FindingFormat } from "./findings-output";
import { judge, type JudgementOptions } from "./judgement";
import type { OpenFindings } from "./open-findings";

interface FindingsArguments extends JudgementOptions, ListingOptions {
  readonly format: FindingFormat;
}

const mostExpiriesNamed = 5;

export async function findings(written: string, options: FindingsArguments): Promise<number> {
  const judgement = await judge(written, options);
  const { opened, gate, failures } = judgement;
  const { caveats } = opened;
  await print(findingFormats[options.format](listingOf(judgement, options)));
  // With SARIF, only a flag turns the gate on, and "failOn" in plumbline.json does not. A workflow uploads the log only
  // if this step succeeds, so the setting would stop the upload just when there are findings.
  const isGate = gate.severity && (options.format !== "sarif" || (options.failOn ?? options.profile));
  if (!isGate) return caveats.some(({ kind }) => kind === "unreadable") ? 1 : 0;
  await warnOfExpiries(opened, options.format);
  const said = new Set(caveats.map(({ message }) => message));
  for (const { message } of failures) if (!said.has(message)) warn(message);
  if (failures.some(({ kind }) => kind === "undecided")) {
    warn("The gate cannot be decided from these reports. Use --scan, or name the reports with --report.");
    return 2;
  }
  if (failures.some(({ kind }) => kind === "findings"))
    await offerToAccept(acceptCommand(written, options, gate), options.format);
  return failures.length > 0 ? 1 : 0;
}

async function offerToAccept(command: string, format: FindingFormat): Promise<void> {
  const offer = "To accept what you have read:";
  if (format === "json" || format === "sarif") warn(`${offer} ${command}`);
  else
    await print([
      format === "markdown"
        ? `\n${offer}\n\n${codeBlock(inertInLogs(command), "sh")}\n`
        : `${offer} ${inertInLogs(command)}\n`,
    ]);
}

/** With the options that make it see what this gate saw. */
function acceptCommand(written: string, { base, failOn, profile, scanner }: FindingsArguments, gate: Gate): string {
  const named = { "--base": base, "--fail-on": failOn ?? (profile && gate.severity), "--scanner": scanner };
  const words = [
    ...(written === "." ? [] : [written]),
    ...Object.entries(named).flatMap(([flag, value]) => (value ? [flag, value] : [])),
  ];
  const quoted = words.map((word) => (/^[\w./:@^~-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return ["plumbline accept", ...quoted, '--reason "…"'].join(" ");
}

async function warnOfExpiries({ all, snapshot: { now } }: OpenFindings, format: FindingFormat): Promise<void> {
  const ending = endingSoon(all, now);
  for (const { owner, entry } of ending.slice(0, mostExpiriesNamed)) {
    const { expiry, ruleId = "every rule" } = entry;
    const place = lineRangeOf(locationOf({ owner, entry }));
    const when = expiry && `in ${timeLeft(expiry, now)}, on ${formatDate(expiry.milliseconds)}`;
    const message = `The ${owner.noun} for ${oneLine(ruleId)} expires ${when}.`;
    if (format === "github") await print([annotation("warning", "expires-soon", message, place)]);
    else warn(`${place.file}:${place.line}: ${message}`);
  }
  const more = ending.length - mostExpiriesNamed;
  if (more > 0)
    warn(`${count(more, "more entry expires", "more entries expire")} soon. See "plumbline entries --expiring 14d".`);
}
