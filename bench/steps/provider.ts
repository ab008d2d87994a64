import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

// The strict simulator checks every request whole, which would cost more than what is being measured.
// This one only counts: a conversation that says STEPS=n calls `probe` until its nth step.

type Block = { type: 'text'; text: string } | { type: 'tool_use'; id: string; name: string; input: object };

let serial = 0;
const call = (name: string, input: object): Block => ({
  type: 'tool_use',
  id: `toolu_${serial++}`,
  name,
  input,
});
const DONE: Block[] = [{ type: 'text', text: 'Done.' }];
const event = (type: string, fields: object = {}) =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

function answer(response: ServerResponse, body: string, content: Block[]): void {
  const stop_reason = content === DONE ? 'end_turn' : 'tool_use';
  const usage = { input_tokens: body.length >> 2, output_tokens: 20 };
  const message = {
    id: `msg_${serial++}`,
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-5-6',
    usage,
  };
  if (!body.includes('"stream":true')) {
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ ...message, content, stop_reason }));
    return;
  }
  const blocks = content.map((block, index) => {
    const [content_block, delta] =
      block.type === 'text'
        ? [
            { ...block, text: '' },
            { type: 'text_delta', text: block.text },
          ]
        : [
            { ...block, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
          ];
    return (
      event('content_block_start', { index, content_block }) +
      event('content_block_delta', { index, delta }) +
      event('content_block_stop', { index })
    );
  });
  const start = event('message_start', { message: { ...message, content: [], stop_reason: null } });
  const end = event('message_delta', { delta: { stop_reason }, usage }) + event('message_stop');
  response.setHeader('content-type', 'text/event-stream').end(start + blocks.join('') + end);
}

export async function startProvider() {
  let times: number[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const [, team, steps] = /(?:TEAM=(\d+) )?STEPS=(\d+)/.exec(body) ?? [];
    const step = body.split('"tool_use_id"').length;
    if (team) {
      const hires = Array.from({ length: Number(team) }, (_, n) =>
        call('hire', { handle: `w${n}`, need: `STEPS=${steps}` }),
      );
      return answer(response, body, step === 1 ? hires : DONE);
    }
    times.push(performance.now());
    answer(response, body, step < Number(steps) ? [call('probe', { step })] : DONE);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** When each counted request arrived, since this was last called. */
    takeTimes(): number[] {
      const taken = times;
      times = [];
      return taken;
    },
    close: () => server.close().closeAllConnections(),
  };
}
