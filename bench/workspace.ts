// Loading many suppressions, editing one, and opening a file among very many.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Folder } from "../test/support/folder";
import { waiversFile } from "../test/support/samples";
import { groundTruthOf, writeSuppressions } from "./inputs";
import { median, medians, row, timed } from "./measure";
import { positionOf, Server } from "./servers";

function measure(findings: number) {
  const folder = new Folder();
  const { source, reason } = writeSuppressions(folder, findings);
  const [sourceUri, waiversUri] = [source, waiversFile].map((name) => pathToFileURL(folder.path(name)).href);
  const position = positionOf(folder.read(waiversFile), folder.read(waiversFile).indexOf(reason));
  return medians(async () => {
    const floor = Number(execFileSync(process.execPath, [join(__dirname, "floor.mjs")], { cwd: folder.root }));
    const server = new Server();
    const shows = (start: string) =>
      server.published(sourceUri, (all) =>
        ["Baselined", start].every((each) => all.some(({ message }) => String(message).startsWith(each))),
      );
    const load = await timed(async () => {
      await server.initialize(folder.root);
      server.open(sourceUri, folder.read(source));
      await shows(`Waived: ${reason}`);
    });
    server.open(waiversUri, folder.read(waiversFile));
    await server.diagnostics(waiversUri);
    const edits = [];
    for (const letter of "ABCDE") {
      await setTimeout(500);
      edits.push(await timed(() => (server.edit(waiversUri, position, 1, letter), shows(`Waived: ${letter}`))));
    }
    server.stop();
    return { floor, load, edit: median(edits) };
  });
}

export async function suppressions() {
  const [whole, tenth] = [await measure(100_000), await measure(10_000)];
  row(
    "100,000 findings, 100,000 baseline entries, 5,000 waivers: load, against the floor",
    whole.load,
    whole.floor,
    "ms",
  );
  row("… a waiver edit, against the load", whole.edit, whole.load, "ms", { within: 0.1 });
  row("… load, against a tenth", whole.load, tenth.load, "ms", { within: 12 });
  row("… a waiver edit, against a tenth", whole.edit, tenth.edit, "ms", { within: 12 });
}

/** The longest that an edit of a small sample waits for its diagnostics, from the moment the huge files appear. */
export async function responsiveness() {
  const huge = new Folder();
  const { source } = writeSuppressions(huge, 100_000);
  const { longest, usual } = await medians(async () => {
    const [server, own] = [new Server(), new Folder()];
    await server.initialize(own.root);
    const [uri, sourceUri] = [own.path("ground-truth.json"), huge.path(source)].map((path) => pathToFileURL(path).href);
    const text = groundTruthOf(50);
    const position = positionOf(text, text.indexOf('"SR"') + 1);
    const edit = () => timed(() => (server.edit(uri, position, 1, "S"), server.diagnostics(uri)));
    server.open(uri, text);
    for (let round = 0; round < 5; round++) await edit();
    let loaded = false;
    server.onPublished((params) => (loaded ||= params.uri === sourceUri && params.diagnostics.length > 0));
    const added = [{ name: "huge", uri: pathToFileURL(huge.root).href }];
    await server.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event: { added, removed: [] } });
    server.open(sourceUri, huge.read(source));
    const waits = [];
    while (!loaded) waits.push(await edit(), await setTimeout(20, 0));
    server.stop();
    return { longest: Math.max(...waits), usual: median(waits.filter(Boolean)) };
  });
  row("A key in a small sample while 100,000 findings load, against 50 ms", usual, 50, "ms", { within: 1 });
  row("… the longest wait", longest, 50, "ms", { within: 1 });
}

export async function discovery() {
  const open = (folder: Folder) =>
    medians(async () => {
      const server = new Server();
      const uri = pathToFileURL(folder.path("ground-truth.json")).href;
      const time = await timed(async () => {
        await server.initialize(folder.root);
        server.open(uri, groundTruthOf(50));
        await server.diagnostics(uri);
      });
      server.stop();
      return { time };
    });
  const crowded = new Folder();
  for (let index = 0; index < 100_000; index++)
    crowded.write(`${index % 50}/${index % 1999}/${index}.${index % 4 ? "ts" : "json"}`, "{}");
  row(
    "Start and open a file among 100,000 unrelated ones, against none",
    (await open(crowded)).time,
    (await open(new Folder())).time,
    "ms",
    { within: 1.25 },
  );
}
