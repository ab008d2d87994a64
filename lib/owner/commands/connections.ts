import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { refused } from '@/lib/core/problem';
import { notices, webhooks } from '@/lib/db/schema/connections';
import { action, query } from '@/lib/owner/command';
import { showConnections } from '@/lib/owner/connections-view';
import { address, nothing, oneOf } from '@/lib/owner/fields';
import { post } from '@/lib/owner/unattended/notices';

export const connectionsCommands = {
  connections: query({
    about: 'The webhook, and the MCP servers whose tools agents have.',
    input: nothing,
    run: ({ db }) => showConnections(db),
  }),

  setWebhook: action({
    about:
      'Posts a trial notice, and if that is taken, sends every later one there. Returns the signing secret, once.',
    input: z.object({
      secretUrl: address('webhook’s address'),
      format: oneOf('format', ['json', 'ntfy']).default('json'),
      site: address('dashboard’s address').optional(),
    }),
    async run({ db }, { secretUrl: url, format, site = null }) {
      const webhook = {
        url,
        format,
        site,
        secret: `whsec_${randomBytes(24).toString('base64')}`,
        createdAt: new Date(),
      };
      const failure = await post(webhook, {
        id: newId('trial'),
        runId: '',
        text: 'Headcount will send its notices here.',
      });
      // A receiver that checks signatures cannot know this secret yet.
      if (failure && !failure.isRefusal)
        throw refused(`The webhook was not saved. ${failure.text} Check its address.`);
      await db.transaction(async (tx) => {
        await tx.delete(webhooks);
        await tx.insert(webhooks).values(webhook);
      });
      return { secret: webhook.secret, failure: failure?.text ?? null };
    },
  }),

  removeWebhook: action({
    about: 'Stops sending notices to the webhook.',
    input: nothing,
    async run({ db }) {
      await Promise.all([db.delete(webhooks), db.delete(notices)]);
      return showConnections(db);
    },
  }),
};
