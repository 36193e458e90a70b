// Diagnostics as the command line presents them: plain data that every output format and thread shares.

import type { Diagnostic, Location } from "../core/results";
import { linesOf } from "../syntax/lines";
import type { SourceFile } from "../syntax/source";
import { excerptOf, type SourceExcerpt } from "./excerpt";
import { shown } from "./targets";

export interface LineRange {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Row extends LineRange, Pick<Diagnostic, "severity" | "code" | "message" | "count"> {
  readonly related?: readonly (LineRange & { readonly message: string })[];
  readonly excerpt?: SourceExcerpt;
}

export function lineRangeOf({ file, span }: Location, name = shown(file.path)): LineRange {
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
    const { severity, code, message, count } = diagnostic;
    const span = diagnostic.span();
    const related = diagnostic
      .related()
      .map((other) => ({ ...lineRangeOf(other, other.file === file ? name : undefined), message: other.message }));
    const excerpt = withExcerpts ? excerptOf(file, span) : undefined;
    return {
      ...lineRangeOf({ file, span }, name),
      severity,
      code,
      message,
      count,
      related: related.length > 0 ? related : undefined,
      excerpt,
    };
  });
  return rows.sort((a, b) => a.line - b.line || a.column - b.column);
}
