import type { ActionResult } from '@/components/ui/use-action';

// Notifications are on in a browser for as long as the worker is registered there.

const INSECURE =
  'A browser allows notifications only over HTTPS or on localhost. Open Headcount at such an address.';
const BLOCKED = 'This browser blocks notifications from Headcount. Allow them in its site settings.';

async function activeWorker() {
  const worker = await navigator.serviceWorker?.getRegistration();
  return worker && Notification.permission === 'granted' ? worker : undefined;
}

export const areNotificationsOn = async (): Promise<boolean> => Boolean(await activeWorker());

export async function setNotifications(on: boolean): Promise<ActionResult<boolean>> {
  if (!(navigator.serviceWorker && window.Notification)) return { ok: false, error: INSECURE };
  if (!on) await (await activeWorker())?.unregister();
  else if ((await Notification.requestPermission()) !== 'granted') return { ok: false, error: BLOCKED };
  else await navigator.serviceWorker.register('/notifications.js').then(() => navigator.serviceWorker.ready);
  return { ok: true, value: on };
}

/** Every open tab hears of a card, and the tag makes one notification of them. */
export async function notify({ runId, title }: { runId: string; title: string }): Promise<void> {
  const worker = await activeWorker();
  await worker?.showNotification('A card needs an answer', {
    body: title,
    icon: '/icon.svg',
    tag: `${runId} ${title}`,
    data: { url: `/runs/${runId}` },
  });
}
