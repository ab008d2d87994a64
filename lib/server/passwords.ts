import { scrypt } from 'node:crypto';
import { badInput } from '@/lib/core/problem';
import { isSameSecret, randomToken } from '@/lib/owner/access/secret';

const MIN_LENGTH = 8;
const MAX_LENGTH = 1000;

// One of OWASP's settings for scrypt: 32 MB a guess.
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };

const hash = (password: string, salt: string) =>
  new Promise<string>((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key.toString('base64url')),
    ),
  );

export async function hashPassword(password: string): Promise<string> {
  if (password.length < MIN_LENGTH || password.length > MAX_LENGTH)
    throw badInput(`Choose a password of ${MIN_LENGTH} to ${MAX_LENGTH} characters.`);
  const salt = randomToken();
  return `${salt}:${await hash(password, salt)}`;
}

/** Takes as long when there is no stored password, so that timing gives no name away. */
export async function isPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  const [salt = '', key = ''] = stored?.split(':') ?? [];
  return isSameSecret(await hash(password, salt), key);
}
