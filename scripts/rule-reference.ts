// Renders docs/rules.md from the rules themselves.
import { domains } from "../server/src/analysis";

export function renderRuleReference(): string {
  const parts = [
    "# Rules",
    "<!-- Generated from the rules by `npm run docs`. -->",
    "An error means that the file's own consumer would reject or misread it, or that it contradicts itself. [plumbline.json](configuration.md) can change a severity, and `plumbline explain CODE` shows a rule with an example.",
  ];
  for (const { title: group, rules } of domains) {
    const rows = rules.map(({ code, severity, what, why, safelyFixes }) => {
      const fix = safelyFixes ? ` \`--fix\` mends ${safelyFixes}.` : "";
      return `| \`${code}\` | ${severity} | ${what.replace(/^Reports (.)/, (_, first: string) => first.toUpperCase())}${fix} | ${why} |`;
    });
    parts.push(`## ${group}`, ["| Code | Default | Reports | Why |", "|---|---|---|---|", ...rows].join("\n"));
  }
  parts.push(
    "## Notices",
    "These codes are not rules, and cannot be turned off.",
    [
      "| Code | Says |",
      "|---|---|",
      "| `rule-failed` | A rule crashed on this file, so its verdict is unknown. It counts as an error. |",
      "| `not-checked` | This database is over 50 MB, and the editor checks it only on request. |",
      "| `more-diagnostics` | The editor shows only this file's 499 most important diagnostics. |",
    ].join("\n"),
  );
  return `${parts.join("\n\n")}\n`;
}
