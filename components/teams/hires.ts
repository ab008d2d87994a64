import type { Hires } from '@/lib/owner/views';

export const HIRES: Hires[] = ['ask', 'auto'];

export const HIRES_MEANING: Record<Hires, string> = {
  ask: 'Each hire is a card for you.',
  auto: 'Managers hire freely, within the cap.',
};
