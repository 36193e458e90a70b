// What a file on disk holds. An open document's unsaved text plays no part, because a scan reads the disk.

import { isDeepStrictEqual } from "node:util";
import { isFailure } from "../../core/host";
import { sha512Of } from "../../core/read";
import { cached, type Snapshot } from "../../core/snapshot";
import { limits } from "../../syntax/source";
import { stringOf } from "../../syntax/tree";
import type { FileStamp } from "../files/report";

const textName =
  /\.(mdc?|mdx|markdown|txt|rst|html?|svg|xml|json[cl5]?|ya?ml|toml|env|cfg|conf|ini|(ba|z|k|fi)?sh|py|ps[md]?1|bat|cmd|[cm]?[jt]sx?|rb|pl|rs|go|php|\w*rules|goosehints)$/i;
const binaryName =
  /\.(png|jpe?g|gif|webp|avif|ico|bmp|tiff?|psd|pdf|(doc|xls|ppt)x?|zip|t?gz|bz2|xz|7z|mp[34]|mov|webm|wav|ogg|[ot]tf|woff2?|onnx|safetensors|gguf|parquet|sqlite|wasm)$/i;
const lfsPointer = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\s+(ext-\S+ \S+\s+)*oid sha256:\w+\s+size \d+\s*$/;
const noise = /[^\P{Cc}\s]|\ufffd/gu;
/** Longer than the mark that begins a binary format, such as "SQLite format 3". */
const opensWithText = /^#!|^(?!%PDF)([^]{10,}\n|[^]{32})/;
const sampleLength = 8000;
const digestLength = 32;

export const factsOf = cached((snapshot, path) => snapshot.hostAt(path).stat(path), isDeepStrictEqual);

/** Empty where it cannot be read. */
export function textOnDisk(snapshot: Snapshot, path: string): string {
  return snapshot.hostAt(path).read(path, limits.agentFileSize).text.slice(0);
}

/**
 * A NUL byte alone does not make a file binary: a shell runs such a script, and an agent reads such a page. So it must
 * also have no text file's name, not open with text, and have a beginning that is more than a tenth noise.
 * A "pointer" is what Git LFS leaves in place of a file that it has not fetched, unless that is plainly binary.
 */
export const natureOf = cached((snapshot, path): "text" | "binary" | "pointer" => {
  if (textName.test(path) && (factsOf(snapshot, path)?.size ?? 0) >= 1024) return "text";
  const text = snapshot.hostAt(path).peek(path);
  const sample = isFailure(text) ? "" : text.slice(0, sampleLength);
  if (lfsPointer.test(sample)) return binaryName.test(path) ? "binary" : "pointer";
  if (textName.test(path) || !sample.includes("\0") || opensWithText.test(sample.split(noise, 1)[0] ?? ""))
    return "text";
  const rest = sample.replaceAll("\0", "");
  return (rest.match(noise)?.length ?? 0) >= rest.length / 10 ? "binary" : "text";
});

export function stampOf(size: number, changed: number, sha512: string): FileStamp {
  return `${size} ${changed} ${sha512.slice(0, digestLength)}`;
}

/**
 * Whether the file is still what a scan stamped. Equal size and time are enough. A checkout or a copy changes the time,
 * and then the digest decides.
 */
export function isAsStamped(snapshot: Snapshot, path: string, stamp: FileStamp | undefined): boolean {
  const facts = factsOf(snapshot, path);
  const [size, changed, digest] = String(stamp).split(" ");
  if (facts?.kind !== "file" || facts.size !== Number(size)) return false;
  return facts.changed === Number(changed) || stringOf(sha512Of(snapshot, path))?.slice(0, digestLength) === digest;
}
