// What VS Code calls to run the suite.
import Mocha from "mocha";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { format } from "node:util";
import { examples, freshFolder, screenshot, tidyUp } from "../workbench";

const firstFile = "start.test.js";

export function run(): Promise<void> {
  // VS Code takes its PATH from a login shell.
  process.env.PATH += delimiter + process.env.SCANNER_FOLDER;
  // The extension host forwards console.log, but not its format strings.
  Mocha.reporters.Base["consoleLog"] = (...args) => console.log(format(...args));
  async function beforeEach(this: Mocha.Context) {
    // The tests of the start need a server that has not seen any file yet.
    if (!this.currentTest.file.endsWith(firstFile)) await freshFolder(examples());
  }
  async function afterEach(this: Mocha.Context) {
    if (this.currentTest.state === "failed")
      await screenshot(`failed ${this.currentTest.title.replace(/\W+/g, " ").slice(0, 40)}`);
    await tidyUp();
  }
  const mocha = new Mocha({
    timeout: 90_000,
    slow: 0,
    grep: process.env.GREP && new RegExp(process.env.GREP),
    rootHooks: { beforeEach, afterEach },
  });
  const files = readdirSync(__dirname).filter((name) => name.endsWith(".test.js"));
  for (const name of new Set([firstFile, ...files])) mocha.addFile(join(__dirname, name));
  return new Promise((resolve, reject) =>
    mocha.run((failures) => (failures > 0 ? reject(new Error(`${failures} failed`)) : resolve())),
  );
}
