// Paths as the scanner compares them: by Rust's components, never resolved against a disk.

/** Where the scan ran. On Windows, a backslash separates too. */
export type Platform = "posix" | "windows";

export interface ScannerPath {
  readonly text: string;
  readonly absolute: boolean;
  /** A root is the component "/". A leading "." is a component; an inner one is not. */
  readonly components: readonly string[];
  /** How many components count towards `suffixFloor`: all but the root. */
  readonly length: number;
}

/** The fewest components with which a path matches as a suffix. */
export const suffixFloor = 3;

export function parsePath(text: string, platform: Platform = "posix"): ScannerPath {
  const drive = platform === "windows" ? /^[a-z]:/i.exec(text)?.[0] : undefined;
  const parts = text.slice(drive?.length).split(platform === "windows" ? /[\\/]/ : "/");
  const rooted = parts.length > 1 && parts[0] === "";
  const components = parts.filter((part, index) => part !== "" && (part !== "." || index === 0));
  if (rooted) components.unshift("/");
  if (drive) components.unshift(drive.toUpperCase());
  const absolute = rooted && (platform === "posix" || drive !== undefined || parts[1] === "");
  return { text, absolute, components, length: components.length - Number(rooted) };
}

/**
 * The scanner's rule for a waiver's or override's path. Two paths match if their text is equal, or if one is a suffix
 * of the other with at least `suffixFloor` components. Two absolute paths must be equal.
 */
export function pathsMatch(a: ScannerPath, b: ScannerPath): boolean {
  if (a.text === b.text) return true;
  if (a.absolute && b.absolute) return false;
  return (
    (b.length >= suffixFloor && endsWith(a.components, b.components)) ||
    (a.length >= suffixFloor && endsWith(b.components, a.components))
  );
}

export function endsWith(whole: readonly string[], tail: readonly string[]): boolean {
  const offset = whole.length - tail.length;
  return offset >= 0 && tail.every((component, index) => whole[offset + index] === component);
}

/** The folder and file names alone, as a person reads the path. */
export function namesOf(text: string): string[] {
  return text
    .split(/[\\/]/)
    .filter((part, index) => part !== "" && part !== "." && !(index === 0 && /^[a-z]:$/i.test(part)));
}

export function platformOf(path: string): Platform {
  return /^[a-z]:[\\/]/i.test(path) || (path.includes("\\") && !path.startsWith("/") && !path.startsWith("./"))
    ? "windows"
    : "posix";
}

/** On either platform. */
export function isAbsolute(path: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(path);
}

export function isFromDot(path: string): boolean {
  return /^\.[\\/]/.test(path);
}

/** An editor and a file system can spell one accent in different ways. */
export function unicodeFormsOf(text: string): string[] {
  return /[^ -~]/.test(text) ? [...new Set([text, text.normalize("NFC"), text.normalize("NFD")])] : [text];
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}
