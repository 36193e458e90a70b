// Keeps a file recognised while it is half typed or half written.
import { parseValidJson } from "../syntax/json";
import type { Text } from "../syntax/text";
import { parses } from "../syntax/tree";
import { parseYaml } from "../syntax/yaml";
import { recognitionLength, recognize, type Format } from "./recognize";

/** A file stops being ours only when it is a sound file of another kind. */
export function recognizeAgain(path: string, text: Text, earlier: Format | undefined): Format | undefined {
  const format = recognize(path, text);
  if (format || !earlier) return format;
  if (text.length > recognitionLength) return earlier;
  const whole = text.slice(0);
  if (/^\s*(\{\s*\}|\[\s*\]|[\w-]+)?\s*$/.test(whole)) return earlier;
  const mayBeYaml = earlier === "waivers" || earlier === "baseline" || earlier === "policy";
  return parseValidJson(whole) || (mayBeYaml && parses(parseYaml(whole))) ? undefined : earlier;
}
