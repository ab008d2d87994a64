import { CodeBlock } from '@/components/ui/code';
import { Labelled } from '@/components/ui/facts';

export type Fields = Map<string, string>;

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2);

export const fieldsOf = (input: unknown): Fields =>
  new Map(Object.entries(input ?? {}).map(([name, value]) => [name, asText(value)]));

/** The input of a tool call. */
export function InputFields({ fields }: { fields: Fields }) {
  if (fields.size === 0) return <p className="text-muted">The call has no input.</p>;
  return [...fields].map(([name, value]) => (
    <Labelled key={name} label={name}>
      <CodeBlock language={name === 'command' ? 'bash' : undefined}>{value}</CodeBlock>
    </Labelled>
  ));
}
