import { deploy } from './deploy';
import { merge } from './merge';
import { offer } from './offer';
import { publish } from './publish';
import { sendBack } from './send-back';

export const DELIVERY_WORK = { offer, merge, publish, 'send-back': sendBack, deploy };
