import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { calibration, followSearch, stopSearch } from '@/app/actions';
import { ForOwners, useIsOwner } from '@/components/access/role';
import { liveSocket } from '@/components/shell/socket';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { Meter } from '@/components/ui/meter';
import { settle } from '@/components/ui/use-action';

const LOOK_AGAIN_MS = 2000;

/** A restart may have cut the search short. Going on with it is an owner's action, so it is not done on every look. */
function useResumption(repo: string) {
  const isOwner = useIsOwner();
  useEffect(() => {
    if (!isOwner) return;
    const resume = () => void settle(followSearch({ repo }));
    const socket = liveSocket().on('connect', resume);
    if (socket.connected) resume();
    return () => void socket.off('connect', resume);
  }, [repo, isOwner]);
}

export function SearchProgress({
  repo,
  checked,
  pending,
}: {
  repo: string;
  checked: number;
  pending: number;
}) {
  const router = useRouter();
  useResumption(repo);
  useEffect(() => {
    let isShown = true;
    // One look at a time: on a busy machine, looks on a timer would queue up and hold back every refresh.
    async function look() {
      const seen = await settle(calibration({ repo }));
      if (!isShown) return;
      if (seen.ok && seen.value.search?.pending !== pending) router.refresh();
      else timer = setTimeout(look, LOOK_AGAIN_MS);
    }
    let timer = setTimeout(look, LOOK_AGAIN_MS);
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, [repo, pending, router]);

  return (
    <Form
      action={() => stopSearch({ repo })}
      onDone={router.refresh}
      className="flex flex-wrap items-center gap-3"
    >
      <Meter value={checked} max={checked + pending} className="flex-1" />
      <ForOwners>
        <SubmitButton variant="secondary">Stop</SubmitButton>
      </ForOwners>
      <FormError />
    </Form>
  );
}
