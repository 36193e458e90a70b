// Keeps a file recognised while it is half typed or half written.
import { parseValidJson } from "../syntax/json";
import type { Text } from "../syntax/text";
import { parses } from "../syntax/tree";
import { parseYaml } from "../syntax/yaml";
import { formatByName, glanceLength, recognitionLength, recognize, type Format } from "./recognize";

/** A file stops being ours only when it is a sound file of another kind. */
export function recognizeAgain(path: string, text: Text, earlier: Format | undefined): Format | undefined {
  if (earlier && text.length > recognitionLength && recognize(path, text.slice(0, glanceLength)) === earlier)
    return earlier;
  const format = recognize(path, text);
  // A schema version alone is taken for waivers, which is only a guess.
  const guessed = format === "waivers" && !formatByName(path) && !text.slice(0, recognitionLength).includes("waivers");
  if (guessed && (earlier === "baseline" || earlier === "policy")) return earlier;
  if (format || !earlier) return format;
  if (text.length > recognitionLength) return earlier;
  const whole = text.slice(0);
  if (/^\s*(\{\s*\}|\[\s*\]|[\w-]+)?\s*$/.test(whole)) return earlier;
  const mayBeYaml = earlier === "waivers" || earlier === "baseline" || earlier === "policy";
  return parseValidJson(whole) || (mayBeYaml && parses(parseYaml(whole))) ? undefined : earlier;
}
