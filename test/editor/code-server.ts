// VS Code as code-server, shown in Chromium.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { delimiter, dirname, resolve } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import which from "which";
import { eventually, repository, type Folder } from "../support/folder";

/** What VS Code logs in a good run. It says the first, with no effect, when it redraws two rows of a tree at once. */
const chatter = /^(\[TreeView\] Failed to resolve parent|Ignoring fetching|Creati(on|ng) |Resolv(ing|ed) connection)/;

export class CodeServer {
  private constructor(
    private readonly child: ChildProcess,
    private readonly browser: Browser,
    private readonly host: string,
    readonly page: Page,
  ) {}

  static async start(home: Folder, { env = {}, debugPort = 0, flags = [] as string[], install = "" }) {
    const program = resolve(process.env.CODE_SERVER);
    // It needs the Node that it comes with.
    const options = {
      env: {
        ...process.env,
        ...env,
        EXTENSIONS_GALLERY: "{}",
        XDG_DATA_HOME: home.path("xdg"),
        PATH: dirname(program) + delimiter + process.env.PATH,
      },
    };
    const folders = [
      "--config",
      home.path("config.yaml"),
      "--user-data-dir",
      home.path("data"),
      "--extensions-dir",
      home.path("extensions"),
    ];
    if (install) execFileSync(program, [...folders, "--install-extension", install], options);
    const child = spawn(
      program,
      [
        ...folders,
        "--auth",
        "none",
        "--bind-addr",
        "127.0.0.1:0",
        "--disable-telemetry",
        "--disable-update-check",
        ...flags,
      ],
      { ...options, detached: true },
    );
    process.on("exit", () => child.exitCode === null && !child.signalCode && process.kill(-child.pid));
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
    const host = await eventually(() => /listening on http:\/\/([\d.:]+)/.exec(log)[1], 60_000);

    const executablePath = process.env.CHROMIUM ?? which.sync("chromium");
    // No name resolves, so the page can reach nothing but this server.
    const args = [
      "--disable-background-networking",
      // Without a graphics card, Chromium would emulate one at great cost.
      "--disable-gpu",
      "--disable-software-rasterizer",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(debugPort ? [`--remote-debugging-port=${debugPort}`] : []),
    ];
    const browser = await chromium.launch({ executablePath, args });
    return new CodeServer(child, browser, host, await browser.newPage({ viewport: { width: 1400, height: 800 } }));
  }

  /** Opens a folder or a workspace file. */
  open(path: string, payload: string[][] = []) {
    const kind = path.endsWith(".code-workspace") ? "workspace" : "folder";
    return this.page.goto(
      `http://${this.host}/?${new URLSearchParams({ [kind]: path, payload: JSON.stringify([...payload, ["skipWelcome", "true"]]) })}`,
    );
  }

  async runSuite(workspace: string, suite: string): Promise<number> {
    let finish: (status: number) => void;
    const finished = new Promise<number>((done) => (finish = done));
    await this.page.exposeFunction("codeAutomationExit", finish);
    await this.page.exposeFunction("codeAutomationLog", (_, args) => {
      if (!chatter.test(String(args))) console.log(...args);
    });
    const remote = (path) => `vscode-remote://${this.host}${path}`;
    await this.open(workspace, [
      ["extensionDevelopmentPath", remote(repository)],
      ["extensionTestsPath", remote(suite)],
    ]);
    setTimeout(() => finish(1), 15 * 60_000).unref();
    return finished;
  }

  async stop() {
    await this.browser.close();
    process.kill(-this.child.pid);
  }
}
