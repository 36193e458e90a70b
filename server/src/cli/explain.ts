// plumbline explain

import { rules } from "../analysis";
import { colors, CommandError, print } from "./terminal";

export async function explain(code: string): Promise<number> {
  const rule = rules.find((each) => each.code === code);
  if (!rule)
    throw new CommandError(`There is no rule "${code}". The rules are: ${rules.map((each) => each.code).join(", ")}.`);
  const { severity, what, why, safelyFixes, example } = rule;
  const fix = safelyFixes ? `\n--fix mends ${safelyFixes}.\n` : "";
  await print([
    `${colors.bold(code)} (${severity})\n\n${what}\n\n${why}\n${fix}\nExample:\n${example.replace(/^(?=.)/gm, "  ")}\n`,
  ]);
  return 0;
}
