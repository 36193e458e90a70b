// Whether the reports looked where an entry points. Only then can the entry be called unused.
import { namesOf } from "../formats/skill-veil/paths";
import { remembered } from "../syntax/groups";
import type { Evidence } from "./evidence";
import { folderOf, foldersUpTo, relativeTo } from "./local-paths";
import type { Scan } from "./newest-scans";
import { isAbsolute } from "./placement";

export type Reach = "covered" | "gone" | "unknown";

const entryFile =
  /(^|\/)((SKILL|AGENTS|CLAUDE|SYSTEM|PERSONA|SOUL)\.md|mcp\.(json|ya?ml)|[^/]*\.(skill|prompt)\.md|prompts\/[^/]*\.md)$/i;
const manifest = /\/(package\.json|requirements\.txt|pyproject\.toml|Cargo\.toml|Dockerfile|docker-compose\.ya?ml)$/;
const sweptFile =
  /^((scripts|config|\.github)\/.*|[^/]*)\.(sh|bash|zsh|py|js|mjs|cjs|ts|rb|pl|ps1|json|ya?ml|toml|txt|env|cfg|ini)$/;

export class Coverage {
  private readonly scansByFolder = new Map<string, Scan>();
  private silenced: Map<string, number> | undefined;
  private readonly reaches = new Map<string | undefined, Reach>();

  constructor(
    private readonly evidence: Evidence,
    private readonly belongsToProject: (file: string) => boolean,
  ) {
    for (const scan of evidence.scans)
      if (scan.file && entryFile.test(scan.file)) this.scansByFolder.set(folderOf(scan.file), scan);
  }

  /** An entry without a path points at the whole project. */
  reachOf(entryPath: string | undefined): Reach {
    if (!this.evidence.complete) return "unknown";
    return remembered(this.reaches, entryPath, () =>
      entryPath === undefined ? this.ofProject() : this.ofPath(entryPath),
    );
  }

  covers(file: string): boolean {
    return this.evidence.pathsByFile.has(file) || this.sweeping(file) !== undefined;
  }

  /** The files of the targets in which findings were silenced inline, and how many. */
  get silencedInline(): ReadonlyMap<string, number> {
    if (this.silenced) return this.silenced;
    const { scans, local } = this.evidence;
    const silenced = (this.silenced = new Map<string, number>());
    const affected = scans.filter(({ target }) => target.inlineSuppressed > 0);
    for (const { target, placement } of affected) {
      const paths = [
        target.skillPath,
        ...target.artifacts,
        ...target.findings.flatMap(({ artifactPath }) => artifactPath ?? []),
      ];
      for (const file of paths.map(placement.place)) {
        if (local.has(file)) silenced.set(file, target.inlineSuppressed);
      }
    }
    for (const file of affected.length > 0 ? local.all() : []) {
      const amount = this.sweeping(file)?.target.inlineSuppressed;
      if (amount && this.belongsToProject(file)) silenced.set(file, amount);
    }
    return silenced;
  }

  /** The scan that took in a script or data file along with its entry file. */
  private sweeping(file: string): Scan | undefined {
    if (entryFile.test(file)) return undefined;
    for (const folder of foldersUpTo(folderOf(file), this.evidence.local.boundary)) {
      const scan = this.scansByFolder.get(folder);
      if (scan && sweptFile.test(relativeTo(folder, file))) return scan;
    }
    return undefined;
  }

  /** The local files that a path from some scan may stand for, likeliest reading first. */
  filesMeantBy(written: string): readonly string[] {
    const { local, placements } = this.evidence;
    const direct = [...placements.map(({ place }) => place(written)), local.resolve(written)].filter(
      (path) => path !== undefined,
    );
    const existing = direct.filter((path) => local.has(path));
    if (existing.length > 0) return [...new Set(existing)];
    // Under a known absolute prefix, a path has only one meaning.
    if (isAbsolute(written) && direct.length > 0) return [];
    const longer = local.endingWith(written);
    if (longer.length > 0) return longer;
    // A bare name such as SKILL.md identifies nothing, and a path from "." was most likely a deleted file's.
    const names = namesOf(written);
    const fewest = isAbsolute(written) ? 1 : /^\.[\\/]/.test(written) ? Infinity : 2;
    for (let size = names.length - 1; size >= 1; size--) {
      const path = local.resolve(`./${names.slice(-size).join("/")}`);
      if ((size >= fewest || local.isSpelledFromParent(names.slice(0, -size))) && local.has(path)) return [path];
    }
    return [];
  }

  onlyFileMeantBy(written: string): string | undefined {
    const files = this.filesMeantBy(written);
    return files.length === 1 ? files[0] : undefined;
  }

  private ofPath(written: string): Reach {
    const { local, pathIndex } = this.evidence;
    const anchored = /^\.[\\/]/.test(written) || isAbsolute(written);
    const files = [...this.filesMeantBy(written), ...(anchored ? [] : local.endingWith(written))];
    const reported = pathIndex.related(written).filter(({ path }) => path.text === written);
    if (files.length === 0) return reported.length > 0 ? "covered" : "gone";
    return reported.some(({ file }) => !file) || files.every((file) => this.covers(file)) ? "covered" : "unknown";
  }

  private ofProject(): Reach {
    const missed = (file: string): boolean =>
      (entryFile.test(file) || manifest.test(file)) && !this.covers(file) && this.belongsToProject(file);
    return this.evidence.local.all().some(missed) ? "unknown" : "covered";
  }
}
