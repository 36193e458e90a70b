// The least that a server can do to check a one-line database: receive it, and hash each predicate.
import { hash } from "node:crypto";
import { createConnection } from "vscode-languageserver/node";

const [opening, closing] = ['"predicate":', ',"sha512":"'];
const connection = createConnection();
connection.onInitialize(() => ({ capabilities: {} }));
connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => {
  const diagnostics = [];
  for (let start = text.indexOf(opening), end; start >= 0; start = text.indexOf(opening, end)) {
    end = text.indexOf(closing, start);
    const json = text.slice(start + opening.length, end);
    const digest = hash("sha512", json.includes("\\") ? JSON.parse(json) : json.slice(1, -1));
    if (!text.startsWith(digest, end + closing.length)) diagnostics.push({ message: "This is not the hash." });
  }
  void connection.sendDiagnostics({ uri, version, diagnostics });
});
connection.listen();
