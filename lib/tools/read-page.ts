import { z } from 'zod';
import { pageOf } from '@/lib/core/links';
import { readings } from '@/lib/db/schema/context';
import { defineTool } from '@/lib/supervisor/tool';
import type { AddressPolicy } from '@/lib/workspace/addresses';
import { readWebPage } from '@/lib/workspace/web-page';
import { WITH_CHECKOUT } from './kits';
import { requireOpenBook } from './open-book';

/** With no policy it reaches public addresses only. */
export const readPage = (isReachable?: AddressPolicy) =>
  defineTool({
    name: 'read_page',
    kits: WITH_CHECKOUT,
    effect: 'reads',
    input: z.object({ url: z.string().max(2000) }),
    activity: ({ url }) => `Reading ${url}`,
    async run({ url }, context) {
      const { services, team, run, agent, signal } = context;
      await context.read(requireOpenBook);
      const mayVisit = (host: string) => run.anyHost || team.allowedHosts.includes(host);
      const page = await readWebPage(url, { mayVisit, signal, isReachable });
      if ('text' in page) {
        const rows = [url, page.url].map((address) => ({
          teamId: team.id,
          url: pageOf(address),
          reader: agent.handle,
        }));
        await services.db.insert(readings).values(rows).onConflictDoNothing();
        return `${page.url}\n\n${page.text}`;
      }
      const host = page.needsHost;
      const card = {
        title: `@${agent.handle} wants to read pages from ${host}`,
        recommendation:
          'Allow it if you trust the host. The whole team can then read from it, and an address can carry text out.',
        detail: { kind: 'host' as const, host, url },
      };
      return { card };
    },
  });
