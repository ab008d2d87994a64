import { solo } from '@/lib/patterns/solo';

export const acceptance = solo;
