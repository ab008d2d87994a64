import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Highlighted } from './highlighted';

const COMPONENTS: Components = {
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  ),
  code: ({ className, children }) => (
    <code className={className}>
      {className ? (
        <Highlighted code={String(children ?? '')} language={className.replace('language-', '')} />
      ) : (
        children
      )}
    </code>
  ),
  // Loading an image would send its address, and whatever an agent put in it, to another host.
  img: ({ alt }) => <span className="text-muted">[image{alt && `: ${alt}`}]</span>,
};

/** Raw HTML in the text is shown as text, which is react-markdown's default. */
export default function MarkdownRenderer({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
