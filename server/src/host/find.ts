// Finds the files of ours below folders, in steps.
import type { Format, Steps } from "../analysis";
import type { FileStore } from "./store";

/** Loads the configurations first, because they exclude files and name others. */
export function* listFiles(store: FileStore, folders: readonly string[]): Steps<string[]> {
  const paths: string[] = [];
  for (const folder of folders) {
    for (const files of store.discovery.walk(folder)) {
      for (const path of files) paths.push(path);
      yield 0;
    }
  }
  for (const path of paths) if (path.endsWith("/plumbline.json")) store.load(path);
  const snapshot = store.snapshot();
  const excluding = [...snapshot.files.values()].some(
    (file) => file.format === "config" && file.settings.exclude.length > 0,
  );
  return excluding ? paths.filter((path) => !snapshot.projectOf(path).excludes(path)) : paths;
}

export function* identifyFiles(store: FileStore, paths: readonly string[]): Steps<Map<string, Format>> {
  const found = new Map<string, Format>();
  for (const path of paths) {
    const format = store.identify(path);
    if (format) found.set(path, format);
    yield 0;
  }
  return found;
}
