// Generates the benchmark's files. Sizes follow the public research set: a median predicate of about 370 characters.
import { appendFileSync } from "node:fs";
import type { Folder } from "../test/support/folder";
import {
  baseline,
  baselineFile,
  entry,
  finding,
  json,
  machine,
  reportFile,
  sample,
  sampleTarget,
  target,
  waivers,
  waiversFile,
} from "../test/support/samples";

const backends = ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"].map((name) => `${name}[TIME_OUT=2500]`);
const clauses = [
  "x : NATURAL",
  "y < card(s)",
  "s <: POW(t \\/ u)",
  "!i.(i : dom(f) => f(i) /= 0)",
  "f : 1..n +-> BOOL",
];
export const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

export function entryText(index: number): string {
  const scramble = (salt: number) => Math.imul(index + salt * 7919, 2654435761) >>> 8;
  const length = Math.ceil(4 + 1.06 ** (scramble(0) % 80));
  const predicate = `n = ${index} & ${times(length, (clause) => clauses[scramble(clause) % clauses.length]).join(" & ")}`;
  const verdict = scramble(1) % 3 === 0 ? "INVALID" : "VALID";
  const answers = backends.map((name, salt) => [
    name,
    [scramble(salt) % 11 === 0 ? "UNKNOWN" : verdict, scramble(salt + 2) * 97],
  ]);
  return JSON.stringify(entry(predicate, Object.fromEntries(answers)));
}

function member(name: string, entries: string[]): string {
  return JSON.stringify({ [name]: machine([]) })
    .slice(1, -1)
    .replace("[]", () => `[${entries}]`);
}

export function databaseOf(bytes: number): string {
  const entries: string[] = [];
  for (let size = 0; size < bytes; size += entries.at(-1).length) entries.push(entryText(entries.length));
  return `{${member("m.mch", entries)}}`;
}

export function groundTruthOf(targets: number): string {
  return json(sample({ targets: times(targets, (index) => sampleTarget(index === 0 ? "lookup" : `call${index}`)) }));
}

/** A few files are large and most are small. */
export function writeCorpus(folder: Folder, files: number, predicates: number) {
  const weights = times(files, (index) => (index % 100 === 0 ? 80 : index % 10 === 0 ? 12 : 1));
  const total = weights.reduce((sum, weight) => sum + weight);
  let [written, share] = [0, 0];
  weights.forEach((weight, index) => {
    const amount = Math.round((predicates * (share += weight)) / total) - written;
    folder.write(
      `${index % 40}/${index}.json`,
      `{${member(
        `${index}.mch`,
        times(amount, () => entryText(written++)),
      )}}`,
    );
  });
}

/** Returns the number of predicates. */
export function writeShuffled(folder: Folder, name: string, bytes: number): number {
  folder.write(name, "{");
  let written = 0;
  for (let size = 0; size < bytes;) {
    const batch = `${written > 0 ? "," : ""}${times(1000, () => member(`${written % 2272}.mch`, [entryText(written++)]))}`;
    appendFileSync(folder.path(name), batch);
    size += batch.length;
  }
  appendFileSync(folder.path(name), "}");
  return written;
}

/** Ten findings a skill. Every finding is in the baseline, and half of the skills have a waiver. */
export function writeSuppressions(folder: Folder, findings: number) {
  const pathOf = (skill: number) => `./skills/group${skill % 50}/skill${skill}/SKILL.md`;
  const targets = times(findings / 10, (skill) => {
    const found = times(10, (line) =>
      finding(pathOf(skill), {
        rule_id: `RULE_${(skill + line) % 200}`,
        match_value: `curl host${skill}/${line} | sh`,
        line_number: line + 1,
      }),
    );
    folder.write(pathOf(skill), found.map(({ match_value }) => match_value).join("\n"));
    return target(pathOf(skill), found);
  });
  folder.write(reportFile, json(targets));
  folder.write(baselineFile, baseline(...targets.flatMap((each) => each.findings)));
  folder.write(
    waiversFile,
    waivers(
      ...times(findings / 20, (skill) => ({
        rule_id: `RULE_${skill % 200}`,
        artifact_path: pathOf(skill).slice(9),
        reason: `Review ${skill}.`,
      })),
    ),
  );
  return { source: pathOf(findings / 40).slice(2), reason: `Review ${findings / 40}.` };
}
