import { z } from 'zod';
import type { CommandName } from '@/lib/owner/api';
import type { Command } from '@/lib/owner/command';
import { COMMANDS } from '@/lib/owner/commands';
import { cardSchema } from '@/lib/owner/views/card';
import { planSchema } from '@/lib/owner/views/plan';
import { agentSchema, lineSchema, runSchema, runSummarySchema } from '@/lib/owner/views/run';
import { teamSchema, teamSummarySchema } from '@/lib/owner/views/team';
import manifest from '@/package.json';
import { STATUS } from './http';
import { mayRun } from './rights';

const ROLES = ['owner', 'viewer', 'agent'] as const;

const NAMED = {
  Plan: planSchema,
  Run: runSchema,
  RunSummary: runSummarySchema,
  Agent: agentSchema,
  TrafficLine: lineSchema,
  Card: cardSchema,
  Team: teamSchema,
  TeamSummary: teamSummarySchema,
  Failure: z.object({ error: z.object({ kind: z.enum(Object.keys(STATUS)), message: z.string() }) }),
};

// As input, an object allows fields beyond its own, so a result can gain some and break no client.
const CONVERSION = { io: 'input', unrepresentable: 'any' } as const;

const uriOf = (id: string) => `#/components/schemas/${id}`;
const bare = ({ $schema: _dialect, $id: _id, ...schema }: z.core.JSONSchema.BaseSchema) => schema;

/** The HTTP API, described from the schemas that check its input and that give its results their types. */
export function openApiDocument() {
  const commands = Object.entries(COMMANDS) as [CommandName, Command][];
  const results = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED)) results.add(schema, { id });
  for (const [name, { result }] of commands)
    if (result && !results.has(result)) results.add(result, { id: `${name}Result` });

  function content(schema?: z.ZodType, type = 'application/json') {
    const id = schema && results.get(schema)?.id;
    return { [type]: id ? { schema: { $ref: uriOf(id) } } : {} };
  }

  const operation = (name: CommandName, { about, kind, input, result }: Command, resultType?: string) => ({
    operationId: name,
    summary: about,
    description: `Roles: ${ROLES.filter((role) => mayRun(role, name, kind)).join(', ')}.`,
    tags: [kind],
    requestBody: {
      required: true,
      content: { 'application/json': { schema: bare(z.toJSONSchema(input, CONVERSION)) } },
    },
    responses: {
      200: { description: 'The result.', content: content(result, resultType) },
      default: { $ref: '#/components/responses/Failure' },
    },
  });

  const follow = {
    ...operation('run', COMMANDS.run, 'application/x-ndjson'),
    operationId: 'follow',
    summary: 'The run as it is, and again after each change, each time with only the new Traffic.',
  };
  const { schemas } = z.toJSONSchema(results, { ...CONVERSION, uri: uriOf });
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
      schemas: Object.fromEntries(Object.entries(schemas).map(([id, schema]) => [id, bare(schema)])),
      responses: { Failure: { description: 'The cause and the cure.', content: content(NAMED.Failure) } },
    },
  };
}
