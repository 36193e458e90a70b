// The rules on ground truth.

export { contradictoryVerdict } from "./contradictory-verdict";
export { duplicateSampleId } from "./duplicate-sample-id";
export { duplicateSymbol } from "./duplicate-symbol";
export { gateTooLenient } from "./gate-too-lenient";
export { invalidPurl } from "./invalid-purl";
export { malformedVulnId } from "./malformed-vuln-id";
export { pathEndpointMismatch } from "./path-endpoint-mismatch";
export { pathLengthMismatch } from "./path-length-mismatch";
export { unexpectedBucket } from "./unexpected-bucket";
export { unexpectedTier } from "./unexpected-tier";
export { unknownTargetSymbol } from "./unknown-target-symbol";
