// The parts that several rules' examples share.

/** A short report of `SKILL_REMOTE_EXEC` on "curl | sh" in each file, one target a line. */
export function reportOn(paths: readonly string[], extra = ""): string {
  const finding = (path: string): string =>
    `{ "rule_id": "SKILL_REMOTE_EXEC", "artifact_path": "${path}", "match_value": "curl | sh", "matched_on": "document", "severity": "high", "recommended_action": "block" }`;
  const target = (path: string): string =>
    `{ "skill_name": "example", "skill_path": "${path}", "timestamp": "2030-01-01T00:00:00Z",${extra}\n   "findings": [${finding(path)}] }`;
  return `--- artifacts/current.json\n[${paths.map(target).join(",\n ")}]`;
}

export function sampleWith(lines: string): string {
  return `{ "schema": "ground-truth-v1", "generatedAt": "2030-01-01T00:00:00Z", "generator": { "name": "manual", "version": "1" },
  "entryPoints": [{ "symbolId": "sym:java:main", "phase": "main", "source": "main" }],${lines}
  "sampleId": "sample:java:shop:001" }`;
}

/** A sample whose one target has these lines in `expected`. */
export function targetWith(expected: string, after = ""): string {
  return `\n--- ground-truth.json\n${sampleWith(`
  "targets": [{ "symbolId": "sym:java:lookup", "reasoning": "Called by main", "expected": { "confidence": 0.9,${expected}
  } }],${after}`)}`;
}

export const reachableDirectly = `\n    "latticeState": "SR", "bucket": "direct", "reachable": true`;

export const hashOfTrue =
  "9120cd5faef07a08e971ff024a3fcbea1e3a6b44142a6d82ca28c6c42e4f852595bcf53d81d776f10541045abdb7c37950629415d0dc66c8d86c64a5606d32de";

export function databaseWith(entries: string): string {
  return `\n--- machines.json\n{ "a.bcm": { "sha512": "${"0".repeat(128)}",\n  "formalism": "EVENTB", "gathered-predicates": [${entries}\n] } }`;
}

/** A database whose one entry has these lines besides its predicate and hash. */
export function entryWith(lines: string): string {
  return databaseWith(`\n  { "predicate": "true", "sha512": "${hashOfTrue}",${lines}\n  }`);
}
