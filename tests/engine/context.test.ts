import type { RequestListener } from 'node:http';
import { describe, expect, test } from 'vitest';
import { linksIn } from '@/lib/core/links';
import { readAttachments } from '@/lib/owner/attachments';
import { allTools } from '@/lib/tools/tools';
import { say, use } from '@/simulator/moves';
import { cast, openCard, startEngine } from '../support/engine';
import { serve } from '../support/http';
import { bash, brokenRepository, hire, MANAGED, timesIn, together } from './fixtures';

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const file = (name: string, content: string | Buffer) => ({
  name,
  base64: Buffer.from(content).toString('base64'),
});

const pdf = (drawing: string) =>
  [
    '%PDF-1.4',
    '1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj',
    '2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj',
    '3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj',
    `4 0 obj <</Length ${drawing.length}>> stream\n${drawing}\nendstream endobj`,
    'trailer <</Root 1 0 R>>',
  ].join('\n');

test('an agent is given a folder’s instructions once, when it first enters it', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: [bash('echo apiary'), use('read_file', { path: 'api/v1/a.js' }), bash('cd web && ls ../api')],
    }),
  });
  await headcount.run({
    repo: brokenRepository({
      'api/AGENTS.md': 'Rule of api.',
      'api/v1/a.js': 'a',
      'web/CLAUDE.md': 'Rule of web.',
    }),
  });
  const told = headcount.simulator.requests.map(({ allText }) => [
    timesIn(allText, 'Rule of api.'),
    timesIn(allText, 'Rule of web.'),
  ]);
  expect(told).toEqual([
    [0, 0],
    [0, 0],
    [1, 0],
    [1, 1],
  ]);
});

describe('attachments', () => {
  test('a need takes a screenshot, a log and a PDF within its cap, and a later directive takes more', async () => {
    const headcount = await startEngine({ script: () => say('Seen.'), usage: 'worst-case' });
    const attachments = [
      { name: 'shot.png', base64: PNG },
      file('app.log', Buffer.from('\uFEFFdisk voll: ü', 'utf16le')),
      file('spec.pdf', pdf('BT /F 12 Tf 10 50 Td (Totals are rounded) Tj ET')),
    ];
    const run = await headcount.run({ attachments, pins: { budgetUsd: 0.2 } });
    expect(headcount.simulator.requests[0]!.firstText).toMatch(
      /shot\.png:\n\[image\/png\].*disk voll: ü.*Totals are rounded/s,
    );
    expect(headcount.simulator.billUsd()).toBeLessThanOrEqual(0.2);

    const next = await headcount.owner.send({
      runId: run.id,
      handle: 'lead',
      text: 'And this',
      attachments: [file('more.log', 'second log')],
    });
    await headcount.approve(next, 'plan');
    expect(timesIn(headcount.simulator.requests.at(-1)!.allText, 'second log')).toBe(1);
  });

  test.each([
    [file('a.zip', 'PK\x03\x04\0\0'), 'a.zip is not text, a PDF or an image'],
    [file('a.log', ' \n'), 'a.log is empty'],
    [file('a.log', 'x'.repeat(200_001)), 'Attach the part that matters'],
    [file('a.pdf', '%PDF-1.4 and no more'), 'a.pdf is damaged'],
    [file('a.pdf', pdf('')), 'a.pdf has pictures but no text'],
  ])('a file that cannot be sent is refused by name (%#)', async (attachment, message) => {
    await expect(readAttachments([attachment])).rejects.toThrow(message);
  });
});

describe('research', () => {
  const pages: RequestListener = (request, response) =>
    void response.setHeader('content-type', 'text/html').end(`<p>Page ${request.url}</p>`);
  const engine = { tools: allTools((address) => address === '127.0.0.1') };

  test('a host needs one card for the whole team, and the report’s citations are checked against the pages read', async () => {
    const site = await serve(pages);
    const headcount = await startEngine({
      engine,
      script: cast({
        lead: (seen) =>
          [together(hire('a'), hire('b'))][seen.step] ??
          say(`See [one](${site}/read#top), and ${site}/invented.`),
        '*': [use('read_page', { url: `${site}/read` })],
      }),
    });
    const run = await headcount.approve(await headcount.run(MANAGED), 'host');
    expect([run.status, headcount.requestsOf('b')[1]!.lastText]).toEqual([
      'done',
      expect.stringContaining('Page /read'),
    ]);
    const { markdown } = await headcount.owner.closingReport({ runId: run.id });
    expect(markdown).toMatch(/\/read`: read by @[ab]\n.*\/invented`: \*\*not read/);
  });

  test('a denied host is never contacted, and the agent is told why', async () => {
    let visits = 0;
    const site = await serve((request, response) => pages(request, response) ?? visits++);
    const headcount = await startEngine({
      engine,
      script: cast({ lead: [use('read_page', { url: site })] }),
    });
    const asked = await headcount.run();
    expect(openCard(asked, 'host').detail).toMatchObject({ host: '127.0.0.1' });
    await headcount.deny(asked, 'host', 'Not that one');
    expect([visits, headcount.simulator.requests[1]!.lastText]).toEqual([
      0,
      expect.stringContaining('Not that one'),
    ]);
  });

  test('allowing any host needs no card, and still reaches no private address', async () => {
    const site = await serve(pages);
    const headcount = await startEngine({ script: cast({ lead: [use('read_page', { url: site })] }) });
    expect((await headcount.run({ anyHost: true })).status).toBe('done');
    expect(headcount.simulator.requests[1]!.lastText).toContain('private or reserved');
  });

  test('a search is offered once the owner has set it up, and is paid for out of the cap', async () => {
    const asked: string[] = [];
    const url = await serve((request, response) => {
      asked.push(request.url!);
      response.end(
        JSON.stringify({ results: [{ url: 'https://example.com/a', title: 'Found', content: 'A snippet' }] }),
      );
    });
    const search = use('web_search', { query: 'a & b' });
    const headcount = await startEngine({ script: cast({ lead: [search, search] }) });
    await headcount.run();
    expect(headcount.simulator.requests[0]!.tools).not.toContain('web_search');

    const before = headcount.simulator.billUsd();
    await headcount.owner.setSearch({ search: { url, priceUsd: 0.6 } });
    const run = await headcount.run({ pins: { budgetUsd: 1 } });
    expect(headcount.simulator.requests.at(-1)!.allText).toMatch(/A snippet.*does not cover another search/s);
    expect(asked).toEqual(['/search?q=a+%26+b&format=json']);
    expect(run.spentUsd).toBeCloseTo(headcount.simulator.billUsd() - before + 0.6, 9);
  });

  test('links are found without the punctuation around them', () => {
    const text = '(https://a.test/x), <https://a.test/x/#y>, **https://a.test/Go_(game)**. http://';
    expect(linksIn(text)).toEqual(['https://a.test/x', 'https://a.test/Go_(game)']);
  });
});
