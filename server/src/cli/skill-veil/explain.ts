// plumbline explain, for a rule of the scanner.

import { Scanner } from "../../scan-runner/scanner";
import { aboutCodedRule, findingStates, isBuiltInRule, projectAround } from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { count, oneLine } from "../../base/quote";
import { stringOf, valueAt } from "../../syntax/tree";
import { currentFolder, openTargets } from "../targets";
import { colors, CommandError, ignoring, inertInLogs } from "../terminal";
import { withScanner } from "./report-sources";

/** Puts together what the scanner's packs, the project's reports and our own notes say. Undefined where none knows it. */
export async function explainScannerRule(written: string, scanner?: string): Promise<string | undefined> {
  const project = projectAround(openTargets(["."]).snapshot, currentFolder);
  // Without a scanner that works, the other sources still say something.
  const listing = withScanner({ scanner }, (choice) => Scanner.during(project, choice, (found) => found.listedRules()));
  const listed = await listing.catch(ignoring(CommandError));
  const rule = listed?.find(({ id }) => stringOf(id)?.toLowerCase() === written.toLowerCase());
  const found = project.evidence.byRule.get(written.toLowerCase()) ?? [];
  // Take the shortest reason, because a longer one has a remark that is about one finding only.
  const [example] = found.map(({ finding }) => finding).sort((a, b) => a.reason.length - b.reason.length);
  const id = stringOf(rule?.id) ?? example?.ruleId ?? written.toUpperCase();
  if (!rule && !example && !isBuiltInRule(id)) return undefined;

  const traits = rule
    ? [rule.severity, rule.action, rule.category]
    : [example?.severity, example?.action, example?.category];
  const pattern = stringOf(valueAt(rule, ["when", "regex", "pattern"]));
  const byState = groupBy(found, (reported) => project.audit.stateOf(reported));
  const states = findingStates.flatMap((state) => (byState.has(state) ? `${byState.get(state)?.length} ${state}` : []));
  const paragraphs = [
    stringOf(rule?.reason) ?? example?.reason,
    rule ? `It matches: ${pattern ?? JSON.stringify(rule.when)}` : aboutCodedRule(id),
    rule?.enabled === false && "Its pack switches it off.",
    !listed && !aboutCodedRule(id) && "With the scanner installed, this also shows the rule's pattern.",
    example?.remediation && `Remediation: ${example.remediation}`,
    example &&
      `This project has ${count(found.length, "finding")} of it: ${states.join(", ")}. See "plumbline findings --rule ${id} --evidence".`,
  ];
  const heading = ["a rule of skill-veil", ...traits.flatMap((trait) => stringOf(trait) ?? [])].join(", ");
  const body = paragraphs.flatMap((text) => (text ? `\n${inertInLogs(oneLine(text, 4000))}\n` : []));
  return `${colors.bold(inertInLogs(id))} (${inertInLogs(heading)})\n${body.join("")}`;
}
