// Diagnostics as the command line presents them: plain data that every output format and thread shares.
import { linesOf, type Diagnostic, type Location, type Severity, type SourceFile, type Span } from "../analysis";
import { shown } from "./targets";

export interface Extent {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export interface Row extends Extent {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly related?: readonly (Extent & { readonly message: string })[];
  readonly excerpt?: Excerpt;
}

const margin = 40;
const longestMark = 70;

export function extentOf({ file, span }: Location, name = shown(file.path)): Extent {
  const lines = linesOf(file);
  const [start, end] = [lines.positionAt(span.start), lines.positionAt(span.end)];
  return {
    file: name,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function rowsOf(file: SourceFile, diagnostics: readonly Diagnostic[], withExcerpts: boolean): Row[] {
  const name = shown(file.path);
  const rows = diagnostics.map((diagnostic): Row => {
    const { severity, code, message } = diagnostic;
    const span = diagnostic.span();
    const related = diagnostic
      .related()
      .map((other) => ({ ...extentOf(other, other.file === file ? name : undefined), message: other.message }));
    const excerpt = withExcerpts ? excerptOf(file, span) : undefined;
    return {
      ...extentOf({ file, span }, name),
      severity,
      code,
      message,
      related: related.length > 0 ? related : undefined,
      excerpt,
    };
  });
  return rows.sort((a, b) => a.line - b.line || a.column - b.column);
}

function excerptOf({ text }: SourceFile, { start, end }: Span): Excerpt | undefined {
  if (end === 0) return undefined;
  const from = Math.max(0, start - margin);
  // A copy, because a slice would keep the whole file in memory.
  const window = structuredClone(text.slice(from, start + longestMark + margin));
  const lead = window.slice(0, start - from);
  const before = /[^\r\n]*$/.exec(lead)?.[0] ?? "";
  const rest = /^[^\r\n]*/.exec(window.slice(lead.length))?.[0] ?? "";
  const size = Math.min(end - start, longestMark);
  const after = rest.slice(size, size + margin);
  return {
    before: from > 0 && before === lead ? `…${before}` : before.trimStart(),
    marked: rest.slice(0, size),
    after: after.length === margin ? `${after}…` : after,
  };
}
