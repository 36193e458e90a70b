// What a file's diagnostics depend on, so that a server can skip the files that an edit cannot have changed.
import type { ParsedFile } from "../formats/read";
import { countExpired } from "../formats/skill-veil/selector-file";
import type { Snapshot } from "../workspace/snapshot";

const hour = 3_600_000;

export function inputsOf(snapshot: Snapshot, subject: ParsedFile): unknown[] {
  const project = snapshot.projectOf(subject.file.path);
  const always = [subject, project.settings];
  switch (subject.format) {
    case "ground-truth":
      return [...always, ...snapshot.namesakesOf(subject)];
    case "waivers":
    case "policy": {
      const expired = countExpired(subject, snapshot.now);
      return [...always, project.evidence, project.uses(subject), expired, Math.floor(snapshot.now / hour)];
    }
    case "baseline":
      return [...always, project.evidence, project.uses(subject)];
    case "config":
      return [...always, snapshot.disk];
    default:
      return always;
  }
}

/** When an entry next expires, or its days left may read differently. */
export function nextChangeOfTime({ files, now }: Snapshot): number {
  let next = (Math.floor(now / hour) + 1) * hour;
  for (const file of files.values()) {
    if (file.format !== "waivers" && file.format !== "policy") continue;
    for (const { expiry } of file.entries)
      if (expiry && expiry.milliseconds >= now) next = Math.min(next, expiry.milliseconds + 1);
  }
  return next;
}
