// Lets one check serve every format that is read as a whole document.
import type { Validated } from "../../formats/schema/validate";
import type { Checks, Problem } from "../rule";

export function onWholeFiles(check: (subject: Validated) => Iterable<Problem>): Checks {
  return { "ground-truth": check, waivers: check, policy: check, baseline: check, report: check, config: check };
}
