// Splits a .pdump file into the same records as a JSON database. A bad line spoils no other.

import type { Steps } from "../../core/steps";
import { remembered } from "../../base/groups";
import { limits, pastSizeLimit, type SourceFile } from "../../syntax/source";
import type { Database, DatabaseFault, Machine, MachineHeader, PredicateEntry } from "../database";
import { charactersPerStep, type Inspector } from "../read";
import { Reuse, type EarlierReading, type RecordList } from "../reuse";
import { formalismOf, isCommentOrBlank, nullsIn, readLine, sourceMark } from "./line";
import { LineReader } from "./line-reader";
import { badLinesOf } from "./malformed";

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
      if (isCommentOrBlank(line)) continue;
      const end = reuse?.copyEntries(start, entries);
      if (end === undefined) {
        const read = readLine(line);
        if (!("message" in read)) {
          entries.items.push(inspect.entry(read, line.length, nullsIn(line, read)));
          entries.starts.push(start - entries.origin);
        }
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
  const dump = { format: "pdump", file, machines: machines.items, machineStarts: machines.starts, fault } as const;
  return { ...dump, ...(yield* badLinesOf(dump)) };
}
