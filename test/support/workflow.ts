// The workflow that docs/github.md shows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./folder";

export const workflowText = /```yaml\n([^]*?)```/.exec(readFileSync(join(repository, "docs/github.md"), "utf8"))[1];
