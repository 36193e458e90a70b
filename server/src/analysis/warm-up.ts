// Compiles the schemas and runs the usual code once, so that the first file that a user opens does not wait for it.
import type { Steps } from "../formats/predicates/read";
import { readFile } from "../formats/read";
import { reachableDirectly, entryWith, targetWith } from "../rules/examples";
import { linesOf } from "../syntax/lines";
import type { SourceFile } from "../syntax/source";
import type { Snapshot } from "../workspace/snapshot";
import { checkDatabase, ruleDiagnostics } from "./diagnostics";
import { complete } from "./features";

export function* warmUp(snapshot: Snapshot): Steps<void> {
  const fileOf = (example: string): SourceFile => ({
    path: "/example",
    text: example.replace(/^--- .*/m, ""),
    encoding: "utf-8",
  });
  const sample = fileOf(targetWith(reachableDirectly.replace("SR", "?")));
  const database = fileOf(entryWith('"results": { "Z3": { "answer": "?", "time-in-ns": 1 } }'));
  for (const file of [sample, database]) {
    const subject = file === sample ? readFile(file, "ground-truth") : yield* checkDatabase(file);
    yield 0;
    for (const diagnostic of ruleDiagnostics(snapshot, subject)) linesOf(file).positionAt(diagnostic.span().start);
    yield 0;
    void complete(snapshot, subject, file.text.slice(0).indexOf("?"));
    yield 0;
  }
}
