// plumbline check
import { count, folderOf, isInside, ruleDiagnostics } from "../analysis";
import { checkFile, type FileResult } from "./check-file";
import { diagnosticFormats, type DiagnosticFormat } from "./check-output";
import { checkDatabases } from "./parallel";
import { rowsOf } from "./rows";
import { loadProjects, openTargets, type Targets } from "./targets";
import { print, warn } from "./terminal";

export interface CheckArguments {
  readonly format: DiagnosticFormat;
  readonly fix?: boolean;
  readonly maxWarnings?: number;
}

export async function check(
  written: readonly string[],
  { format, fix = false, maxWarnings = Infinity }: CheckArguments,
): Promise<number> {
  const targets = openTargets(written);
  const { store, paths, folders, blindSpots } = targets;
  const others = paths.filter((path) => !store.databases.has(path));
  const databases = paths.filter((path) => store.databases.has(path));
  const scannerFolders = folders.filter((folder) =>
    store.disk.kind(`${store.snapshot().projectAround(folder).root}/.skill-veil`),
  );
  loadProjects(targets, [...others.map(folderOf), ...scannerFolders]);

  const options = { fix, excerpts: format === "text" };
  const results = [
    ...others.map((path) => checkFile(store, path, options)),
    ...(await checkDatabases(store, databases, options)),
    ...checkScannedFiles(targets),
  ];
  const rows = results.sort((a, b) => (a.path < b.path ? -1 : 1)).flatMap((result) => result.rows);
  await print(diagnosticFormats[format](rows, paths.length));

  const fixed = results.filter((result) => result.fixed).length;
  const warnings = rows.filter(({ severity }) => severity === "warning").length;
  [...blindSpots, ...results.flatMap(({ notFixed }) => notFixed ?? [])].forEach(warn);
  if (fixed > 0) warn(`Fixed ${count(fixed, "file")}.`);
  if (paths.length === 0 && format !== "text") warn("Found no ground truth, predicate database or skill-veil file.");
  if (warnings > maxWarnings) warn(`${count(warnings, "warning")} found, and at most ${maxWarnings} allowed.`);
  if (results.some(({ notFixed }) => notFixed)) return 2;
  return warnings > maxWarnings || rows.some(({ severity }) => severity === "error") ? 1 : 0;
}

function checkScannedFiles({ store, folders }: Targets): FileResult[] {
  const snapshot = store.snapshot();
  const paths = new Set(snapshot.projects().flatMap(({ coverage }) => [...coverage.silencedInline.keys()]));
  return [...paths].flatMap((path) => {
    const asked = folders.some((folder) => isInside(folder, path)) && !snapshot.projectOf(path).excludes(path);
    const file = asked ? snapshot.disk.read(path) : undefined;
    return file
      ? [{ path, rows: rowsOf(file, ruleDiagnostics(snapshot, { format: "scanned", file }), false), fixed: false }]
      : [];
  });
}
