import { solo } from '@/lib/patterns/solo';

export const crew = solo;
