import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { URI } from "vscode-uri";
import { ChannelReader, ChannelWriter } from "../../../server/src/lsp/messages/channel";

/** Node's advanced serialization is V8's. */
async function passed(message) {
  const seen = { bytes: undefined, message: undefined };
  const send = (value) => channel.emit("message", deserialize((seen.bytes = serialize(value))));
  const channel = Object.assign(new EventEmitter(), { send }) as never;
  new ChannelReader(channel).listen((received) => (seen.message = received));
  await new ChannelWriter(channel).write(message);
  return seen;
}

const opening = (text: string) => ({
  jsonrpc: "2.0",
  method: "textDocument/didOpen",
  params: { textDocument: { uri: "file:///a.json", languageId: "json", version: 1, text } },
});

describe("the channel between the extension and its server", () => {
  it("gives the text of an opened document as it is, even with half of a surrogate pair", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 0, max: 0xffff })), async (units) => {
        const message = opening(`\ufeff\r\n\ud83d${String.fromCharCode(...units)}`);
        assert.deepEqual((await passed(message)).message, message);
      }),
      { seed: 1 },
    ));

  it("does not escape that text", async () => {
    const text = '{"predicate":"s = \\"a\\""}\n';
    assert.ok((await passed(opening(text))).bytes.includes(text));
  });

  it("gives every other message as JSON would", async () => {
    const uri = URI.file("/a.json");
    const result = { absent: undefined, lazy: () => 1, ratio: NaN, list: [undefined], uri };
    assert.deepEqual((await passed({ jsonrpc: "2.0", id: 1, result })).message, {
      jsonrpc: "2.0",
      id: 1,
      result: { ratio: null, list: [null], uri: JSON.parse(JSON.stringify(uri)) },
    });
  });
});
