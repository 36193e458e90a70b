// Runs the walk-throughs of the manual, and compares what they print with what the page shows.
//
// - A `console` block holds lines "$ COMMAND", each followed by its output. A line "…" stands for any lines.
// - A page's commands run in order, in bash, in one scratch copy of examples/. `cd` and `$?` carry over.
// - A block after the line <!-- file: PATH --> is written to PATH at that point of the page. If examples/ has that
//   file, the block must be part of it instead, white space apart.
// - A page that scans, or has the line <!-- needs: skill-veil -->, runs with the scanner's tests.
// - Our clock and git's are set to `manualDay`, so dates and "days left" are compared exactly. `patternOf` lists what may differ.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cli, Folder, repository } from "./folder";

const manualDay = "2027-01-02";
const examples = join(repository, "examples");
const anyLines = "…";

type Step = { line: number } & ({ command: string; output: string[] } | { file: string; content: string });

export function manualPages() {
  const docs = readdirSync(join(repository, "docs"), { recursive: true, encoding: "utf8" });
  return [
    "README.md",
    "examples/README.md",
    ...docs.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
  ]
    .map((name) => ({ name, text: readFileSync(join(repository, name), "utf8") }))
    .filter(({ text }) => stepsOf(text).length > 0)
    .map((page) => ({
      ...page,
      needsScanner: /^ *\$ (skill-veil |plumbline (scan\b|.* --scan\b))|<!-- needs: skill-veil -->/m.test(page.text),
    }));
}

export function walkThrough({ name, text }: { name: string; text: string }) {
  const shell = new Shell();
  for (const step of stepsOf(text)) {
    const place = `${name}:${step.line}`;
    if ("command" in step) {
      assert.doesNotMatch(step.command, /\bskill-veil scan/, `${place}: this would go online. Use plumbline scan.`);
      const printed = shell.run(step.command);
      const patterns = printed.map((line) => patternOf(line, step.command, shell));
      if (!fits(step.output, patterns))
        assert.equal(printed.join("\n"), step.output.join("\n"), `${place}: $ ${step.command}\n${printed.join("\n")}`);
    } else if (existsSync(join(examples, step.file))) {
      const whole = shell.folder.read(step.file).replace(/\s/g, "");
      for (const part of step.content.split(/^\s*(?:# )?…$/m))
        assert.ok(whole.includes(part.replace(/\s/g, "")), `${place}: ${step.file} does not hold\n${part}`);
    } else shell.folder.write(step.file, step.content);
  }
}

function stepsOf(page: string): Step[] {
  const block = /^(?: *<!-- file: (\S+) -->\s*\n)?( *)(`{3,})(\w*).*\n([^]*?)^\2\3$/gm;
  return [...page.matchAll(block)].flatMap(({ 1: file, 2: indentation, 4: language, 5: body, index }): Step[] => {
    const line = page.slice(0, index).split("\n").length;
    const content = body.replace(new RegExp(`^${indentation}`, "gm"), "");
    if (file) return [{ line, file, content }];
    if (language !== "console") return [];
    const [before, ...commands] = content.split(/^\$ /m);
    assert.equal(before, "", `The console block at line ${line} must start with "$ ".`);
    return commands.map((each) => {
      const [command] = /^(.*\\\n)*.*/.exec(each);
      return { line, command, output: linesOf(each.slice(command.length + 1)) };
    });
  });
}

/** A page cannot show spaces at the end of a line, or blank lines at the end of the output. */
function linesOf(output: string): string[] {
  return output.trim() === "" ? [] : output.trimEnd().split(/ *\n/);
}

/** What a page may show for a printed line: the same, except for what differs from run to run. */
function patternOf(line: string, command: string, shell: Shell): RegExp {
  const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const realDay = new Date().toISOString().slice(0, 10);
  const varying = [
    { printed: escaped(shell.folder.root), shown: "/\\S+" },
    { printed: `(?:${manualDay}|${realDay})T[\\d:.]+Z`, shown: "[\\d-]{10}T[\\d:.]+Z" },
    ...shell.commits.map((id) => ({ printed: `\\b${id.slice(0, 7)}[0-9a-f]*`, shown: "[0-9a-f]{7,40}" })),
    ...(/\bscan\b/.test(command) ? [{ printed: "\\b[\\d.]+ ?m?s\\b", shown: "[\\d.]+ ?m?s" }] : []),
  ];
  const parts = line.split(new RegExp(`(${varying.map(({ printed }) => printed).join("|")})`));
  const shownFor = (part: string) => varying.find(({ printed }) => new RegExp(`^${printed}$`).test(part)).shown;
  return new RegExp(`^${parts.map((part, index) => (index % 2 ? shownFor(part) : escaped(part))).join("")}$`);
}

function fits(shown: string[], printed: RegExp[]): boolean {
  // The numbers of printed lines that the shown lines so far can account for, in ascending order.
  let counts = [0];
  for (const line of shown) {
    if (line.trim() !== anyLines)
      counts = counts.filter((count) => printed[count]?.test(line)).map((count) => count + 1);
    else counts = [...printed.keys(), printed.length].filter((count) => count >= counts[0]);
  }
  return counts.includes(printed.length);
}

class Shell {
  readonly folder = Folder.copyOf({ root: examples });
  commits: string[] = [];
  private readonly home = new Folder({
    plumbline: `#!/bin/sh\nexec "${process.execPath}" --require "$HOME/clock.cjs" "${cli}" "$@"\n`,
    "clock.cjs": `const [Real, shift] = [Date, ${Date.parse(`${manualDay}T12:00:00Z`) - Date.now()}];
      globalThis.Date = class extends Real {
        constructor(...given) { super(...(given.length > 0 ? given : [Date.now()])); }
        static now() { return Real.now() + shift; }
      };`,
    ".gitconfig": "[user]\nname = Example\nemail = example@example.org\n[init]\ndefaultBranch = main\n",
  });
  private cwd = this.folder.root;
  private status = 0;

  constructor() {
    chmodSync(this.home.path("plumbline"), 0o755);
  }

  /** Gives standard output and standard error together, as a terminal shows them. */
  run(command: string): string[] {
    const script = `exec 2>&1; (exit ${this.status})\n${command}\nstatus=$?; pwd >&3; git rev-list --all >&3 2>/dev/null; exit $status`;
    const { error, status, output } = spawnSync("bash", ["-c", script], {
      cwd: this.cwd,
      env: {
        HOME: this.home.root,
        PATH: this.home.root + delimiter + process.env.PATH,
        TZ: "UTC",
        LANG: "C.UTF-8",
        GIT_AUTHOR_DATE: `${manualDay}T12:00:00Z`,
        GIT_COMMITTER_DATE: `${manualDay}T12:00:00Z`,
      },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
    });
    assert.ifError(error);
    [this.cwd = this.cwd, ...this.commits] = linesOf(output[3]);
    this.status = status;
    return linesOf(output[1]);
  }
}
