import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { badInput, notFound } from '@/lib/core/problem';
import { links, tokens } from '@/lib/db/schema/access';
import { readAudit } from '@/lib/owner/access/audit';
import {
  addPerson,
  changeStanding,
  findPerson,
  firstOwner,
  issueLink,
  listPeople,
} from '@/lib/owner/access/people';
import { createToken, listTokens } from '@/lib/owner/access/tokens';
import { action, query } from '@/lib/owner/command';
import { cursor, id, limit, nothing, oneOf } from '@/lib/owner/fields';

const NAME_ERROR =
  'A name is 1 to 60 letters, digits, spaces or any of . _ @ + - and starts with a letter or digit.';
const label = z
  .string(NAME_ERROR)
  .trim()
  .normalize('NFKC')
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+-]{0,59}$/u, NAME_ERROR);
const name = label.toLowerCase();
const role = oneOf('role', ['owner', 'viewer']);
const issuer = id
  .nullable()
  .default(null)
  .meta({ readOnly: true, description: 'Set by the server to the caller.' });

export const accessCommands = {
  people: query({
    about: 'Everyone who can sign in or has been invited.',
    input: nothing,
    run: ({ db }) => listPeople(db),
  }),

  invite: action({
    about: 'Adds a person, and returns the one-time link with which they join.',
    input: z.object({ name, role: role.default('viewer'), issuer }),
    run: async ({ db }, { name, role, issuer }) => {
      const person = await addPerson(db, name, role);
      if (!person) throw badInput(`${name} is already here. Choose another name, or give them a new link.`);
      return issueLink(db, person, issuer);
    },
  }),

  passwordLink: action({
    about: 'A new one-time link for a person, by default the first owner, in place of any earlier one.',
    input: z.object({ name: name.optional(), issuer }),
    run: async ({ db }, { name, issuer }) => {
      const person = await (name === undefined ? firstOwner(db) : findPerson(db, name));
      await db.delete(links).where(eq(links.personId, person.id));
      return issueLink(db, person, issuer);
    },
  }),

  setRole: action({
    about: 'Makes a person an owner or a viewer.',
    input: z.object({ name, role }),
    run: ({ db }, { name, role }) => changeStanding(db, name, role).then(() => listPeople(db)),
  }),

  removePerson: action({
    about: 'Removes a person, with their sessions and the tokens and links that they made.',
    input: z.object({ name }),
    run: ({ db }, { name }) => changeStanding(db, name, null).then(() => listPeople(db)),
  }),

  tokens: query({
    about: 'The API tokens, without their secrets.',
    input: nothing,
    run: ({ db }) => listTokens(db),
  }),

  createToken: action({
    about: 'Makes an API token, and returns its secret this once.',
    input: z.object({
      name: label,
      role: oneOf('role', ['owner', 'viewer', 'agent']).default('viewer'),
      issuer,
    }),
    run: ({ db }, fields) => createToken(db, fields),
  }),

  revokeToken: action({
    about: 'Ends an API token, and the streams that it has open.',
    input: z.object({ tokenId: id }),
    run: async ({ db }, { tokenId }) => {
      const revoked = await db.delete(tokens).where(eq(tokens.id, tokenId)).returning();
      if (revoked.length === 0) throw notFound('No token has that id. List them with `headcount tokens`.');
      return listTokens(db);
    },
  }),

  audit: query({
    about: 'Who decided what, newest first. `before` is the `seq` of the last entry already shown.',
    input: z.object({
      limit,
      before: cursor.optional(),
      runId: id.optional(),
    }),
    run: ({ db }, filter) => readAudit(db, filter),
  }),
};
