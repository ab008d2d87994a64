import { createReadStream, existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { and, eq, gt, isNotNull, lte, sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { type Label, parcels } from '@/lib/db/schema/machines';
import { writeAtomically } from '@/lib/workspace/disk';
import { packFrom } from '@/lib/workspace/git';
import { isLfsOff, noteLfs } from '@/lib/workspace/lfs/store';
import { inTurn } from '@/lib/workspace/queue';
import type { Store } from './store';

const PIECE_BYTES = 8 * 1024 * 1024;

/** How far this copy of a store has read, and the refs that every copy can get. */
interface Mark {
  seq: number;
  refs: Label['refs'];
  lfs?: Record<string, true>;
}

const textOf = async (file: string): Promise<string> => (existsSync(file) ? readFile(file, 'utf8') : '');

async function* inPieces(stream: Readable): AsyncGenerator<Buffer> {
  let [held, size]: [Buffer[], number] = [[], 0];
  for await (const chunk of stream) {
    size += chunk.length;
    held.push(chunk);
    if (size < PIECE_BYTES) continue;
    yield Buffer.concat(held);
    [held, size] = [[], 0];
  }
  yield Buffer.concat(held);
}

/** Keeps the copies of one team's store, on machines that share no disk, the same through the database. */
export class Parcels {
  private readonly markFile: string;
  private readonly shallowFile: string;

  constructor(
    private readonly db: Db,
    private readonly teamId: string,
    private readonly store: Store,
  ) {
    this.markFile = path.join(store.dir, 'parcels.json');
    this.shallowFile = path.join(store.dir, 'shallow');
  }

  /** Takes in what other machines have sent. */
  receive(): Promise<void> {
    return this.withMark(async (mark) => {
      const unread = and(
        eq(parcels.teamId, this.teamId),
        gt(parcels.seq, mark.seq),
        isNotNull(parcels.label),
      );
      const ends = await this.db
        .select({ seq: parcels.seq, label: parcels.label })
        .from(parcels)
        .where(unread)
        .orderBy(parcels.seq);
      for (const { seq, label } of ends) {
        const isNews = label && Object.keys(label.refs).some((name) => !(name in mark.refs));
        if (label?.lfs) {
          await this.store.create();
          await this.store.lfs.add(label.lfs, (draft) => writeFile(draft, this.pieces(mark.seq, seq)));
          mark.lfs = Object.assign(mark.lfs ?? {}, { [label.lfs]: true });
        }
        if (isNews) await this.unpack(mark.seq, seq, label);
        Object.assign(mark, { seq, refs: { ...mark.refs, ...label?.refs } });
      }
      return ends.length > 0;
    });
  }

  /** Sends the commits that only this machine has. */
  send(): Promise<void> {
    return this.withMark(async (mark) => {
      if (!existsSync(this.store.dir)) return false;
      const listed = await this.store.git(['for-each-ref', '--format=%(refname) %(objectname)']);
      const unsent = listed
        .split('\n')
        .map((line) => line.split(' '))
        .filter(([name]) => name && !(name in mark.refs));
      if (unsent.length === 0) return false;
      const label: Label = {
        refs: Object.fromEntries(unsent),
        shallow: await textOf(this.shallowFile),
        isLfsOff: isLfsOff(this.store),
      };

      // Content goes first, so that no machine has a pointer without it.
      for (const oid of await this.store.lfs.list()) {
        if (mark.lfs?.[oid]) continue;
        await this.post({ refs: {}, shallow: '', lfs: oid }, () =>
          createReadStream(this.store.lfs.fileOf(oid)),
        );
        mark.lfs = Object.assign(mark.lfs ?? {}, { [oid]: true });
      }
      await this.post(label, () =>
        packFrom(this.store.dir, Object.values(label.refs), Object.values(mark.refs)),
      );
      Object.assign(mark.refs, label.refs);
      return true;
    });
  }

  private post(label: Label, open: () => Readable): Promise<void> {
    return this.db.transaction(async (tx) => {
      // Parcels then commit in the order of their numbers, so that a reader can miss none.
      await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${this.teamId}))`);
      for await (const piece of inPieces(open()))
        await tx.insert(parcels).values({ teamId: this.teamId, piece });
      await tx.insert(parcels).values({ teamId: this.teamId, piece: Buffer.alloc(0), label });
    });
  }

  private withMark(change: (mark: Mark) => Promise<boolean>): Promise<void> {
    return inTurn(this.markFile, async () => {
      const mark: Mark = JSON.parse((await textOf(this.markFile)) || '{ "seq": 0, "refs": {} }');
      if (await change(mark)) await writeAtomically(this.markFile, JSON.stringify(mark));
    });
  }

  private async unpack(after: number, last: number, label: Label): Promise<void> {
    const { refs, shallow } = label;
    await this.store.create();
    await noteLfs(this.store, !label.isLfsOff);
    await this.store.git(['index-pack', '--stdin'], { input: Readable.from(this.pieces(after, last)) });
    if (shallow) await writeAtomically(this.shallowFile, shallow);
    const updates = Object.entries(refs).map(([name, commit]) => `update ${name} ${commit}\n`);
    await this.store.git(['update-ref', '--stdin'], { input: updates.join('') });
  }

  private async *pieces(after: number, last: number): AsyncGenerator<Buffer> {
    for (let seq = after; seq < last; ) {
      const isNext = and(eq(parcels.teamId, this.teamId), gt(parcels.seq, seq), lte(parcels.seq, last));
      const [next] = await this.db.select().from(parcels).where(isNext).orderBy(parcels.seq).limit(1);
      if (!next) return;
      seq = next.seq;
      yield next.piece;
    }
  }
}
