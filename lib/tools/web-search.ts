import { z } from 'zod';
import { fromUsd } from '@/lib/core/money';
import { refused, rootMessageOf } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import type { SearchService } from '@/lib/supervisor/services';
import { defineTool } from '@/lib/supervisor/tool';
import { WITH_CHECKOUT } from './kits';
import { requireOpenBook } from './open-book';

const TIMEOUT_MS = 20_000;
const MOST_RESULTS = 8;

const answerSchema = z.object({
  results: z.array(z.object({ url: z.string(), title: z.string().nullish(), content: z.string().nullish() })),
});

/** The owner chose this address, so unlike a page's it may be on their own network. */
async function query({ url, apiKey }: SearchService, words: string, signal: AbortSignal) {
  const address = new URL(`${url.replace(/\/(search\/?)?$/, '')}/search`);
  address.search = new URLSearchParams({ q: words, format: 'json' }).toString();
  const response = await fetch(address, {
    headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
    redirect: 'error',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  if (!response.ok) throw new Error(`it answered ${response.status}`);
  const answer = answerSchema.safeParse(await response.json().catch(() => null));
  if (!answer.success) throw new Error('its answer was not the JSON that SearXNG gives');
  return answer.data.results;
}

export const webSearch = defineTool({
  name: 'web_search',
  kits: WITH_CHECKOUT,
  effect: 'reads',
  isOffered: ({ provider }) => provider.search !== null,
  input: z.object({ query: z.string().trim().min(1).max(500) }),
  activity: ({ query }) => `Searching the web for ${query}`,
  async run({ query: words }, context) {
    const { search } = context.provider;
    if (!search) throw refused('The owner has set up no search service.');
    await context.read(requireOpenBook);
    if (search.priceUsd > 0 && !(await context.pay('web search', fromUsd(search.priceUsd)))) {
      throw refused('Your budget does not cover another search.');
    }
    const results = await query(search, words, context.signal).catch((error) => {
      throw refused(`The search failed: ${rootMessageOf(error)}.`);
    });
    const listed = results
      .slice(0, MOST_RESULTS)
      .map(
        ({ url, title, content }) =>
          `${oneLine(title ?? '', 200)}\n${oneLine(url, 2000)}\n${oneLine(content ?? '', 400)}`,
      );
    return listed.join('\n\n') || 'Nothing was found.';
  },
});
