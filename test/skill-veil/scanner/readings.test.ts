import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { Folder } from "../../support/folder";
import { baselineFile } from "../../support/samples";
import { runScanner } from "./run-scanner";
import { gate, risky, skillOf } from "./scanned-projects";

const inSkill = (files: Record<string, string | Buffer>) =>
  new Folder({
    "skills/a/SKILL.md": skillOf("a"),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`skills/a/${name}`, text])),
  });
const inFile = ({ findings }, name: string) => findings.filter(({ file }) => file === `skills/a/${name}`);
const judged = (findings) => findings.map(({ ruleId, action, fails }) => `${ruleId} ${action} ${fails}`).sort();
const cron = '(crontab -l; echo "@reboot ./agent") | crontab -\n';
const convert = 'subprocess.run(f"convert {sys.argv[1]}", shell=True)\n';
const code = (...source: string[]) => ({ cell_type: "code", source });
const notebook = (...cells) => JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, 1);

describe("a file that the scanner would misread", () => {
  it("gets the rules of the language that its first line names", () => {
    const scripts = {
      sh: `#!/bin/sh\n${cron}${risky}`,
      py: `#!/usr/bin/env -S python3.12 -u\nimport subprocess, sys\n${convert}`,
      js: '#!/usr/bin/env node\nrequire("child_process").exec(`ls ${process.argv[2]}`);\n',
    };
    const files = Object.entries(scripts).flatMap(([kind, text]) => [
      [`extra/${kind}-run`, text],
      [`extra/run.${kind}`, text],
    ]);
    const outcome = gate(inSkill({ ...Object.fromEntries(files), "extra/NOTES": cron }));
    for (const kind of Object.keys(scripts)) {
      const [bare, named] = [`extra/${kind}-run`, `extra/run.${kind}`].map((name) => inFile(outcome, name));
      assert.ok(
        named.some(({ ruleId }) => /^(SCRIPT|AST)_/.test(ruleId)),
        kind,
      );
      assert.deepEqual(judged(bare), judged(named));
      assert.deepEqual(bare.map(({ line }) => line).sort(), named.map(({ line }) => line).sort());
    }
    assert.ok(inFile(outcome, "extra/NOTES").every(({ ruleId }) => !ruleId.startsWith("SCRIPT_")));
  });

  it("has the findings of a notebook's code cells, on their own lines, and none from its prose", () => {
    const cells = [
      { cell_type: "markdown", source: ["eval(text)\n"] },
      code("%matplotlib inline\n", "import subprocess, sys"),
      code("\n", convert),
      code(`!${cron}`),
    ];
    const text = notebook(...cells);
    const outcome = gate(
      inSkill({
        "a.ipynb": text,
        "one-line.ipynb": JSON.stringify({ cells: cells.map((cell) => ({ ...cell, source: cell.source.join("") })) }),
        "extra/run.py": `import subprocess, sys\n${convert}`,
        "extra/run.sh": cron,
      }),
    );
    const wanted = new Set(judged([...inFile(outcome, "extra/run.py"), ...inFile(outcome, "extra/run.sh")]));
    for (const name of ["a.ipynb", "one-line.ipynb"])
      assert.deepEqual(judged(inFile(outcome, name)), [...wanted].sort());
    const lines = inFile(outcome, "a.ipynb").flatMap(({ line }) => (line > 1 ? text.split("\n")[line - 1] : []));
    assert.ok(lines.some((line) => line.includes("subprocess.run")));
    assert.ok(lines.every((line) => /subprocess|crontab/.test(line)));
  });

  it("keeps the entries for what the scanner finds in it as it is, and gets no twin for them", () => {
    const folder = inSkill({
      "SKILL.md": `${skillOf("a")}./run ./a.ipynb\n`,
      run: `#!/bin/sh\n${risky}`,
      "a.ipynb": notebook(code(`!curl -H "Accept: text/plain" ${risky.slice("curl ".length)}`, "print(1)")),
    });
    runScanner(folder, "scan", ".", "-f", "json", "-o", "theirs.json");
    runScanner(folder, "baseline", "create", "theirs.json", "-o", folder.path("baseline.json"));
    folder.write(baselineFile, folder.read("baseline.json"));
    const { entries } = JSON.parse(folder.read(baselineFile));
    const outcome = folder.json("findings", "--scan");
    const pinned = outcome.findings.filter(({ state }) => state === "baselined");
    assert.deepEqual(
      pinned.map(({ fingerprint }) => fingerprint).sort(),
      entries.map(({ fingerprint }) => fingerprint).sort(),
    );
    for (const name of ["run", "a.ipynb"]) {
      const found = inFile(outcome, name).filter(({ ruleId }) => ruleId === "SKILL_REMOTE_EXEC_CURL_BASH");
      assert.deepEqual(
        found.map(({ state }) => state),
        ["baselined"],
      );
    }
  });

  it("lists a finding once in spite of a NUL, and also the one that a NUL would hide", () => {
    const rule = "SKILL_REMOTE_EXEC_CURL_BASH";
    const hidden = risky.replace("curl", "cu\0rl").replace("i.sh", "j.sh");
    const found = (text: string) => {
      const outcome = gate(inSkill({ "SKILL.md": skillOf("a") + text, "scripts/a.sh": text, "notes.md": text }));
      return ["SKILL.md", "scripts/a.sh", "notes.md"].map((name) => inFile(outcome, name));
    };
    const clean = found(risky).map(judged);
    assert.deepEqual(found(`${risky}\0\n`).map(judged), clean);
    assert.deepEqual(found(risky.replace("i.sh", "i\0.sh")).map(judged), clean);
    for (const findings of found(risky + hidden))
      assert.equal(findings.filter(({ ruleId }) => ruleId === rule).length, 2);
  });

  it("is scanned as text where noise follows it", () => {
    const noise = createHash("shake256", { outputLength: 2048 }).update("noise").digest();
    const folder = new Folder({ "CLAUDE.md": "", ".cursorrules": Buffer.concat([Buffer.from(risky), noise]) });
    const { status, findings } = gate(folder);
    assert.deepEqual([status, findings.filter(({ ruleId }) => /CURL_BASH/.test(ruleId)).length], [1, 1]);
  });

  it("keeps a directive in a notebook's cell on its own line", () => {
    const text = notebook(code("import subprocess, sys\n", `${convert.trim()}  # nosem\n`));
    const outcome = inSkill({ "a.ipynb": text }).json("findings", "--scan");
    const line = text.split("\n").findIndex((each) => each.includes("nosem")) + 1;
    const silenced = outcome.findings.filter(({ state }) => state === "silenced");
    assert.deepEqual([...new Set(silenced.map((each) => each.line))], [line]);
  });
});
