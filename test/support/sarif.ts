import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import assert from "node:assert/strict";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";

/** Returns the log's results. */
export function assertValidSarif(text: string) {
  const log = JSON.parse(text);
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  assert.ok(ajv.validate(schema, structuredClone(log)), ajv.errorsText());
  return log.runs[0].results;
}
