import { type Block, type Tool, type Turn, textOf } from '../body';
import type { Seen } from '../seen';
import { REPLY_FORMAT } from './reply';

const section = (title: string, text: string): string => `======== ${title} ========\n${text}\n\n`;

const showTool = ({ name, description = '', input_schema }: Tool): string =>
  `---- ${name}\n${description}\nInput schema: ${JSON.stringify(input_schema)}`;

function showBlock(block: Block): string {
  if (block.type === 'tool_use') return `---- tool call ${block.id}\n${textOf(block)}`;
  if (block.type === 'tool_result')
    return `---- ${block.is_error ? 'error from' : 'result of'} ${block.tool_use_id}\n${textOf(block)}`;
  return textOf(block) && `---- ${block.type}\n${textOf(block)}`;
}

const showTurn = ({ role, content }: Turn, index: number): string =>
  section(`MESSAGE ${index + 1}: ${role}`, content.map(showBlock).filter(Boolean).join('\n'));

/** What the model is given, ending with a section for each message. */
export const promptSections = ({ system, body }: Seen): string[] => [
  section('SYSTEM PROMPT', system || '(none)'),
  section('TOOLS', body.tools?.map(showTool).join('\n\n') || '(none)'),
  ...body.messages.map(showTurn),
];

/** An earlier request, and how many of this one's sections it had. */
export interface Earlier {
  number: string;
  sections: number;
}

/** `stem` is the path of the request's files, less their endings. */
export function render(seen: Seen, stem: string, earlier?: Earlier): string {
  const { model, max_tokens, output_config, tool_choice } = seen.body;
  const sections = promptSections(seen);
  const terms = [
    `Model: ${model}. Effort: ${output_config?.effort ?? 'default'}. At most ${max_tokens} tokens of reply.`,
    ...(tool_choice?.type === 'none' ? ['No tool may be called in this reply.'] : []),
  ];
  const head = (line: number) =>
    section(
      'REQUEST',
      [
        ...terms,
        ...(earlier ? [`It continues ${earlier.number}. What is new begins at line ${line}.`] : []),
      ].join('\n'),
    );
  const known = head(0) + sections.slice(0, earlier?.sections).join('');
  const howTo = `You are the assistant. Write its next message to ${stem}.reply.json
${REPLY_FORMAT}
Once it is taken, ${stem}.waiting is gone. If it cannot be used, ${stem}.error.txt says why: write it again.`;
  return head(known.split('\n').length) + sections.join('') + section('HOW TO REPLY', howTo);
}
