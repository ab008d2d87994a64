import { solo } from '@/lib/patterns/solo';

export const trial = solo;
