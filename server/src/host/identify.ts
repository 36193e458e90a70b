// Tells whether a file on disk is ours from as little of it as possible, and reads those that are.
import {
  formatByName,
  glanceLength,
  mayBeOurs,
  megabyte,
  pastSizeLimit,
  recognitionLength,
  recognize,
  recognizeAgain,
  sizeLimitOf,
  type Format,
  type SourceFile,
} from "../analysis";
import { pagedSource } from "./paged-text";
import { decode, failedRead, unread, withFile } from "./read";

const largestHeldDatabase = 64 * megabyte;

/** Throws where the file cannot be read and its name does not tell. */
export function formatOnDisk(path: string, earlier?: Format): Format | undefined {
  const named = formatByName(path);
  if (named) return named;
  try {
    return withFile(path, (file) => {
      const beginning = (length: number): SourceFile["text"] => {
        const text = decode(path, file.bytes(0, length)).text;
        return file.stats.size <= length
          ? text
          : { length: file.stats.size, slice: (start, end) => text.slice(start, end) };
      };
      const glance = beginning(glanceLength);
      if (!earlier && !mayBeOurs(path, glance.slice(0))) return undefined;
      if (file.stats.size <= glanceLength) return recognizeAgain(path, glance, earlier);
      // The two large formats show in their first lines.
      const format = recognize(path, glance);
      return format === "predicates" || format === "report"
        ? format
        : recognizeAgain(path, beginning(recognitionLength), earlier);
    });
  } catch (error) {
    const likely = earlier ?? recognize(path, "");
    if (likely) return likely;
    throw error;
  }
}

export function readAs(path: string, format: Format): SourceFile {
  return readUpTo(path, sizeLimitOf(format), format === "predicates");
}

export function readUpTo(path: string, limit: number, mayPage = false): SourceFile {
  try {
    return withFile(path, (file) => {
      const { size } = file.stats;
      if (size > limit) return unread(path, pastSizeLimit("The file", limit));
      return mayPage && size > largestHeldDatabase ? pagedSource(path, file) : decode(path, file.bytes(0, size));
    });
  } catch (error) {
    return failedRead(path, error);
  }
}
