// The rules on predicate databases.

export { backendsContradict } from "./backends-contradict";
export { duplicatePredicate } from "./duplicate-predicate";
export { invalidMachinePath } from "./invalid-machine-path";
export { lateMachineField } from "./late-machine-field";
export { legacyAnswer } from "./legacy-answer";
export { machineHashMismatch } from "./machine-hash-mismatch";
export { malformedDumpLine } from "./malformed-dump-line";
export { nullTime } from "./null-time";
export { placeholderHash } from "./placeholder-hash";
export { predicateHashMismatch } from "./predicate-hash-mismatch";
export { strayDumpText } from "./stray-dump-text";
