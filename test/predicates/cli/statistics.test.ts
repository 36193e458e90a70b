import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { Folder } from "../../support/folder";
import { database, entry, json, machine, shared } from "../../support/samples";

describe("the published results", () => {
  const folder = new Folder();
  before(function () {
    execFileSync("tar", ["xzf", shared(this, "data/prob-results.tar.gz"), "-C", folder.root]);
  });

  for (const form of ["pdump", "json"]) {
    it(`give the figures that were counted without us, as ${form}`, () => {
      const { predicates, distinctPredicates, backends, virtualBest, status, stderr } = folder.json("stats", form);
      const inOrder = ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"].map(
        (name) => backends[`${name}[TIME_OUT=2500]`],
      );
      assert.deepEqual([predicates, distinctPredicates, status], [16_282, 13_739, 0]);
      assert.deepEqual(
        [...inOrder, virtualBest].map(({ solved, unique, par2Ns }) => [solved, unique, (par2Ns / 1e9).toFixed(4)]),
        [
          [15_235, 0, "0.4340"],
          [15_305, 58, "0.4742"],
          [7_451, 605, "2.7804"],
          [15_203, 0, "0.5806"],
          [15_918, undefined, "0.1886"],
        ],
      );
      assert.deepEqual(
        inOrder.map(({ attempted, late }) => [attempted, late]),
        [91, 198, 48, 203].map((late) => [16_282, late]),
      );
      assert.match(stderr, /^plumbline: 540 answers came after the timeout/);
      assert.equal(stderr.split("\n").length - 1, form === "json" ? 2 : 1);
    });
  }

  it("are said to count twice where both forms are read", () =>
    assert.match(folder.json("stats", "json", "pdump").stderr, /counted twice: 15,918 solved entries are copies/));

  it("show a backend that was not run on half of a copy, and no change besides", () => {
    const z3 = "Z3[TIME_OUT=2500]";
    const half = new Folder();
    const names = readdirSync(folder.path("json"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".json"),
    );
    const gone = new Set<string>();
    for (const [index, name] of names.sort().entries()) {
      const machines = JSON.parse(readFileSync(folder.path(`json/${name}`), "utf8"));
      for (const each of index % 2 ? Object.values(machines).flatMap((own) => own["gathered-predicates"]) : []) {
        delete each.results[z3];
        gone.add(each.predicate);
      }
      half.write(name, JSON.stringify(machines));
    }
    const { notRunHere, notRunThere, gained, lost, slowed, quickened } = half.json(
      "stats",
      "--against",
      folder.path("json"),
    ).against.backends[z3];
    assert.deepEqual([notRunHere, notRunThere, gained, lost, slowed, quickened], [gone.size, 0, 0, 0, 0, 0]);
  });

  it("give the same on several threads", () => {
    cpSync(folder.path("json"), folder.path("copy"), { recursive: true });
    const { predicates, distinctPredicates, virtualBest } = folder.json("stats");
    assert.deepEqual([predicates, distinctPredicates, virtualBest.solved], [3 * 16_282, 13_739, 3 * 15_918]);
  });

  it("are listed down to the predicates that Z3 alone solved", () =>
    assert.equal(folder.json("predicates", "pdump", "--alone", "Z3").predicates.length, 605));

  it("have no error as dumps, and are checked within a few screens as JSON", () => {
    assert.deepEqual(new Set(folder.codes("pdump")), new Set(["duplicate-predicate"]));
    const { stdout } = folder.run(["check", "json"]);
    assert.match(stdout, /null-time +11,934 places in 122 files/);
    assert.ok(stdout.split("\n").length < 100);
  });
});

