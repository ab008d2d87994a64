import { openHome } from '@/lib/server/environment';
import type { Target } from '@/lib/server/request';
import { readSecret, removeSecret, writeSecret } from '@/lib/server/secrets';

/** The server elsewhere that commands go to, if `headcount login` named one. */
export const savedLogin = (): Target | null => JSON.parse(readSecret(openHome(), 'login') ?? 'null');

export const saveLogin = (target: Target): void => writeSecret(openHome(), 'login', JSON.stringify(target));

export const forgetLogin = (): void => removeSecret(openHome(), 'login');
