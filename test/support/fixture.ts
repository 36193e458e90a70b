// Small workspaces in one string: files under "--- name" lines, and carets under each expected diagnostic.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import * as analysis from "../../server/src/analysis";
import { atOnce } from "../../server/src/host/slices";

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

export function source(text: string, name = "file.json"): analysis.SourceFile {
  return { path: `${root}/${name}`, text, encoding: "utf-8" };
}

export class Workspace {
  readonly files: Files;
  readonly snapshot: analysis.Snapshot;
  private readonly sources = new Map<string, analysis.SourceFile>();
  private readonly subjects = new Map<string, analysis.Subject>();

  constructor(
    fixture: string | Files,
    readonly now = today,
  ) {
    this.files = typeof fixture === "string" ? parseFixture(fixture).files : fixture;
    const parsed = new Map<string, analysis.ParsedFile>();
    for (const [name, text] of Object.entries(this.files)) {
      const file = source(text, name);
      const format = analysis.recognize(file.path, text);
      this.sources.set(file.path, file);
      if (format === "predicates") this.subjects.set(name, atOnce(analysis.checkDatabase(file)));
      else if (format) this.subjects.set(name, parsed.set(file.path, analysis.readFile(file, format)).get(file.path));
    }
    const filesUnder = (folder) => [...this.sources.keys()].filter((path) => analysis.isInside(folder, path));
    const disk: analysis.Disk = {
      kind: (path) =>
        this.sources.has(path) ? "file" : filesUnder(path).length > 0 && path !== "" ? "folder" : undefined,
      read: (path) => this.sources.get(path),
      sha512: (path) => hash("sha512", this.sources.get(path).text.slice(0)),
      filesUnder,
    };
    this.snapshot = new analysis.Snapshot({ roots: [root], files: parsed, disk, now });
  }

  get project() {
    return this.snapshot.projectAround(root);
  }

  file(name: string) {
    return this.sources.get(`${root}/${name}`);
  }

  subject(name: string) {
    return this.subjects.get(name);
  }

  diagnostics(name: string) {
    return [this.subject(name), { format: "scanned" as const, file: this.file(name) }].flatMap((subject) =>
      subject ? analysis.ruleDiagnostics(this.snapshot, subject) : [],
    );
  }

  codes(name?: string): string[] {
    return (name ? [name] : Object.keys(this.files)).flatMap((each) => this.diagnostics(each).map(({ code }) => code));
  }

  marks(): string[] {
    return Object.keys(this.files)
      .flatMap((name) =>
        this.diagnostics(name).map((diagnostic) => {
          const [start, end] = [diagnostic.span().start, diagnostic.span().end].map((offset) =>
            analysis.linesOf(this.file(name)).positionAt(offset),
          );
          return `${name}:${start.line + 1}:${start.character + 1}-${end.line === start.line ? end.character + 1 : "later line"} ${diagnostic.code}`;
        }),
      )
      .sort();
  }

  findings(name: string) {
    return analysis.findingDiagnostics(this.snapshot, this.file(name), true);
  }

  states(): string[] {
    return this.project.evidence.findings.map((reported) => this.project.audit.stateOf(reported));
  }

  fixes(name: string, code?: string) {
    return this.diagnostics(name).flatMap((diagnostic) =>
      (code ?? diagnostic.code) === diagnostic.code ? diagnostic.fixes() : [],
    );
  }

  after(edit: analysis.FileEdit | analysis.Refusal): Workspace {
    assert.ok("edits" in edit, JSON.stringify(edit));
    return this.with({
      [analysis.relativeTo(root, edit.file.path)]: analysis.applyEdits(edit.file.text.slice(0), edit.edits),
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
