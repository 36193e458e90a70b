// What the analysis may ask about files. The host answers, and hands over a new disk when files come or go.
import type { SourceFile } from "../syntax/source";

export interface Disk {
  /** Devices and pipes count as absent. */
  kind(path: string): "file" | "folder" | undefined;
  /** An open buffer hides the file on disk. */
  read(path: string): SourceFile | undefined;
  sha512(path: string): string | undefined;
  /** The files that discovery sees below a folder. */
  filesUnder(folder: string): readonly string[];
}
