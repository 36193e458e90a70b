// Keeps an open database checked. An edit redoes only the records that it touched.
import {
  asUnreadable,
  checkDatabase,
  type CheckedDatabase,
  type SourceFile,
  type Subject,
  type Unchanged,
} from "../analysis";
import { inSlices } from "../host/slices";
import type { Buffer } from "./buffer";

export class OpenDatabase {
  /** The reading that got furthest. One that a stray quote cut short would make mending the quote slow. */
  private base: { database: CheckedDatabase; unchanged: Unchanged } | undefined;
  private job: { file: SourceFile; result: Promise<Subject | undefined> } | undefined;
  private finished: Subject | undefined;
  private closed = false;

  constructor(private readonly buffer: Buffer) {}

  /** Undefined while the latest text is still being read. */
  get ready(): Subject | undefined {
    return this.finished?.file === this.buffer.file ? this.finished : undefined;
  }

  edited({ head, tail }: Unchanged): void {
    if (!this.base) return;
    const { database, unchanged } = this.base;
    this.base = { database, unchanged: { head: Math.min(head, unchanged.head), tail: Math.min(tail, unchanged.tail) } };
  }

  close(): void {
    this.closed = true;
  }

  async current(): Promise<Subject | undefined> {
    while (!this.ready && !this.closed) {
      const { file } = this.buffer;
      if (this.job?.file !== file) this.job = { file, result: this.read(file) };
      await this.job.result;
    }
    return this.ready;
  }

  private async read(file: SourceFile): Promise<Subject | undefined> {
    const isLatest = (): boolean => this.buffer.file === file && !this.closed;
    const subject = asUnreadable(file, "predicates") ?? (await inSlices(checkDatabase(file, this.base), isLatest));
    if (!subject || !isLatest()) return undefined;
    if (subject.format === "predicates" && unread(subject) <= (this.base ? unread(this.base.database) : Infinity)) {
      this.base = { database: subject, unchanged: { head: file.text.length, tail: file.text.length } };
    }
    return (this.finished = subject);
  }
}

function unread({ fault, file }: CheckedDatabase): number {
  return fault ? file.text.length - fault.start : 0;
}