describe("stats and predicates", () => {
  const [a, z] = ["A[TIME_OUT=1]", "Z[x]"];
  const folder = new Folder({
    "test/1.json": json({
      "m.mch": machine([
        entry('-x < 1 & s = "a,b"\n', { [a]: ["VALID", 5], [z]: ["TIMEOUT", null] }),
        entry("both", { [a]: ["VALID", 5], [z]: ["INVALID", 7], "Z[y]": ["ERROR", 1] }),
      ]),
    }),
    "test/sub/2.pdump": "#source:e.bcm\n1,2,3,4:both\n",
    "train.json": database(entry("both", { [a]: ["UNKNOWN", 1] })),
  });
  const listed = (...args: string[]) =>
    folder.json("predicates", "test", ...args).predicates.map(({ file, line }) => `${file}:${line}`);

  it("group by formalism, machine and folder", () => {
    const sizes = (by) =>
      Object.entries(folder.json("stats", "test", "--by", by).groups).map(
        ([name, group]) => `${name} ${group["predicates"]}`,
      );
    assert.deepEqual(["formalism", "machine", "folder"].map(sizes), [
      ["CLASSICALB 2", "EVENTB 1"],
      ["e.bcm 1", "m.mch 2"],
      ["test 2", "test/sub 1"],
    ]);
  });

  it("show what leaks from another set, and what changed", () => {
    const { against, stderr } = folder.json("stats", "test", "--against", "train.json");
    assert.deepEqual([against.shared, against.backends[a].gained], [2, 1]);
    assert.match(stderr, /differ in their probcli version/);
    assert.deepEqual(listed("--against", "train.json"), ["test/1.json:26", "test/sub/2.pdump:2"]);
    assert.deepEqual(listed("--against", "train.json", "--change", "A=gained"), ["test/1.json:26"]);
  });

  it("list the other set's entry beside each, in every format", () => {
    const command = ["predicates", "test", "--against", "train.json", "--change", "A=gained"];
    const { file, line, results } = folder.json(...command).predicates[0].against;
    assert.deepEqual([file, line, results[a].answer], ["train.json", 1, "UNKNOWN"]);
    assert.match(
      folder.run(command).stdout,
      /^test\/1.json:26:7: .*VALID.*\n {2}against train.json:1:\d+: .*UNKNOWN.*\n {2}both\n/,
    );
    assert.match(
      folder.run([...command, "--format", "csv"]).stdout,
      /,against file,against line,against column,against A.*\n.*,train.json,1,\d+,UNKNOWN,1,2500000000\n$/,
    );
  });

  it("list what was not run, in both directions, also of a backend that only the other set has", () => {
    assert.deepEqual(listed("--against", "train.json", "--change", `${z}=notRunThere`), ["test/1.json:26"]);
    const { stdout } = folder.run(["predicates", "train.json", "--against", "test", "--change", `${z}=notRunHere`]);
    assert.match(stdout, /^train.json:1:\d+: .*\n {2}against test\/1.json:26:7: .*Z\[x\] INVALID[^]*1 predicate/);
  });

  it("explain each column, and claim no count of contradictions that could not be found", () => {
    const { stdout } = folder.run(["stats", "test/sub", "--against", "test/sub"]);
    assert.match(stdout, /^1 machine, 1 predicate\n.*\nNo contradiction could be found/);
    assert.match(stdout, /^PAR-2: .*lower is better$[^]*^Z3\S+ +1 +0 +0 +0 +0 +unknown +0 +0$[^]*^Lost: /m);
  });

  it("take a missing result for an unsolved one", () => {
    assert.deepEqual(listed("--answer", `${z}=missing`), ["test/sub/2.pdump:2"]);
    assert.deepEqual(listed("--answer", `${z}=unsolved`), ["test/1.json:6", "test/sub/2.pdump:2"]);
  });

  it("find databases under any name, leave other files alone, and know one text however it is escaped", () => {
    const text = database(entry('a \\/ "b"'));
    const mixed = new Folder({
      "plain.json": text,
      "escaped.json": text.replace("\\\\/", "\\u005c\\/"),
      "accented.json": text.replace("m.mch", "é.mch"),
      "results.txt": text,
      "large.json": text + " ".repeat(9e6),
      "dump.pdump": '#source:m.mch\n1,2,3,4:a \\/ "b"\n',
      "package.json": "{}",
      "notes.md": "About gathered-predicates",
    });
    assert.match(mixed.run(["stats"]).stdout, / 6 predicates.*\n1 distinct predicate text, in 6 files/);
  });

  it("give no share of a set that cannot be read", () => {
    const sets = new Folder({
      "a.json": database(entry("a")),
      "b.json": database(entry("a")).slice(0, -1),
      "c.pdump": "1,2:a",
    });
    for (const other of ["b.json", "c.pdump"]) {
      const { status, stdout, stderr } = sets.run(["stats", "a.json", "--against", other]);
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, /left out[^]*nothing to compare with/);
    }
  });

  it("say where a file is in both sets", () =>
    assert.match(folder.json("stats", "--against", "train.json").stderr, /1 file is in both sets/));

  it("list an entry with its place and results", () =>
    assert.deepEqual(folder.json("predicates", "--answer", `${z}=timeout`).predicates, [
      {
        file: "test/1.json",
        line: 6,
        column: 7,
        machine: "m.mch",
        formalism: "CLASSICALB",
        probcli: "1.9.0-final (abc)",
        predicate: '-x < 1 & s = "a,b"\n',
        results: {
          [a]: { answer: "VALID", timeNs: 5, timeoutNs: 2.5e9 },
          [z]: { answer: "TIMEOUT", timeNs: null, timeoutNs: 2.5e9 },
        },
      },
    ]));

  it("add a backend's answers, and want every backend's", () => {
    assert.equal(listed("--answer", `${z}=TIMEOUT`, "--answer", `${z}=INVALID`).length, 2);
    assert.deepEqual(listed("--answer", `${a}=VALID`, "--answer", `${z}=solved`), ["test/1.json:26"]);
    assert.deepEqual(listed("--disagree"), ["test/1.json:26"]);
    assert.deepEqual(listed("--contains", "E.BCM"), ["test/sub/2.pdump:2"]);
  });

  it("write CSV in which no cell is a formula", () => {
    const { stdout } = folder.run(["predicates", "test/1.json", "--format", "csv"]);
    assert.match(stdout, /^file,line,column,machine,formalism,probcli,predicate,A\[TIME_OUT=1\] answer,/);
    assert.ok(stdout.includes(`,"'-x < 1 & s = ""a,b""\n",VALID,5,2500000000,TIMEOUT,,2500000000,,,\n`));
  });

  for (const [command, message] of [
    ["predicates --answer Z=VALID", /could be "Z\[x\]" or "Z\[y\]"/],
    ["predicates --answer Nobody=VALID", /No result is of a backend "Nobody"/],
    ["predicates --answer A=MAYBE", /one of VALID/],
    ["predicates --change A=lost", /needs --against/],
    ["stats --against missing", /does not exist/],
  ] as const) {
    it(`refuse ${command}`, () => {
      const { status, stderr } = folder.run(command.split(" "));
      assert.equal(status, 2);
      assert.match(stderr, message);
    });
  }
});
