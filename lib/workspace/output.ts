import { closeSync, openSync, readdirSync, rmSync, writeSync } from 'node:fs';
import path from 'node:path';
import { newId } from '@/lib/core/id';
import { log } from '@/lib/core/log';
import { storable } from '@/lib/core/text';

export const OUTPUT_LIMIT = 30_000;
const END_SIZE = OUTPUT_LIMIT / 2;
const FILE_LIMIT = 10_000_000;
const FILES_KEPT = 10;

/** Keeps both ends of a command's output in memory, and a bounded copy on disk once it is long. */
export class Output {
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private size = 0;
  private file: number | null = null;
  private readonly name = `${newId(String(Date.now()))}.log`;

  /** `shownAs` is the path by which the reader knows `dir`; null when there will be nothing to read. */
  constructor(private readonly keep: { dir: string; shownAs: string } | null) {}

  add(chunk: Buffer): void {
    if (this.size + chunk.length > OUTPUT_LIMIT && this.size < FILE_LIMIT) this.spill(chunk);
    if (this.size < OUTPUT_LIMIT) this.head = Buffer.concat([this.head, chunk]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(-END_SIZE)]).subarray(-END_SIZE);
    this.size += chunk.length;
  }

  finish(): string {
    if (this.file !== null) closeSync(this.file);
    if (this.size <= OUTPUT_LIMIT) return storable(this.head.toString());
    const extent = this.size > FILE_LIMIT ? `first ${FILE_LIMIT / 1e6} MB` : 'whole';
    const pointer =
      this.keep && this.file !== null ? ` The ${extent} of it is in ${this.keep.shownAs}/${this.name}` : '';
    const gap = `[… ${this.size - OUTPUT_LIMIT} bytes of output cut.${pointer} …]`;
    return storable(`${this.head.subarray(0, END_SIZE)}\n${gap}\n${this.tail}`);
  }

  private spill(chunk: Buffer): void {
    if (!this.keep) return;
    const { dir } = this.keep;
    try {
      if (this.size <= OUTPUT_LIMIT) {
        const older = readdirSync(dir).sort().reverse();
        for (const name of older.slice(FILES_KEPT - 1)) rmSync(path.join(dir, name));
        this.file = openSync(path.join(dir, this.name), 'wx');
        writeSync(this.file, this.head);
      }
      if (this.file !== null) writeSync(this.file, chunk.subarray(0, FILE_LIMIT - this.size));
    } catch (error) {
      // A full disk costs the copy, not the server.
      log.warn({ err: error }, 'Could not keep long output');
    }
  }
}
