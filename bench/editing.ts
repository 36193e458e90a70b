// Opening, editing and completing one file, in both servers.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import groundTruthSchema from "../schemas/ground-truth.schema.json";
import predicatesSchema from "../schemas/predicates.schema.json";
import { databaseOf, groundTruthOf } from "./inputs";
import { median, medians, peakMegabytes, rounds, row, timed } from "./measure";
import { positionOf, Server } from "./servers";

const uri = "file:///benchmark/file.json";

/** Each file starts with one wrong value near its end. */
async function opened(valid: string, value: string, schema?: object, asInVsCode = true) {
  const last = valid.lastIndexOf(`"${value}"`) + 1;
  const text = `${valid.slice(0, last)}?${valid.slice(last + 1)}`;
  const position = positionOf(text, text.indexOf(`"${value}"`, text.length / 2) + 1);
  const server = new Server(schema, { asInVsCode });
  await server.initialize();
  await setTimeout(500);
  const faults = async (expected: number) => assert.equal((await server.diagnostics(uri)).length, expected);
  return { server, position, faults, open: await timed(() => (server.open(uri, text), faults(1))) };
}

/** A server opens a file only once, so this takes more rounds than the rest. The two take turns, and share any noise. */
function opening(valid: string, value: string, schema: object, asInVsCode = true) {
  const timeOf = async (schema?: object) => {
    const { server, open } = await opened(valid, value, schema, asInVsCode);
    server.stop();
    return open;
  };
  return medians(async () => ({ ours: await timeOf(), peer: await timeOf(schema) }), 3 * rounds);
}

/** An edit spoils or mends a value in the middle of the file. */
function measure(valid: string, value: string, schema?: object) {
  return medians(async () => {
    const { server, position, faults, open } = await opened(valid, value, schema);
    const [edits, completions, quotes] = [[], [], []];
    // A small file takes milliseconds, so it needs more samples.
    for (let round = 0; round < (valid.length < 1e6 ? 21 : 3); round++) {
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

export async function editing() {
  const cases = [
    ["40 MB database", databaseOf(40e6), "VALID", predicatesSchema, [4.5, 40, 25]],
    ["100 kB database", databaseOf(100e3), "VALID", predicatesSchema, [1, 1, 1]],
    ["50-target ground truth", groundTruthOf(50), "SR", groundTruthSchema, [1, 1, 1]],
  ] as const;
  for (const [name, text, value, schema, [openGoal, editGoal, completionGoal]] of cases) {
    const open = await opening(text, value, schema);
    row(`${name}: open`, open.ours, open.peer, "ms", { faster: openGoal });
    const [ours, peer] = [await measure(text, value), await measure(text, value, schema)];
    row(`${name}: edit`, ours.edit, peer.edit, "ms", { faster: editGoal });
    row(`${name}: completion`, ours.completion, peer.completion, "ms", { faster: completionGoal });
    if (text.length < 1e6) continue;
    const overStdio = await opening(text, value, schema, false);
    row(`${name}: open, with both over standard input`, overStdio.ours, overStdio.peer, "ms", { faster: 2 });
    // One such character makes JavaScript keep the whole text in two bytes a character.
    const wide = await opening(text.replace(".mch", "名.mch"), value, schema);
    row(`${name}: open, with a character beyond Latin-1`, wide.ours, wide.peer, "ms", { faster: 2 });
    row(`${name}: peak memory`, ours.memory, peer.memory, "MB", { faster: 4 });
    row(`${name}: a stray quote, against another edit`, ours.quote, ours.edit, "ms", { within: 2 });
    const tenth = await measure(databaseOf(4e6), value);
    for (const work of ["open", "edit", "completion"])
      row(`${name}: ${work}, against a tenth`, ours[work], tenth[work], "ms", { within: 12 });
  }
}
