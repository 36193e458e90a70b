// Every rule, in the order of the reference.
import { duplicateKey } from "./any-format/duplicate-key";
import { schemaViolation } from "./any-format/schema-violation";
import { syntaxError } from "./any-format/syntax-error";
import { unknownProperty } from "./any-format/unknown-property";
import { unreadableFile } from "./any-format/unreadable-file";
import { baselinePathDrift } from "./baselines/baseline-path-drift";
import { blanketInlineIgnore } from "./baselines/blanket-inline-ignore";
import { malformedFingerprint } from "./baselines/malformed-fingerprint";
import { reportFiltered } from "./baselines/report-filtered";
import { staleBaselineEntry } from "./baselines/stale-baseline-entry";
import { contradictoryVerdict } from "./ground-truth/contradictory-verdict";
import { duplicateSampleId } from "./ground-truth/duplicate-sample-id";
import { duplicateSymbol } from "./ground-truth/duplicate-symbol";
import { gateTooLenient } from "./ground-truth/gate-too-lenient";
import { invalidPurl } from "./ground-truth/invalid-purl";
import { malformedVulnId } from "./ground-truth/malformed-vuln-id";
import { pathEndpointMismatch } from "./ground-truth/path-endpoint-mismatch";
import { pathLengthMismatch } from "./ground-truth/path-length-mismatch";
import { unexpectedBucket } from "./ground-truth/unexpected-bucket";
import { unexpectedTier } from "./ground-truth/unexpected-tier";
import { unknownTargetSymbol } from "./ground-truth/unknown-target-symbol";
import { backendsContradict } from "./predicates/backends-contradict";
import { duplicatePredicate } from "./predicates/duplicate-predicate";
import { lateMachineField } from "./predicates/late-machine-field";
import { legacyAnswer } from "./predicates/legacy-answer";
import { machineHashMismatch } from "./predicates/machine-hash-mismatch";
import { placeholderHash } from "./predicates/placeholder-hash";
import { predicateHashMismatch } from "./predicates/predicate-hash-mismatch";
import { blankReason } from "./selectors/blank-reason";
import { duplicateEntry } from "./selectors/duplicate-entry";
import { expiredEntry } from "./selectors/expired-entry";
import { expiresSoon } from "./selectors/expires-soon";
import { globInPath } from "./selectors/glob-in-path";
import { invalidExpiry } from "./selectors/invalid-expiry";
import { noSelector } from "./selectors/no-selector";
import { pathSpansFiles } from "./selectors/path-spans-files";
import { shadowedEntry } from "./selectors/shadowed-entry";
import { shortRelativePath } from "./selectors/short-relative-path";
import { unusedEntry } from "./selectors/unused-entry";
import type { Rule } from "./rule";

export const ruleGroups: Readonly<Record<string, readonly Rule[]>> = {
  "Any format": [syntaxError, schemaViolation, duplicateKey, unknownProperty, unreadableFile],
  "Waivers and overrides": [
    shortRelativePath,
    noSelector,
    blankReason,
    duplicateEntry,
    invalidExpiry,
    expiredEntry,
    expiresSoon,
    globInPath,
    pathSpansFiles,
    unusedEntry,
    shadowedEntry,
  ],
  "Baselines and reports": [
    staleBaselineEntry,
    baselinePathDrift,
    malformedFingerprint,
    reportFiltered,
    blanketInlineIgnore,
  ],
  "Ground truth": [
    duplicateSymbol,
    unknownTargetSymbol,
    contradictoryVerdict,
    pathLengthMismatch,
    pathEndpointMismatch,
    gateTooLenient,
    unexpectedBucket,
    unexpectedTier,
    invalidPurl,
    malformedVulnId,
    duplicateSampleId,
  ],
  "Predicate databases": [
    predicateHashMismatch,
    machineHashMismatch,
    placeholderHash,
    backendsContradict,
    duplicatePredicate,
    legacyAnswer,
    lateMachineField,
  ],
};

export const rules: readonly Rule[] = Object.values(ruleGroups).flat();
