import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import { isInside } from './disk';
import type { Environment } from './types';

const text = z
  .string()
  .max(20_000)
  .regex(/^[^\0]*$/, 'remove the NUL character');
const variables = (value: z.ZodString) =>
  z.record(
    z.string().regex(/^[A-Za-z_]\w*$/),
    value,
    'give names of letters, digits and "_", each with text',
  );

/** What the owner sets. */
export const environmentSchema = z.strictObject({
  setup: text.nullable(),
  copy: z
    .array(text.regex(/^[^/]/, 'give a path from the project’s folder, such as .env'))
    .max(100, 'name 100 at most, or the folder that holds them')
    .optional(),
  toolchains: z.array(text.regex(/^\/[^:]*$/, 'give a full path with no ":" in it')).optional(),
  variables: variables(text).optional(),
  // Credentials are blanked wherever they are found, which for a short one would be everywhere.
  credentials: variables(text.min(8, 'under 8 characters is no secret, so make it a variable')).optional(),
  allowedHosts: z
    .array(z.string().regex(/^(\*\.)?[\w-]+(\.[\w-]+)*$/, 'give a name such as example.com or *.example.com'))
    .optional(),
  services: z
    .array(
      z.strictObject({
        name: z.string().regex(/^\w[\w-]*$/, 'use letters, digits, "-" and "_"'),
        command: text.min(1),
        ready: text.min(1),
      }),
    )
    .optional(),
  limits: z
    .strictObject({
      memoryMb: z.int().min(64),
      processes: z.int().min(16),
      diskMb: z.int().min(16),
      freeDiskMb: z.int().min(256),
    })
    .partial()
    .optional(),
}) satisfies z.ZodType<Environment>;

const placedSchema = environmentSchema.extend({ folder: text.optional(), repository: text.optional() });

export function parseEnvironment(input: unknown): Environment {
  const { data, error } = placedSchema.safeParse(input);
  if (data) return data;
  const faults = error.issues.map((issue) => `${issue.path.join('.') || 'environment'}: ${issue.message}`);
  throw badInput(`The project's environment cannot be used. ${faults.join('; ')}.`);
}

/** Why commands cannot be given these toolchains. `home` is Headcount's data folder. */
export const toolchainFaults = (
  { toolchains = [] }: Pick<Environment, 'toolchains'>,
  home: string,
): string[] =>
  toolchains.flatMap((dir) => {
    if (!existsSync(dir)) return `The toolchain ${dir} does not exist. Install it, or take it off the list.`;
    const real = realpathSync(dir);
    const owners = existsSync(homedir()) ? realpathSync(homedir()) : home;
    return isInside(real, home) || isInside(home, real) || isInside(real, owners)
      ? `The toolchain ${dir} would show agents your home or Headcount's data. Name the tool's own folder.`
      : [];
  });

export const toolchainPath = ({ toolchains = [] }: Environment): string[] =>
  toolchains.map((dir) => (existsSync(path.join(dir, 'bin')) ? path.join(dir, 'bin') : dir));

/** What may be written to disk, or into a cache's key. */
export const withoutCredentials = ({ credentials: _, ...rest }: Environment): Environment => rest;

export const isAllowedHost = (allowed: string[], host: string): boolean =>
  allowed
    .map((name) => name.toLowerCase())
    .some((name) => (name.startsWith('*.') ? host.endsWith(name.slice(1)) : host === name));
