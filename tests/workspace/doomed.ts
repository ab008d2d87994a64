/** Settles, or merges, in a process that kills itself and its children just before its Nth act on the disk. */
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { settleAbandoned } from '@/lib/workspace/delivery/landing/landing';
import { merge } from '@/lib/workspace/delivery/merge';
import { Store } from '@/lib/workspace/store/store';

const { home, target, commit, killAt } = JSON.parse(process.argv[2] ?? '');
let acts = 0;

function count(module: object, names: string[]) {
  for (const name of names) {
    const real = Reflect.get(module, name);
    Reflect.set(module, name, (...args: unknown[]) => {
      // Nothing of the owner's is touched before there is a journal.
      if (fs.existsSync(path.join(home, 'merges')) && ++acts === killAt) process.kill(0, 'SIGKILL');
      return real(...args);
    });
  }
}
count(fs, ['renameSync', 'mkdirSync', 'rmdirSync']);
count(fs.promises, ['rename', 'rm', 'symlink', 'writeFile', 'appendFile']);
count(childProcess, ['spawn']);
syncBuiltinESMExports();

const store = new Store(path.join(home, 'teams', 'team', 'store.git'));
const outcome = commit ? await merge({ store, home }, target, commit, 'Work') : await settleAbandoned(home);
console.log(JSON.stringify(outcome));
