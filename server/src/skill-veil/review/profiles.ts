// Changes to a policy's profiles, which a scan with --profile or a preset obeys.

import type { Location } from "../../core/results";
import { spanOf } from "../../syntax/region";
import { itemsOf, recordOf, valueAt } from "../../syntax/tree";
import type { SelectorFile } from "../files/selector-file";
import { profileThresholds, type Profile } from "../verdicts/threshold";
import { wideChange, type Loosening } from "./loosening";

const contexts = ["install", "network", "secrets", "code_modification", "external_comms"];
const [log, approve, block] = ["log", "require_approval", "block"];
/** The scanner's own action for each context. */
const defaults = {
  personal: [approve, approve, approve, approve, approve],
  team: [approve, approve, block, approve, approve],
  enterprise: [block, approve, block, approve, block],
  research: [log, log, approve, log, approve],
};
const mildestFirst = ["never", "critical", "high", "medium", "low", log, approve, block];

export function profileLoosenings(
  policy: SelectorFile | undefined,
  former: SelectorFile | undefined,
  policyFile: Location,
): Loosening[] {
  return Object.entries(defaults).flatMap(([name, actions]) =>
    [undefined, ...contexts].flatMap((context, index): Loosening[] => {
      const usual = context ? actions[index - 1] : profileThresholds[name as Profile];
      const [is = "never", was = "never"] = [policy, former].map((file) => settingOf(file, name, context) ?? usual);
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
