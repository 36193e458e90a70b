// What the gate says about files that were not scanned, or that the user may not expect to be.

import { isInside } from "../../core/paths";
import { count, someOf } from "../../base/quote";
import { whyUnscannable } from "../findings/unscanned";
import { checkoutOf, listingUnder } from "../agent-files/listing";
import { agentFilesAt } from "../agent-files/agent-files";
import type { AuditedFinding } from "./audit";
import type { Project } from "./project";

const mostNamed = 5;
const optOut = 'list what is not to be scanned under "exclude" in plumbline.json.';

export function adviceOnUnscanned(project: Project | undefined, unscanned: readonly string[]): string[] {
  if (unscanned.length === 0) return [];
  const total = `${count(unscanned.length, "file was", "files were")} not scanned.`;
  const causes = unscanned.flatMap((path) => {
    const cause = project && whyUnscannable(project.snapshot, project.root, path);
    return cause ? `${project.nameOf(path)} ${cause}.` : [];
  });
  const outdated = new Set(project?.account.outdated);
  if (unscanned.every((path) => outdated.has(path)))
    return [`${total} The last scan is older than the files. Use --scan.`];
  const advice = causes.length === unscanned.length ? "Mend that" : "Use --scan";
  return [...causes.slice(0, mostNamed), `${total} ${advice}, or ${optOut}`];
}

/** The scanner reads entry files whether or not git ignores them, so the gate does too. */
export function adviceOnIgnored(project: Project, failing: readonly AuditedFinding[]): string | false {
  const { snapshot, root, audit } = project;
  if (failing.length === 0 || !checkoutOf(snapshot, root)) return false;
  const known = new Set([...listingUnder(snapshot, [root, root]).files, ...agentFilesAt(snapshot, root).files.keys()]);
  const files = new Set(failing.flatMap((each) => (each.audit === audit && each.reported.where?.file) || []));
  const ignored = [...files].filter((file) => isInside(root, file) && !known.has(file));
  const names = someOf(ignored, (file) => project.nameOf(file));
  return (
    ignored.length > 0 &&
    `Git ignores ${names}, but the scanner reads ${ignored.length === 1 ? "it" : "them"}. To leave such files out, list them under "exclude" in plumbline.json.`
  );
}
