// The part that several rules' examples share.

/** A short report of `SKILL_REMOTE_EXEC` on "curl | sh" in each file, one target a line. */
export function reportOn(paths: readonly string[], extra = ""): string {
  const finding = (path: string): string =>
    `{ "rule_id": "SKILL_REMOTE_EXEC", "artifact_path": "${path}", "match_value": "curl | sh", "matched_on": "document", "severity": "high", "recommended_action": "block" }`;
  const target = (path: string): string =>
    `{ "skill_name": "example", "skill_path": "${path}", "timestamp": "2030-01-01T00:00:00Z",${extra}\n   "findings": [${finding(path)}] }`;
  return `--- artifacts/current.json\n[${paths.map(target).join(",\n ")}]`;
}
