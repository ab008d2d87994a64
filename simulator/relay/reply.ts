import { z } from 'zod';
import { FAULTS, type Move } from '../moves';

const STOP_REASONS = ['end_turn', 'tool_use', 'max_tokens', 'refusal'] as const;

const replySchema = z
  .strictObject({
    text: z.string().regex(/\S/, 'Text must not be blank; leave it out instead').optional(),
    tools: z.array(z.strictObject({ name: z.string(), input: z.record(z.string(), z.unknown()) })).optional(),
    thinking: z.string().optional(),
    stopReason: z.enum(STOP_REASONS).optional(),
    fault: z.enum(FAULTS).optional(),
  })
  .refine(
    ({ text, tools, stopReason, fault }) => text || tools?.length || stopReason || fault,
    'A reply needs "text", "tools", "stopReason" or "fault"',
  );

export const REPLY_FORMAT = `A reply is one JSON object. To end your turn:
  {"text": "What you have to say."}
To call one or more tools, whose results come in a later request:
  {"text": "Optional.", "tools": [{"name": "TOOL", "input": {"FIELD": "VALUE"}}]}
Seldom needed:
  "thinking": text
  "stopReason": ${STOP_REASONS.join(', ')}
  "fault", to act as a provider that fails: ${FAULTS.join(', ')}`;

/** The move, or what is wrong with the reply. */
export function parseReply(json: string): Move | string {
  try {
    const { data, error } = replySchema.safeParse(JSON.parse(json));
    return error ? z.prettifyError(error) : data;
  } catch (error) {
    return `It is not JSON, or is only half written (${error}).`;
  }
}
