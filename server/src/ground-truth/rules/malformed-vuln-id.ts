import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { reachableDirectly, targetWith } from "./examples";
import { onSamples } from "./samples";

const families = [
  { prefix: /^\s*cve(?![a-z])/i, form: /^CVE-\d{4}-\d{4,19}$/, description: "a CVE id, such as CVE-2021-44228" },
  {
    prefix: /^\s*ghsa(?![a-z])/i,
    form: /^GHSA(-[23456789cfghjmpqrvwx]{4}){3}$/,
    description: "a GHSA id, such as GHSA-jfh8-c2jp-5v3q",
  },
  { prefix: /^\s*$/, form: /\S/, description: "a vulnerability id" },
];

export const malformedVulnId: Rule = {
  code: "malformed-vuln-id",
  severity: "warning",
  what: "Reports a blank id, or a CVE or GHSA id of the wrong form. Other prefixes are accepted as they are.",
  why: "Such an id matches no advisory.",
  example: targetWith(
    reachableDirectly,
    `
  "expectedGateDecisions": [{ "vulnId": "cve-2021-44228", "targetSymbol": "sym:java:lookup",
                                        ^^^^^^^^^^^^^^^^ malformed-vuln-id
    "requestedStatus": "affected", "expectedDecision": "allow" }],`,
  ),
  check: onSamples(function* ({ gateDecisions }) {
    for (const { at, vulnId } of gateDecisions) {
      const family = families.find(({ prefix }) => vulnId !== undefined && prefix.test(vulnId));
      if (!family || vulnId === undefined || family.form.test(vulnId)) continue;
      const path = [...at, "vulnId"];
      const tidied = vulnId
        .trim()
        .toLowerCase()
        .replace(/[\s_\u2010-\u2015]/g, "-")
        .replace(/^[a-z]+/, (prefix) => prefix.toUpperCase());
      yield {
        at: path,
        message: `${quote(vulnId)} is not ${family.description}.`,
        fixes: () => (family.form.test(tidied) ? [changeTo(path, tidied)] : []),
      };
    }
  }),
};
