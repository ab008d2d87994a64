import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { search } from '@/app/actions';
import { useIsOwner } from '@/components/access/role';
import { pagesFor } from '@/components/shell/pages';
import { ErrorMessage } from '@/components/ui/callout';
import { OVERLAY } from '@/components/ui/dialog';
import { formatParty } from '@/components/ui/format';
import { MENU_ITEM } from '@/components/ui/menu';
import { matches } from '@/components/ui/search-input';
import { Status } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import { useQuery } from '@/components/ui/use-query';
import { oneLine } from '@/lib/core/text';

const placesFor = (isOwner: boolean) => [
  ...(isOwner ? [{ href: '/runs/new', name: 'New run' }] : []),
  { href: '/', name: 'Runs' },
  ...pagesFor(isOwner),
];

function Group({ heading, children }: { heading: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <Command.Group heading={<p className="px-2 pt-2 pb-1 text-muted text-xs">{heading}</p>}>
      {children}
    </Command.Group>
  );
}

function Finder({ onLeave }: { onLeave: () => void }) {
  const router = useRouter();
  const [typed, setTyped] = useState('');
  const [pointed, setPointed] = useState('');
  const text = typed.trim();
  const { result, stale } = useQuery(text, () => search({ text }), 150);
  // Enter must never open what an earlier search found.
  const { runs, lines } = result?.ok && !stale ? result.value : { runs: [], lines: [] };
  const places = placesFor(useIsOwner()).filter(({ name }) => matches(text, name));

  const hrefs: string[] = [];
  function item(href: string, content: ReactNode) {
    hrefs.push(href);
    const go = () => {
      onLeave();
      router.push(href);
    };
    return (
      <Command.Item key={href} value={href} onSelect={go} className={MENU_ITEM}>
        {content}
      </Command.Item>
    );
  }
  const groups = (
    <>
      <Group heading="Go to">{places.map(({ href, name }) => item(href, name))}</Group>
      <Group heading="Runs">
        {runs.map(({ id, need, status }) =>
          item(
            `/runs/${id}`,
            <>
              <span className="flex-1 truncate">{oneLine(need, 200)}</span>
              <span className="flex text-muted text-xs">
                <Status status={status} />
              </span>
            </>,
          ),
        )}
      </Group>
      <Group heading="Traffic">
        {lines.map((line) =>
          item(
            `/runs/${line.runId}?line=${line.seq}`,
            <div className="min-w-0 flex-1">
              <p className="truncate">{line.text}</p>
              <p className="flex gap-3 text-muted text-xs">
                <span className="flex-1 truncate">
                  {formatParty(line.from)} · {line.need}
                </span>
                <Time at={line.at} />
              </p>
            </div>,
          ),
        )}
      </Group>
    </>
  );

  return (
    <Command
      label="Search or go to"
      shouldFilter={false}
      vimBindings={false}
      loop
      value={hrefs.includes(pointed) ? pointed : (hrefs[0] ?? '')}
      onValueChange={setPointed}
    >
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="size-4 text-muted" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          placeholder="Search runs and Traffic, or go to a page"
          className="h-11 min-w-0 flex-1 pointer-coarse:text-base outline-none! placeholder:text-muted"
        />
      </div>
      <Command.List label="Results" className="max-h-[min(28rem,60dvh)] overflow-y-auto p-1">
        {groups}
      </Command.List>
      <div role="status" className="px-3 pb-3 text-muted empty:hidden">
        {text && stale && 'Searching…'}
        {!stale && result?.ok && hrefs.length === 0 && 'Nothing holds all of those words.'}
        {!stale && result?.ok === false && <ErrorMessage>{result.error}</ErrorMessage>}
      </div>
    </Command>
  );
}

export default function Palette(props: { open: boolean; onOpenChange: (open: boolean) => void }) {
  return (
    <Dialog.Root {...props}>
      <Dialog.Portal>
        <Dialog.Overlay className={OVERLAY}>
          <Dialog.Content
            aria-describedby={undefined}
            className="w-full min-w-0 max-w-xl rounded-xl border bg-surface shadow-xl"
          >
            <Dialog.Title className="sr-only">Command palette</Dialog.Title>
            <Finder onLeave={() => props.onOpenChange(false)} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
