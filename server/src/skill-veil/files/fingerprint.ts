// The scanner's fingerprint of a finding.
import { hash } from "node:crypto";
import { recordOf } from "../../syntax/tree";

export function fingerprint(
  ruleId: string,
  artifactPath: string | undefined,
  matchValue: string,
  matchedOn: string,
): string {
  return hash(
    "sha256",
    `${ruleId}\0${artifactPath ?? "\0<missing-path>"}\0${asciiLower(matchValue)}\0${matchedOn}`,
    "hex",
  );
}

/** The scanner lowers A to Z alone; `toLowerCase` would change accented letters, and with them the hash. */
export function asciiLower(text: string): string {
  return /[\u0080-\uffff]/.test(text)
    ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    : text.toLowerCase();
}

export function isFingerprint(text: string): boolean {
  return text.length === 64 && !/[^0-9a-f]/.test(text);
}

/** The display form of `matched_on`, or undefined for a form that the scanner does not write. */
export function displayMatchedOn(matchedOn: unknown): string | undefined {
  if (matchedOn === "document") return matchedOn;
  const { section, code_block: codeBlock, referenced_file: file } = recordOf(matchedOn);
  if (section) return prefixed("section:", recordOf(section).name);
  if (codeBlock) return prefixed("code_block:", recordOf(codeBlock).language ?? "unknown");
  return prefixed("file:", recordOf(file).path);
}

function prefixed(prefix: string, name: unknown): string | undefined {
  return typeof name === "string" ? prefix + name : undefined;
}
