// How a domain plugs in. The core, the server and `check` know a domain only through this.

import type { Hover } from "../schema/offers";
import type { SourceFile } from "../syntax/source";
import type { Span } from "../syntax/text";
import type { NamedFile, Settings } from "./config";
import type { PathChanges } from "./departures";
import type { Format } from "./format";
import type { Renaming } from "./paths";
import type { Action, Diagnostic, FileEdit, Refusal } from "./results";
import type { Rule } from "./rule";
import type { Snapshot } from "./snapshot";

export interface Domain extends ProjectConventions, AnyFileFeatures {
  /** The heading of its rules in the reference. */
  readonly title: string;
  readonly formats: readonly Format[];
  readonly rules: readonly Rule[];
}

interface ProjectConventions {
  /** A folder of this name makes its parent a project's root, and holds that project's own files. */
  readonly projectFolder?: string;
  /** Folders of these names are searched although git ignores them, as it does most output. */
  readonly outputFolders?: readonly string[];
  /** Reads the domain's keys of plumbline.json, whose values may have any type. */
  readSettings?(written: Record<string, unknown>): Partial<Settings>;
  /** The files that those settings name. */
  filesNamedBy?(settings: Settings): NamedFile[];
  /** Which of the renames that git suggests are certain, from the old path to the new. */
  certainMoves?(changes: PathChanges): ReadonlyMap<string, string>;
}

/** These are asked of every file, whatever its format or language. */
interface AnyFileFeatures {
  /** Other files that the domain's rules check, although they have no format of ours. */
  otherFilesToCheck?(snapshot: Snapshot): Iterable<string>;
  /** What another tool has found in a file. An editor shows it beside our own rules' diagnostics. */
  findings?(snapshot: Snapshot, file: SourceFile, isOpen: boolean): Diagnostic[];
  /** The files whose findings are shown even while they are closed. */
  filesWithFindings?(snapshot: Snapshot): Iterable<string>;
  /** Takes precedence over the hover of the file's format. */
  hover?(snapshot: Snapshot, file: SourceFile, offset: number): Hover | undefined;
  actions?(snapshot: Snapshot, file: SourceFile, span: Span): FindingFix[];
  /** Plain text for the ends of lines, which count from 0. */
  labels?(snapshot: Snapshot, file: SourceFile): { line: number; text: string }[];
  /** The edits that keep references true when the editor renames files. */
  editsForRenamings?(snapshot: Snapshot, renamings: readonly Renaming[]): (FileEdit | Refusal)[];
}

/** A quick fix for the diagnostics of one source and code. It edits another file than the one that it is offered in. */
export type FindingFix = Pick<Diagnostic, "source" | "code"> & (ReadyFix | AskingFix);

interface ReadyFix {
  readonly action: Action;
  /** The length of the longest file that it may edit, which tells whether its edit is cheap to make. */
  readonly editedLength: number;
}

/** A fix that must ask the user something first, and so runs as a command. */
interface AskingFix {
  readonly title: string;
  readonly command: string;
  /** The command gets this, with the document's `uri` added. */
  readonly argument: object;
  /** Why it cannot be applied. */
  readonly refusal?: string;
}
