import { PackageURL } from "packageurl-js";
import type { Rule } from "../../core/rule";
import { remembered } from "../../base/groups";
import { oneLine } from "../../base/quote";
import { unknownTargetWith } from "./examples";
import { named, onSamples } from "./samples";

export const invalidPurl: Rule = {
  code: "invalid-purl",
  severity: "warning",
  what: "Reports a `purl` that is not a package URL.",
  why: "Advisories are matched to a target by its package URL.",
  example: unknownTargetWith(`
    "purl": "pkg:maven/log4j-core@2.14.1", "reasoning": "Not analysed",
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-purl`),
  check: onSamples(function* (sample, snapshot) {
    // Targets share a few packages, and parsing one costs more than all other checks of a target.
    const faults = new Map<string, string>();
    for (const { at, purl, symbolId } of sample.targets) {
      const fault = purl !== undefined && remembered(faults, purl, () => faultOf(purl) ?? "");
      if (fault)
        yield {
          at: [...at, "purl"],
          message: `The purl of ${named(snapshot, sample, symbolId)} is not a package URL (pkg:type/namespace/name@version): ${fault}.`,
        };
    }
  }),
};

function faultOf(purl: string): string | undefined {
  try {
    // The library crashes on a Go version that starts with "v" and is not semantic.
    const { type, namespace } = PackageURL.fromString(purl.replace(/^(pkg:golang\/[^@]*@)v/, "$1"));
    // The library leaves these parts of the specification unchecked.
    const keys =
      /\?([^#]+)/
        .exec(purl)?.[1]
        ?.split("&")
        .map((pair) => pair.replace(/=.*/, "")) ?? [];
    if (new Set(keys).size < keys.length || /[A-Z]/.test(keys.join()))
      return "qualifier keys must be unique and lower case";
    if (type.includes("+")) return 'a type has only letters, digits, "." and "-"';
    if (/\s/.test(purl)) return "a space must be written %20";
    if (!namespace && ["deb", "golang"].includes(type)) return `${type} requires a namespace`;
    return namespace && ["nuget", "pypi", "cargo"].includes(type) ? `${type} has no namespace` : undefined;
  } catch (error) {
    return oneLine((error as Error).message.replace(/^Invalid purl: |\.$/g, ""));
  }
}
