import type { Patterns } from '@/lib/supervisor/state';
import { ceo } from './ceo';
import { committee } from './committee';
import { manager } from './manager';
import { market } from './market';
import { review } from './review';
import { rotation } from './rotation';
import { solo } from './solo';
import { vote } from './vote';

export const ALL_PATTERNS: Patterns = { solo, ceo, committee, vote, market, rotation, manager, review };
