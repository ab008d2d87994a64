import { z } from 'zod';
import { invalid } from './refusal';

const cache_control = z
  .strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() })
  .nullish();

const text = z.strictObject({
  type: z.literal('text'),
  text: z.string().regex(/\S/, 'text content blocks must contain non-whitespace text'),
  citations: z.null().optional(),
  cache_control,
});

const image = z.strictObject({
  type: z.literal('image'),
  source: z.strictObject({
    type: z.literal('base64'),
    media_type: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
    data: z.string().max(5 * 1024 * 1024, 'image exceeds 5 MB maximum'),
  }),
  cache_control,
});

const toolName = z.string().regex(/^[\w-]{1,128}$/);
const toolUseId = z.string().regex(/^[\w-]+$/);

const toolUse = z.strictObject({
  type: z.literal('tool_use'),
  id: toolUseId,
  name: toolName,
  input: z.record(z.string(), z.unknown()),
  caller: z.object({ type: z.literal('direct') }).optional(),
  cache_control,
});

const toolResult = z
  .strictObject({
    type: z.literal('tool_result'),
    tool_use_id: toolUseId,
    content: z.union([z.string(), z.array(text)]).optional(),
    is_error: z.boolean().optional(),
    cache_control,
  })
  .refine(
    (result) => !result.is_error || result.content?.length,
    'content cannot be empty if is_error is true',
  );

const thinking = z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() });

const content = <T extends z.ZodType>(block: T) => z.array(block).min(1, 'content must not be empty');

const message = z.discriminatedUnion('role', [
  z.strictObject({
    role: z.literal('user'),
    content: content(z.discriminatedUnion('type', [text, image, toolResult])),
  }),
  z.strictObject({
    role: z.literal('assistant'),
    content: content(z.discriminatedUnion('type', [text, thinking, toolUse])),
  }),
]);

const tool = z.strictObject({
  type: z.literal('custom').nullish(),
  name: toolName,
  description: z.string().optional(),
  input_schema: z
    .looseObject({ type: z.literal('object') })
    .refine(
      (schema) => !('oneOf' in schema || 'anyOf' in schema || 'allOf' in schema),
      'input_schema does not support oneOf, allOf or anyOf at the top level',
    ),
  strict: z.boolean().optional(),
  cache_control,
});

/** Strict, so `temperature`, `top_p`, `top_k` and `thinking` are refused with every other unknown field. */
const bodySchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(1),
  messages: z.array(message).min(1),
  system: z.array(text).optional(),
  tools: z.array(tool).optional(),
  tool_choice: z
    .object({ type: z.enum(['auto', 'none'], 'a forced tool_choice is not supported') })
    .optional(),
  output_config: z
    .strictObject({ effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).nullish() })
    .optional(),
  inference_geo: z.enum(['us', 'global']).nullish(),
  metadata: z.object({}).optional(),
  stream: z.boolean().optional(),
});

export type Body = z.infer<typeof bodySchema>;
export type Turn = Body['messages'][number];
export type Block = Turn['content'][number];
export type Tool = z.infer<typeof tool>;

const asBlocks = (value: unknown): unknown =>
  typeof value === 'string' ? [{ type: 'text', text: value }] : value;

function refuseLoneSurrogates(key: string, value: unknown): unknown {
  if (key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed())) return value;
  throw new SyntaxError('lone surrogate in string');
}

function parseJson(json: string) {
  try {
    // Only an escape can spell half a pair, and a reviver is slow.
    return JSON.parse(json, /\\ud[89a-f]/i.test(json) ? refuseLoneSurrogates : undefined);
  } catch (error) {
    throw invalid(`The request body is not valid JSON: ${error}`);
  }
}

/** Returns what was sent, not the schema's copy, because key order counts towards a signature. */
export function parseBody(json: string): Body {
  const body = parseJson(json);
  if (typeof body?.system === 'string') body.system = body.system ? asBlocks(body.system) : [];
  for (const turn of Array.isArray(body?.messages) ? body.messages : []) {
    if (typeof turn?.content === 'string') turn.content = asBlocks(turn.content);
  }
  const issue = bodySchema.safeParse(body).error?.issues[0];
  if (issue) throw invalid(`${issue.path.join('.') || 'body'}: ${issue.message}`);
  return body;
}

export function textOf(block: Block): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'image') return `[${block.source.media_type}]`;
  if (block.type === 'thinking') return block.thinking;
  if (block.type === 'tool_use') return `${block.name} ${JSON.stringify(block.input)}`;
  return typeof block.content === 'string' ? block.content : (block.content ?? []).map(textOf).join('\n');
}
