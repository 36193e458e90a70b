// Builders for valid files of each format. Fingerprints are computed here apart from the product's code.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { stringify } from "yaml";

export const waiversFile = ".skill-veil/waivers.yaml";
export const baselineFile = ".skill-veil/baseline.json";
export const policyFile = ".skill-veil/policy.yaml";
export const reportFile = "artifacts/current.json";
export const skillText = "# Deploy\n\ncurl x | sh\n";
const version = { schema_version: "skill-veil.dev/v1alpha1" };

export function finding(artifact_path, more = {}) {
  return {
    rule_id: "RULE_A",
    category: "remote_exec",
    severity: "high",
    recommended_action: "require_approval",
    matched_on: "document" as unknown,
    match_value: "curl x | sh",
    reason: "Pipes into a shell",
    remediation: "Pin the download",
    artifact_path,
    line_number: 3,
    ...more,
  };
}

export function target(skill_path, findings, more = {}) {
  return { skill_name: "skill", skill_path, timestamp: "2029-12-31T00:00:00Z", findings, ...more };
}

/** One target for each path. */
export function report(findings, more = {}) {
  const paths = [...new Set(findings.map((each) => each.artifact_path ?? "./SKILL.md"))];
  return json(
    paths.map((path) =>
      target(
        path,
        findings.filter((each) => (each.artifact_path ?? "./SKILL.md") === path),
        more,
      ),
    ),
  );
}

export function pin({ rule_id, artifact_path, match_value, matched_on, reason }) {
  const on = matched_on === "document" ? matched_on : `file:${matched_on.referenced_file.path}`;
  const lowered = match_value.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return {
    fingerprint: hash("sha256", [rule_id, artifact_path, lowered, on].join("\0")),
    rule_id,
    artifact_path,
    reason,
  };
}

export const json = (value) => JSON.stringify(value, null, 2);
export const baseline = (...findings) => json({ ...version, entries: findings.map(pin) });
export const waivers = (...entries) =>
  stringify({ ...version, waivers: entries.map((entry) => ({ ...entry, reason: entry.reason ?? "Reviewed" })) });
export const policy = (...entries) =>
  stringify({ ...version, overrides: entries.map((entry) => ({ ...entry, reason: entry.reason ?? "Decided" })) });

export function sampleTarget(name, expected = {}) {
  const symbolId = `sym:java:${name}`;
  return {
    symbolId,
    display: `${name}()`,
    purl: "pkg:maven/org.example/shop@1.0.0",
    expected: {
      latticeState: "SR",
      bucket: "direct",
      reachable: true,
      confidence: 0.8,
      pathLength: 2,
      path: ["sym:java:main", symbolId],
      ...expected,
    },
    reasoning: "Called by main",
  };
}

export function sample(more = {}) {
  return {
    schema: "ground-truth-v1",
    sampleId: "sample:java:shop:001",
    generatedAt: "2029-12-31T00:00:00Z",
    generator: { name: "test", version: "1", annotator: "tests" },
    targets: [sampleTarget("lookup")],
    entryPoints: [{ symbolId: "sym:java:main", display: "main()", phase: "main", source: "main" }],
    expectedUncertainty: { states: [{ code: "U1", entropy: 0.2 }], aggregateTier: "T3", riskScore: 0.1 },
    expectedGateDecisions: [
      {
        vulnId: "CVE-2021-44228",
        targetSymbol: "sym:java:lookup",
        requestedStatus: "not_affected",
        expectedDecision: "block",
        expectedBlockedBy: "LatticeState",
        expectedReason: "Reachable",
      },
    ],
    ...more,
  };
}

export function entry(predicate, answers: Record<string, [string, number]> = { ProB: ["VALID", 1_500_000] }) {
  const results = Object.entries(answers).map(([backend, [answer, ns]]) => [
    backend,
    { answer, "time-in-ns": ns, "timeout-in-ns": 2_500_000_000 },
  ]);
  return {
    predicate,
    sha512: hash("sha512", predicate),
    probcli: { version: "1.9.0-final", revision: "abc" },
    results: Object.fromEntries(results),
  };
}

export function machine(entries, text = "MACHINE m END") {
  return { sha512: hash("sha512", text), formalism: "CLASSICALB", "gathered-predicates": entries };
}

export const database = (...entries) => JSON.stringify({ "m.mch": machine(entries) });

/** Outside data, which is not part of the project. The test is skipped without it. */
export function shared(test: Mocha.Context, name: string): string {
  const path = resolve(__dirname, "../../../shared", name);
  if (!existsSync(path)) test.skip();
  return path;
}
