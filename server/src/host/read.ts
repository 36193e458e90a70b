// Reads regular files, and nothing else: a path in a report could name a device or a pipe.
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { isUtf8 } from "node:buffer";
import { closeSync, constants, fstatSync, openSync, readSync, statSync, type Stats } from "node:fs";
import type { Failure } from "../core/host";
import { megabyte, type Encoding, type SourceFile } from "../syntax/source";

export interface OpenFile {
  readonly stats: Stats;
  /** Shorter than asked at the end of the file. They are put into `room`, where that is given. */
  bytes(start: number, length: number, room?: Buffer): Buffer;
}

const causes: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EBUSY: "another program has locked it",
  ENOENT: "it does not exist, or is a broken link",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on file sizes",
  EROFS: "the disk is read-only",
  ELOOP: "it is a loop of links",
};

export function withFile<T>(path: string, use: (file: OpenFile) => T): T {
  // Merely opening a device can have effects. One swapped in after this test must still not block.
  if (!statSync(path).isFile()) throw new Error("it is not a regular file");
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    const bytes = (start: number, length: number, room?: Buffer): Buffer => {
      const size = Math.max(0, Math.min(length, stats.size - start));
      const buffer = room ?? Buffer.allocUnsafe(size);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, size, start));
    };
    return use({ stats, bytes });
  } finally {
    closeSync(descriptor);
  }
}

export function decode(path: string, bytes: Buffer): SourceFile {
  return { path, text: legacyHookDecode(bytes), encoding: encodingOf(bytes) };
}

export function encodingOf(bytes: Buffer, whole = true): Encoding {
  const marked = getBOMEncoding(bytes);
  if (marked && marked !== "utf-8") return "utf-16";
  return whole && !isUtf8(bytes) ? "invalid" : marked ? "utf-8-bom" : "utf-8";
}

export function tooLarge(sizeLimit: number): Failure {
  return { failure: `it is larger than the limit of ${sizeLimit / megabyte} MB` };
}

export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return causes[code] ?? (code || message);
}
