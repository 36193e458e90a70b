// Reads a file with its format's reader, or says why it cannot be read.

import { hash } from "node:crypto";
import { limits, pastSizeLimit, unread, type SourceFile } from "../syntax/source";
import { formatNamed, type Format, type FormatName, type Subject, type Subjects, type Unreadable } from "./format";
import { isFailure } from "./host";
import { cached, cachedInSteps, type Snapshot } from "./snapshot";
import { Pending, type Steps } from "../base/steps";

/** Undefined where there is no such file. */
export function readAs<Name extends FormatName>(
  snapshot: Snapshot,
  name: Name,
  path: string,
): Subjects[Name] | Unreadable | undefined {
  return readings(snapshot, `${name} ${path}`) as Subjects[Name] | Unreadable | undefined;
}

/** Frees a closed file that nothing else depends on. */
export function unload(snapshot: Snapshot, format: Format | undefined, path: string): void {
  if (format?.standsAlone && !snapshot.buffer(path)) readings.unload(snapshot, `${format.name} ${path}`);
}

/** The text that a format's reader would get, for a caller that reads it in another way. */
export function* sourceInSteps(
  snapshot: Snapshot,
  format: Pick<Format, "sizeLimit" | "pagedAbove" | "standsAlone">,
  path: string,
): Steps<SourceFile | undefined> {
  const buffer = snapshot.buffer(path);
  if (buffer || (snapshot.kind(path) ?? "folder") === "folder") return buffer;
  // Watchers report a change to a link's target under the target's path, so depend on that path too.
  const host = snapshot.hostAt(snapshot.hostAt(path).realPath(path));
  // A server may still point into a file that has just been overwritten, unless no other file's results depend on it.
  const request = [
    path,
    format.sizeLimit,
    format.standsAlone || !snapshot.answersInPart ? format.pagedAbove : undefined,
  ] as const;
  return host.readInSteps ? yield* host.readInSteps(...request) : host.read(...request);
}

export function whyUnreadable({ failure, encoding, text }: SourceFile, format: Format): string | undefined {
  if (failure) return failure;
  if (text.length > format.sizeLimit) return pastSizeLimit("The file", format.sizeLimit);
  if (encoding === "invalid") return "The file is not valid UTF-8. Save it as UTF-8.";
  if (encoding === "utf-16" && format.utf8OnlyFor)
    return `The file is UTF-16. ${format.utf8OnlyFor} reads only UTF-8 and rejects it.`;
  return undefined;
}

/** For text that could not be read to its end, as when a paged file is replaced meanwhile. */
export function interrupted({ path }: SourceFile, error: unknown): Unreadable {
  const cause = `The file cannot be read: ${(error as Error).message}.`;
  return { format: "unreadable", file: unread(path, cause), cause };
}

const readings = cachedInSteps<Subject | undefined>(function* (snapshot, key, previous) {
  const [name = ""] = key.split(" ", 1);
  const format = formatNamed(snapshot, name);
  const file = format && (yield* sourceInSteps(snapshot, format, key.slice(name.length + 1)));
  if (!file) return undefined;
  const cause = whyUnreadable(file, format);
  if (cause !== undefined) return { format: "unreadable", file, cause };
  // The text is often the same after a file is opened, saved or touched. Returning the old value spares its readers.
  const earlier = previous?.format === "unreadable" ? undefined : previous;
  if (earlier?.file.text === file.text && earlier.file.encoding === file.encoding) return earlier;
  try {
    const read = format.read(file, earlier, snapshot);
    return "next" in read ? yield* read : read;
  } catch (error) {
    if (error instanceof Pending) throw error;
    return interrupted(file, error);
  }
});

/** Of the file on disk. */
export const sha512Of = cached((snapshot, path) => {
  const bytes = snapshot.hostAt(path).bytes(path, limits.agentFileSize);
  return isFailure(bytes) ? bytes : hash("sha512", bytes);
});
