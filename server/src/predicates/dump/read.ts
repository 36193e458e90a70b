// Splits a .pdump file into the same records as a JSON database. A bad line spoils no other.

import type { Steps } from "../../core/steps";
import { remembered } from "../../syntax/groups";
import { limits, pastSizeLimit, type SourceFile } from "../../syntax/source";
import type { Text } from "../../syntax/text";
import type { Database, DatabaseFault, Machine, MachineHeader, PredicateEntry } from "../database";
import { charactersPerStep, type Inspector } from "../read";
import { Reuse, type EarlierReading, type RecordList } from "../reuse";
import { formalismOf, readLine, sourceMark } from "./line";

const windowSize = 1 << 16;

export function* readDump<Remark>(
  file: SourceFile,
  inspect: Inspector<Remark>,
  earlier?: EarlierReading<Remark>,
): Steps<Database<Remark>> {
  const { length } = file.text;
  const reuse = earlier && new Reuse(earlier, length);
  const lines = new LineReader(file.text);
  const machines: RecordList<Machine<Remark>> = { items: [], starts: [], origin: 0 };
  const headers = new Map<string, MachineHeader<Remark>>();
  let fault: DatabaseFault | undefined;
  let [offset, nextPause] = [0, charactersPerStep];
  while (offset < length && !fault) {
    // The last one is read again, because the edit may have joined it to the next.
    if (offset === 0 || lines.at(offset)?.startsWith(sourceMark)) {
      const copied = reuse?.copyMachines(offset, machines) !== undefined && machines.items.pop();
      if (copied) offset = machines.starts.pop() ?? 0;
    }
    const entries: RecordList<PredicateEntry<Remark>> = { items: [], starts: [], origin: offset };
    let path = "";
    for (; offset < length; offset++) {
      const line = lines.at(offset);
      if (line === undefined) {
        fault = {
          start: offset,
          end: offset + 1,
          message: pastSizeLimit("This line", limits.recordSize),
          pastLimit: true,
        };
        break;
      }
      const start = offset;
      if (line.startsWith(sourceMark)) {
        if (start > entries.origin) break;
        path = line.slice(sourceMark.length).trim();
      }
      offset += line.length;
      if (line.startsWith("#") || line.trim() === "") continue;
      const end = reuse?.copyEntries(start, entries);
      if (end === undefined) {
        const read = readLine(line);
        const isMalformed = "format" in read;
        entries.items.push(
          isMalformed ? inspect.entry({ results: [] }, line.length, read) : inspect.entry(read, line.length),
        );
        entries.starts.push(start - entries.origin);
      } else offset = end;
      if (offset < nextPause) continue;
      nextPause = offset + charactersPerStep;
      yield offset / length;
    }
    if (path === "" && entries.items.length === 0) continue;
    const header = remembered(headers, path, () => ({
      path: structuredClone(path),
      formalism: formalismOf(path),
      remarks: [],
    }));
    const size = Math.min(offset, length) - entries.origin;
    const list = { start: 0, end: size };
    machines.items.push({
      length: size,
      header,
      list,
      entries: entries.items.slice(),
      entryStarts: entries.starts.slice(),
    });
    machines.starts.push(entries.origin);
  }
  return { format: "pdump", file, machines: machines.items, machineStarts: machines.starts, fault };
}

class LineReader {
  private window = "";
  private windowStart = 0;
  private hasReturns = false;

  constructor(private readonly text: Text) {}

  /** The rest of the line, without its line break. Undefined where that is past the limit. */
  at(offset: number): string | undefined {
    for (let size = windowSize; size <= 2 * limits.recordSize; size *= 2) {
      const start = offset - this.windowStart;
      const feed = this.window.indexOf("\n", start);
      if (start >= 0 && (feed >= 0 || this.windowStart + this.window.length >= this.text.length)) {
        const line = this.window.slice(start, feed < 0 ? undefined : feed);
        return this.hasReturns ? line.split("\r", 1)[0] : line;
      }
      [this.windowStart, this.window] = [offset, this.text.slice(offset, offset + size)];
      this.hasReturns = this.window.includes("\r");
    }
    return undefined;
  }
}
