import { z } from 'zod';
import type { CommandName } from '@/lib/owner/api';
import type { Command } from '@/lib/owner/command';
import { COMMANDS } from '@/lib/owner/commands';
import manifest from '@/package.json';
import { STATUS } from './http';
import { mayRun } from './rights';

const ROLES = ['owner', 'viewer', 'agent'] as const;

function asJson(type: z.ZodType) {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });
  return { 'application/json': { schema } };
}

function operation(name: CommandName, { about, kind, input }: Command, resultType = 'application/json') {
  return {
    operationId: name,
    summary: about,
    description: `Roles: ${ROLES.filter((role) => mayRun(role, name, kind)).join(', ')}.`,
    tags: [kind],
    requestBody: { required: true, content: asJson(input) },
    responses: {
      200: { description: 'The result.', content: { [resultType]: {} } },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}

/** The HTTP API, described from the same schemas that check its input. */
export function openApiDocument() {
  const commands = Object.entries(COMMANDS) as [CommandName, Command][];
  const follow = {
    ...operation('run', COMMANDS.run, 'application/x-ndjson'),
    operationId: 'follow',
    summary: 'The run as it is, and again after each change, each time with only the new Traffic.',
  };
  const failure = z.object({ error: z.object({ kind: z.enum(Object.keys(STATUS)), message: z.string() }) });
  return {
    openapi: '3.1.0',
    info: { title: 'Headcount', version: manifest.version, description: manifest.description },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    tags: [
      { name: 'query', description: 'Changes nothing and spends nothing.' },
      { name: 'action', description: 'Goes in the audit log.' },
    ],
    paths: {
      ...Object.fromEntries(
        commands.map(([name, command]) => [`/api/owner/${name}`, { post: operation(name, command) }]),
      ),
      '/api/follow': { post: follow },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Failure: { description: 'The cause and the cure.', content: asJson(failure) } },
    },
  };
}
