import type { Patterns } from '@/lib/supervisor/state/state';
import { acceptance } from './acceptance';
import { calibration } from './calibration';
import { ceo } from './ceo';
import { committee } from './committee';
import { crew } from './crew/crew';
import { manager } from './manager';
import { market } from './market';
import { review } from './review';
import { rotation } from './rotation';
import { solo } from './solo';
import { trial } from './trial';
import { vote } from './vote';

export const ALL_PATTERNS: Patterns = {
  solo,
  ceo,
  committee,
  vote,
  market,
  rotation,
  manager,
  review,
  crew,
  acceptance,
  trial,
  calibration,
};
