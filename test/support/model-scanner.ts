// A scanner with one rule for each kind of value that the real one reports: quoted text, a fixed label, and a value
// that it composes from several lines. It lets a test try thousands of changes in the time of one real scan.
import type { Files } from "./fixture";
import { finding, json, target } from "./samples";

export function modelFindings(name: string, text = "") {
  const path = `./${name}`;
  const quoted = text.split("\n").flatMap((line, index) => {
    const match_value = /curl \w+ \| sh/i.exec(line)?.[0];
    return match_value ? finding(path, { rule_id: "QUOTED", match_value, line_number: index + 1 }) : [];
  });
  const sinks = [...new Set(text.match(/https:\/\/[\w.]+/g))].join(", ");
  const unplaced = (rule_id: string, match_value: string) => [
    finding(path, { rule_id, match_value, line_number: null }),
  ];
  const isFirst = ({ match_value }, index: number) =>
    quoted.findIndex((each) => each.match_value.toLowerCase() === match_value.toLowerCase()) === index;
  return [
    ...quoted.filter(isFirst),
    ...(/^[^#\n]*Start-Process/m.test(text) ? unplaced("LABEL", "Start-Process/IEX") : []),
    ...(sinks && text.includes("$TOKEN") ? unplaced("COMPOSED", `family=exfil source=secret sink=${sinks}`) : []),
  ];
}

/** As our own scan keeps it. A line that ends in "# ignore RULE" silences the rule in its file. */
export function modelReport(files: Files, isScanned = (name: string) => /SKILL\.md$|\.ps1$/.test(name)) {
  const scanned = Object.entries(files).filter(([name, text]) => text !== undefined && isScanned(name));
  const targets = scanned.map(([name, text]) => {
    const lineOf = ({ rule_id }) => text.split("\n").findIndex((line) => line.endsWith(` # ignore ${rule_id}`)) + 1;
    const all = modelFindings(name, text);
    const silenced = all
      .filter(lineOf)
      .map((each) => ({ ...each, silenced_by: { line: lineOf(each), names_rule: true } }));
    return target(
      `./${name}`,
      all.filter((each) => !lineOf(each)),
      {
        suppression_summary: { inline_suppressed: silenced.length },
        silenced_findings: silenced,
      },
    );
  });
  return json(targets);
}
