import type { Kit } from '@/lib/supervisor/pattern';

export const WITH_CHECKOUT: Kit[] = ['worker', 'manager', 'blind'];
export const WITH_COLLEAGUES: Kit[] = ['worker', 'manager'];
export const MANAGERS: Kit[] = ['manager'];
