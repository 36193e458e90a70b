// The rules on any format.

export { duplicateKey } from "./duplicate-key";
export { schemaViolation } from "./schema-violation";
export { syntaxError } from "./syntax-error";
export { unknownProperty } from "./unknown-property";
export { unreadableFile } from "./unreadable-file";
