import type { Kit } from '@/lib/supervisor/pattern';

export const WRITERS: Kit[] = ['worker', 'manager', 'blind'];
export const WITH_CHECKOUT: Kit[] = [...WRITERS, 'reader'];
export const WITH_COLLEAGUES: Kit[] = ['worker', 'manager'];
export const MANAGERS: Kit[] = ['manager'];
