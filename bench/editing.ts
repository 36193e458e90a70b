// Opening, editing and completing one file, in both servers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import groundTruthSchema from "../schemas/ground-truth.schema.json";
import predicatesSchema from "../schemas/predicates.schema.json";
import { databaseOf, groundTruthOf } from "./inputs";
import { median, medians, peakMegabytes, row, timed } from "./measure";
import { positionOf, Server } from "./servers";

const uri = "file:///benchmark/file.json";

/** Each file starts with one wrong value near its end. An edit spoils or mends another in its middle. */
function measure(valid: string, value: string, schema?: object) {
  const last = valid.lastIndexOf(`"${value}"`) + 1;
  const text = `${valid.slice(0, last)}?${valid.slice(last + 1)}`;
  const position = positionOf(text, text.indexOf(`"${value}"`, text.length / 2) + 1);
  return medians(async () => {
    const server = new Server(schema);
    await server.initialize();
    await setTimeout(500);
    const faults = async (expected: number) => assert.equal((await server.diagnostics(uri)).length, expected);
    const open = await timed(() => (server.open(uri, text), faults(1)));
    const [edits, completions, quotes] = [[], [], []];
    // A small file takes milliseconds, so it needs more samples.
    for (let round = 0; round < (text.length < 1e6 ? 21 : 3); round++) {
      edits.push(await timed(() => (server.edit(uri, position, 1, "?"), faults(2))));
      completions.push(
        await timed(() => (server.edit(uri, position, 1, value[0]), server.completes(uri, position, `"${value}"`))),
      );
      await setTimeout(20);
    }
    const memory = peakMegabytes(server.process.pid);
    for (let round = 0; round < 3 && !schema; round++) {
      quotes.push(
        await timed(
          async () => (
            server.edit(uri, position, 0, '"'),
            assert.equal((await server.diagnostics(uri))[0].code, "syntax-error")
          ),
        ),
      );
      quotes.push(await timed(() => (server.edit(uri, position, 1, ""), faults(1))));
    }
    server.stop();
    return { open, edit: median(edits), completion: median(completions), memory, quote: median(quotes) };
  });
}

async function openInFloor(text: string) {
  const server = new Server(undefined, [join(__dirname, "floor-server.mjs")]);
  await server.initialize();
  await setTimeout(500);
  const open = await timed(async () => (server.open(uri, text), assert.deepEqual(await server.diagnostics(uri), [])));
  server.stop();
  return { open };
}

export async function editing() {
  const cases = [
    ["40 MB database", databaseOf(40e6), "VALID", predicatesSchema, [4.5, 40, 25]],
    ["100 kB database", databaseOf(100e3), "VALID", predicatesSchema, [1, 1, 1]],
    ["50-target ground truth", groundTruthOf(50), "SR", groundTruthSchema, [1, 1, 1]],
  ] as const;
  for (const [name, text, value, schema, goals] of cases) {
    const [ours, peer] = [await measure(text, value), await measure(text, value, schema)];
    (["open", "edit", "completion"] as const).forEach((work, index) =>
      row(`${name}: ${work}`, ours[work], peer[work], "ms", { faster: goals[index] }),
    );
    if (text.length < 1e6) continue;
    // Both times include this, which no server can shorten.
    const { encoding } = await medians(async () => ({
      encoding: await timed(async () => Buffer.from(JSON.stringify({ text }))),
    }));
    row(`${name}: open, less the client's encoding of the text`, ours.open - encoding, peer.open - encoding, "ms", {
      faster: goals[0],
    });
    const floor = await medians(() => openInFloor(text));
    row(`${name}: open, in a server that only hashes its predicates`, floor.open, peer.open, "ms", {
      faster: goals[0],
    });
    row(`${name}: peak memory`, ours.memory, peer.memory, "MB", { faster: 4 });
    row(`${name}: a stray quote, against another edit`, ours.quote, ours.edit, "ms", { within: 2 });
    const tenth = await measure(databaseOf(4e6), value);
    for (const work of ["open", "edit", "completion"])
      row(`${name}: ${work}, against a tenth`, ours[work], tenth[work], "ms", { within: 12 });
  }
}
