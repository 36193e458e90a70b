// Runs the manual's command for each analyser on a program in which main calls run, run calls load, and dead calls lost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { claimed, id, sampleOf } from "../../support/call-graphs";
import { Folder, repository } from "../../support/folder";
import { needs } from "../../support/needs";

const manual = readFileSync(join(repository, "docs/ground-truth.md"), "utf8");
const python = {
  "app.py": "import lib\n\ndef run():\n    lib.load()\n\ndef main():\n    run()\n\ndef dead():\n    lib._load()\n",
  "lib.py": "def load():\n    pass\n\ndef _load():\n    pass\n",
};
const pythonNames = ["app.main", "app.run", "lib.load", "lib._load"];
const define = (name: string, callee?: string) =>
  `define void @${name}() {\n${callee ? `  call void @${callee}()\n` : ""}  ret void\n}\n`;

const analysers = {
  callgraph: {
    tools: ["go", "callgraph"],
    files: {
      "go.mod": "module app\n\ngo 1.21\n",
      "app.go": `package main\ntype T struct{}\nfunc (*T) run() { load() }\nfunc load() {}\nfunc lost() {}\nfunc Dead() { lost() }\nfunc main() { new(T).run() }\n`,
    },
    names: ["app.main", "app.T.run", "app.load", "app.lost"],
  },
  // PyCG installs no program of its own. It is expected in the environment that has pyan3.
  "python -m pycg": { tools: ["python", "pyan3"], files: python, names: pythonNames },
  pyan3: { tools: ["pyan3"], files: python, names: pythonNames },
  opt: {
    tools: ["opt"],
    files: {
      "app.ll":
        define("main", "run") + define("run", "load") + define("load") + define("dead", "lost") + define("lost"),
    },
    names: ["main", "run", "load", "lost"],
  },
};

describe("the manual's command", () => {
  for (const [program, { tools, files, names }] of Object.entries(analysers))
    it(`for ${program} writes a graph that checks and scores a sample`, function () {
      needs(this, "bash", ...tools);
      const [main, run, load, lost] = names;
      const folder = new Folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`out/${name}`, text])));
      const [command] = new RegExp(`^${program} .*`, "m").exec(manual);
      execFileSync("bash", ["-c", command], {
        cwd: folder.path("out"),
        env: { ...process.env, GOPROXY: "off" },
        stdio: "pipe",
      });
      const withChains = (...chains: string[]) =>
        sampleOf(
          chains.map((chain) => claimed(chain)),
          { entryPoints: [{ symbolId: id(main), phase: "main", source: "main" }] },
        );

      folder.write("out/ground-truth.json", withChains(`${main}>${run}>${load}`, lost));
      assert.deepEqual(folder.codes(), []);
      folder.write("wrong/ground-truth.json", withChains(`${main}>${run}`, load, `${main}>${lost}`));
      const score = folder.json("score", "wrong", "--graphs", "out");
      assert.deepEqual([score.truePositives, score.falsePositives, score.falseNegatives, score.unknown], [1, 1, 1, 0]);
    });
});
