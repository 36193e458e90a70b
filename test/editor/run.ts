// Runs the suite inside a real VS Code: code-server where CODE_SERVER names its program, else the desktop build.
import { runTests } from "@vscode/test-electron";
import { buildSync } from "esbuild";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import which from "which";
import { Folder, repository } from "../support/folder";
import { json } from "../support/samples";
import { checkMovedWhileClosed } from "./moved-while-closed";
import { checkReload } from "./reload";
import { checkInstalled } from "./installed";
import { CodeServer } from "./code-server";

const suite = join(repository, ".cache/editor-suite/index.js");
const screenshots = process.env.SCREENSHOTS ?? join(repository, ".cache/screenshots");
const commonSettings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "files.autoSave": "off",
  "git.enabled": false,
  "workbench.localHistory.enabled": false,
  "json.schemaDownload.enable": false,
};

async function main() {
  mkdirSync(screenshots, { recursive: true });
  // Whether the scanner is started must not depend on an earlier run.
  process.env.PLUMBLINE_CACHE_DIR = new Folder().root;
  // These drive the installed package from outside. GREP can name one.
  const checks = process.env.CODE_SERVER ? [checkInstalled, checkReload, checkMovedWhileClosed] : [];
  const named = checks.filter(({ name }) => name === process.env.GREP);
  if (named.length === 0) await runSuite();
  for (const check of process.env.GREP ? named : checks) await check(commonSettings, screenshots);
}

async function runSuite() {
  const sources = readdirSync(join(__dirname, "suite")).map((name) => join(__dirname, "suite", name));
  rmSync(join(suite, ".."), { recursive: true, force: true });
  buildSync({
    entryPoints: sources,
    outdir: join(suite, ".."),
    bundle: true,
    platform: "node",
    packages: "external",
    sourcemap: "inline",
  });

  const home = new Folder();
  // Only a workspace file lets each test put a folder of its own in the place of the last. The first is empty.
  const workspace = home.path("tests.code-workspace");
  mkdirSync(home.path("empty"));
  home.write("tests.code-workspace", json({ folders: [{ path: "empty" }] }));
  cpSync(join(__dirname, "stand-in-scanner.mjs"), home.path("skill-veil.mjs"));
  chmodSync(home.path("skill-veil.mjs"), 0o755);
  const debugPort = await freePort();
  const SCANNER_FOLDER = dirname(which.sync("skill-veil"));
  const env = {
    SCANNER_FOLDER,
    REPOSITORY: repository,
    TEST_HOME: home.root,
    DEBUG_PORT: String(debugPort),
    SCREENSHOTS: screenshots,
  };
  const settings = { ...commonSettings, "plumbline.scanner.path": home.path("skill-veil.mjs") };
  home.write("data/User/settings.json", json(settings));
  home.write("data/Machine/settings.json", json(settings));

  if (!process.env.CODE_SERVER) {
    const launchArgs = [
      workspace,
      "--disable-extensions",
      `--user-data-dir=${home.path("data")}`,
      `--remote-debugging-port=${debugPort}`,
    ];
    return void (await runTests({
      extensionDevelopmentPath: repository,
      extensionTestsPath: suite,
      extensionTestsEnv: env,
      launchArgs,
    }));
  }
  const server = await CodeServer.start(home, { env, debugPort, flags: ["--disable-workspace-trust"] });
  try {
    if ((await server.runSuite(workspace, suite)) !== 0) throw new Error("The editor suite failed.");
  } finally {
    await server.stop();
  }
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
