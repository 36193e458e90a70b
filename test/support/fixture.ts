// Small workspaces in one string: files under "--- name" lines, and carets under each expected diagnostic.
import assert from "node:assert/strict";
import { createSnapshot, formats } from "../../server/src/analysis";
import { diagnose, diagnoseSubject } from "../../server/src/core/diagnostics";
import { formatNamed } from "../../server/src/core/format";
import { subjectAt } from "../../server/src/core/identify";
import { relativeTo } from "../../server/src/core/paths";
import { readAs } from "../../server/src/core/read";
import { recognize } from "../../server/src/core/recognize";
import { type FileEdit, type Refusal } from "../../server/src/core/results";
export { atOnce } from "../../server/src/base/steps";
import { projectAt, scannerDomain } from "../../server/src/skill-veil";
import { linesOf } from "../../server/src/syntax/lines";
import { type SourceFile } from "../../server/src/syntax/source";
import { applyEdits } from "../../server/src/syntax/text";
import { memoryHost } from "./memory-host";

export const root = "/project";
export const today = Date.parse("2030-01-01T00:00:00Z");

export type Files = Record<string, string>;

export function parseFixture(fixture: string) {
  const files: Files = {};
  const expected: string[] = [];
  for (const part of fixture.split(/^--- /m).slice(1)) {
    const [name, ...lines] = part.split("\n");
    const kept: string[] = [];
    for (const line of lines) {
      const marks = /^( *)(\^+) (\S+)$/.exec(line);
      if (!marks) kept.push(line);
      else
        expected.push(
          `${name}:${kept.length}:${marks[1].length + 1}-${marks[1].length + marks[2].length + 1} ${marks[3]}`,
        );
    }
    files[name] = kept.join("\n");
  }
  return { files, expected: expected.sort() };
}

export function source(text: string, name = "file.json"): SourceFile {
  return { path: `${root}/${name}`, text, encoding: "utf-8" };
}

export class Workspace {
  readonly files: Files;
  readonly snapshot: ReturnType<typeof createSnapshot>;

  constructor(
    fixture: string | Files,
    readonly now = today,
    /** With this, long work pauses at every step, as it may in a server. */
    pauses = false,
  ) {
    this.files = typeof fixture === "string" ? parseFixture(fixture).files : fixture;
    const disk = new Map(Object.entries(this.files).map(([name, text]) => [`${root}/${name}`, text]));
    this.snapshot = createSnapshot({ ...memoryHost(disk, now), sliceIsOver: () => pauses }, [root]);
  }

  get project() {
    return projectAt(this.snapshot, root);
  }

  file(name: string) {
    return this.snapshot.read(`${root}/${name}`);
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  subject(name: string): any {
    return subjectAt(this.snapshot, `${root}/${name}`);
  }

  /** The editor features of the file's format. */
  format(name: string) {
    return formatNamed(this.snapshot, this.subject(name).format);
  }

  hover(name: string, offset: number) {
    return this.format(name).hover(this.subject(name), this.snapshot, offset);
  }

  diagnostics(name: string) {
    return diagnose(this.snapshot, `${root}/${name}`);
  }

  codes(name?: string): string[] {
    return (name ? [name] : Object.keys(this.files)).flatMap((each) => this.diagnostics(each).map(({ code }) => code));
  }

  marks(): string[] {
    return Object.keys(this.files)
      .flatMap((name) =>
        this.diagnostics(name).map((diagnostic) => {
          const [start, end] = [diagnostic.span().start, diagnostic.span().end].map((offset) =>
            linesOf(this.file(name)).positionAt(offset),
          );
          return `${name}:${start.line + 1}:${start.character + 1}-${end.line === start.line ? end.character + 1 : "later line"} ${diagnostic.code}`;
        }),
      )
      .sort();
  }

  findings(name: string) {
    return scannerDomain.findings(this.snapshot, this.file(name), true);
  }

  /** The fixes of the findings in a span: the first that asks for a reason, and those that have an edit. */
  findingFixes(name: string, span = { start: 0, end: Infinity }) {
    const fixes = scannerDomain.actions(this.snapshot, this.file(name), span);
    return {
      waive: fixes.find((fix) => "command" in fix),
      actions: fixes.flatMap((fix) => ("action" in fix ? fix.action : [])),
    };
  }

  states(): string[] {
    return this.project.evidence.findings.map((reported) => this.project.audit.stateOf(reported));
  }

  fixes(name: string, code?: string) {
    return this.diagnostics(name).flatMap((diagnostic) =>
      (code ?? diagnostic.code) === diagnostic.code ? diagnostic.fixes() : [],
    );
  }

  after(edit: FileEdit | Refusal): Workspace {
    assert.ok("edits" in edit, JSON.stringify(edit));
    return this.with({
      [relativeTo(root, edit.file.path)]: applyEdits(edit.file.text.slice(0), edit.edits),
    });
  }

  with(files: Files): Workspace {
    return new Workspace({ ...this.files, ...files }, this.now);
  }
}

/** Ranges are exact, and any unmarked diagnostic fails. */
export function checkDiagnostics(fixture: string): Workspace {
  const workspace = new Workspace(fixture);
  assert.deepEqual(workspace.marks(), parseFixture(fixture).expected);
  return workspace;
}

/** Splits a text at its one "¦". */
export function withCursor(marked: string) {
  return { text: marked.replace("¦", ""), offset: marked.indexOf("¦") };
}

/** Reads a text as a format, whether or not it would be recognised. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function readFile(file: SourceFile, format): any {
  const { snapshot } = new Workspace({});
  snapshot.setBuffer(file.path, file);
  return readAs(snapshot, format, file.path);
}

export function diagnosticsOf(subject) {
  return diagnoseSubject(new Workspace({}).snapshot, subject);
}

export function recognized(path: string, text: string, earlier?: string) {
  return recognize(
    formats,
    path,
    text,
    formats.find(({ name }) => name === earlier),
  )?.name;
}
