// The inline directives that silence more than the base's did.

import { isDiscovered } from "../../core/discovery";
import { awaited, type Steps } from "../../base/steps";
import { asciiLower } from "../files/fingerprint";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import { endOf, FormerDirectives, placedDirectives } from "./directives";
import type { Base } from "../../core/revision";
import type { Loosening } from "./loosening";
import { termInWords } from "./wording";

export interface InlineChanges {
  readonly found: Loosening[];
  readonly behind: Map<PlacedFinding, Loosening>;
}

export function* inlineChanges(
  project: Project,
  base: Base,
  formerPaths: ReadonlyMap<string, string>,
  files: readonly string[],
): Steps<InlineChanges> {
  const changes: InlineChanges = { found: [], behind: new Map() };
  for (const path of files) {
    // What git ignores is in no commit, so it would be new for ever.
    if (!base.tracked.has(path) && !isDiscovered(project.snapshot, path)) continue;
    let former: FormerDirectives | undefined;
    for (const { directive, hides, extent, reason, file, span } of yield* awaited(() =>
      placedDirectives(project, path),
    )) {
      const known = (former ??= new FormerDirectives(base.snapshot, formerPaths.get(path) ?? path, file));
      const added = directive.rules.map(asciiLower).filter((rule) => !known.had(rule, directive));
      const hidden = hides?.filter(({ finding }) => added.includes("*") || added.includes(asciiLower(finding.ruleId)));
      // Replacing "*" by named rules looks narrower. But the gate counts what "*" silences and accepts what is named,
      // so it is harmless only if the named rules hide nothing.
      const onlyNarrows = hidden?.length === 0 && known.had("*", directive);
      if (added.length === 0 || onlyNarrows || endOf(directive) < project.snapshot.now) continue;
      const term = directive.expiresAt === undefined ? "" : `, ${termInWords(endOf(directive))}`;
      const unseen = span.end === 0 ? " An editor does not show it, because the file claims to be UTF-16." : "";
      const message = `Inline text newly silences ${extent}${term}.${unseen}`;
      const isOfOneRule = added.length === 1 && added[0] !== "*";
      const loosening = {
        kind: "inline",
        message,
        reason,
        isOfOneRule,
        findings: [],
        location: () => ({ file, span }),
      };
      changes.found.push(loosening);
      for (const reported of hidden ?? []) if (!changes.behind.has(reported)) changes.behind.set(reported, loosening);
    }
    yield 0;
  }
  return changes;
}
