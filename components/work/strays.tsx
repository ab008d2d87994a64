import { Download } from 'lucide-react';
import { undelivered } from '@/app/actions';
import { buttonStyle } from '@/components/ui/button-style';
import { Callout } from '@/components/ui/callout';
import { Labelled } from '@/components/ui/facts';
import { useQuery } from '@/components/ui/use-query';
import type { CardStrays, MembersLeftOut } from '@/lib/supervisor/strays/types';
import {
  describeCaches,
  describeSuspects,
  fatesOf,
  hasFiles,
  listShown,
} from '@/lib/supervisor/strays/wording';

function DownloadLink({ runId, handle }: { runId: string; handle: string }) {
  return (
    <a
      href={`/runs/${runId}/download?${new URLSearchParams({ handle })}`}
      className={buttonStyle({ size: 'small' })}
    >
      <Download /> Download from @{handle}
    </a>
  );
}

function LeftOutFiles({
  runId,
  leftOut,
  unmerged = [],
}: {
  runId: string;
  leftOut: MembersLeftOut[];
  unmerged?: string[];
}) {
  const handles = new Set([
    ...leftOut.filter(({ commit }) => commit).map(({ handle }) => handle),
    ...unmerged,
  ]);
  const caches = describeCaches(leftOut);
  return (
    <div className="wrap-anywhere flex flex-col gap-1.5">
      {leftOut.flatMap((each) =>
        fatesOf(each).map(([fate, names]) => (
          <p key={`${each.handle} ${each.room} ${fate}`}>
            <span className="font-mono text-xs">{listShown(names)}</span>{' '}
            <span className="text-muted">
              by @{each.handle}. {fate}.
            </span>
          </p>
        )),
      )}
      {caches && <p className="text-muted">{caches}</p>}
      {unmerged.length > 0 && (
        <p className="text-muted">
          Unmerged work, as files and a patch: {listShown(unmerged.map((handle) => `@${handle}`))}
        </p>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {[...handles].map((handle) => (
          <DownloadLink key={handle} runId={runId} handle={handle} />
        ))}
      </div>
    </div>
  );
}

/** What a merge card's commit holds and should not. */
export function Suspects({ strays: { suspects = [], replies = [] } }: { strays: CardStrays }) {
  if (suspects.length === 0) return null;
  return (
    <Callout tone="bad" role="group" aria-label="Should not be in the commit" className="wrap-anywhere">
      <p className="font-medium">In the commit, and probably should not be</p>
      <ul className="mt-1 list-disc pl-4">
        {describeSuspects(suspects).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {replies.map(({ handle, text }) => (
        <p key={handle} className="mt-1 text-muted">
          @{handle} says: {text}
        </p>
      ))}
    </Callout>
  );
}

/** What a merge card's commit lacks. */
export function LeftOut({ runId, strays: { leftOut = [] } }: { runId: string; strays: CardStrays }) {
  if (leftOut.length === 0) return null;
  const files = <LeftOutFiles runId={runId} leftOut={leftOut} />;
  if (!leftOut.some(hasFiles)) return files;
  return (
    <Callout role="group" aria-label="Not in the commit">
      <p className="mb-1 font-medium">Not in the commit</p>
      {files}
    </Callout>
  );
}

/** All that the run has made and the owner's branch lacks. `revision` changes when that may have. */
export function Undelivered({ runId, revision }: { runId: string; revision: string }) {
  const { result } = useQuery(revision, () => undelivered({ runId }), 150);
  if (!result?.ok || result.value.leftOut.length + result.value.unmerged.length === 0) return null;
  return (
    <Labelled label="Not on your branch">
      <LeftOutFiles runId={runId} {...result.value} />
    </Labelled>
  );
}
