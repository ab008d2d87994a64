import { solo } from '@/lib/patterns/solo';

export const calibration = solo;
