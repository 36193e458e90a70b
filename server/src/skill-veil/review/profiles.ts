// Changes to a policy's profiles, which a scan with --profile or a preset obeys.

import type { Location } from "../../core/results";
import { spanOf } from "../../syntax/region";
import { itemsOf, recordOf, valueAt } from "../../syntax/tree";
import type { SelectorFile } from "../files/selector-file";
import { wideChange, type Loosening } from "./loosening";

const contexts = ["install", "network", "secrets", "code_modification", "external_comms"];
const [log, approve, block] = ["log", "require_approval", "block"];
/** The scanner's own: the threshold, then the action for each context. */
const defaults = {
  personal: ["critical", approve, approve, approve, approve, approve],
  team: ["high", approve, approve, block, approve, approve],
  enterprise: ["medium", block, approve, block, approve, block],
  research: ["never", log, log, approve, log, approve],
};
const mildestFirst = ["never", "critical", "high", "medium", "low", log, approve, block];

export function profileLoosenings(
  policy: SelectorFile | undefined,
  former: SelectorFile | undefined,
  policyFile: Location,
): Loosening[] {
  return Object.entries(defaults).flatMap(([name, usual]) =>
    [undefined, ...contexts].flatMap((context, index): Loosening[] => {
      const [is = "", was = ""] = [policy, former].map((file) => settingOf(file, name, context) ?? usual[index]);
      if (mildestFirst.indexOf(is) >= mildestFirst.indexOf(was)) return [];
      const at = ["profiles", name, context ? "context_actions" : "fail_on"];
      const message = `The profile ${name} changes ${context ? `the action for ${context}` : "fail_on"} from ${was} to ${is}.`;
      const location = (): Location => (policy ? { file: policy.file, span: spanOf(policy, at, "key") } : policyFile);
      return [wideChange("profile", message, location)];
    }),
  );
}

function settingOf(policy: SelectorFile | undefined, name: string, context: string | undefined): string | undefined {
  const profile = recordOf(valueAt(policy?.value, ["profiles", name]));
  const actions = itemsOf(profile.context_actions).map(recordOf);
  const value = context ? actions.find((each) => each.context === context)?.action : profile.fail_on;
  return mildestFirst.find((known) => known === value);
}
