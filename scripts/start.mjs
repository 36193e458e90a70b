// Shows the example workspace on the command line, and in VS Code where that is installed.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import which from "which";

for (const command of ["check", "findings", "stats"]) {
  console.log(`\n$ plumbline ${command}\n`);
  const { status } = spawnSync(process.execPath, [resolve("dist/cli.js"), command], {
    cwd: "examples",
    stdio: "inherit",
  });
  // The examples have faults on purpose, so only a command that could not do its job counts.
  if (status !== 0 && status !== 1) process.exit(1);
}

const editor = process.env.CI ? null : which.sync("code", { nothrow: true });
if (editor) {
  const args = [`--extensionDevelopmentPath=${resolve(".")}`, resolve("examples")];
  // On Windows the launcher is a batch file, which only a shell runs.
  if (process.platform === "win32") spawnSync([editor, ...args].map((part) => `"${part}"`).join(" "), { shell: true });
  else spawnSync(editor, args, { stdio: "inherit", timeout: 30_000 });
} else {
  console.log(
    '\nTo see this in VS Code, install plumbline.vsix ("Extensions: Install from VSIX…") and open examples/.',
  );
}
