import type { Tool } from '@/lib/supervisor/tool';
import type { AddressPolicy } from '@/lib/workspace/addresses';
import { ask } from './ask';
import { bash } from './bash';
import { bringIn } from './bring-in';
import { editFile } from './edit-file';
import { hire } from './hire';
import { MEMORY_TOOLS } from './memory';
import { readDiff } from './read-diff';
import { readFile } from './read-file';
import { readPage } from './read-page';
import { search } from './search';
import { send } from './send';
import { stop } from './stop';
import { webSearch } from './web-search';
import { writeFile } from './write-file';

export const allTools = (isReachable?: AddressPolicy): Tool[] => [
  bash,
  readFile,
  writeFile,
  editFile,
  search,
  readPage(isReachable),
  webSearch,
  ...MEMORY_TOOLS,
  send,
  ask,
  hire,
  readDiff,
  bringIn,
  stop,
];
