import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Move } from '../moves';
import { type Script, type Simulator, type SimulatorOptions, startSimulator } from '../simulator';
import { type Earlier, promptSections, render } from './render';
import { parseReply, REPLY_FORMAT } from './reply';

const POLL_MS = 100;
/** Well within the 45 seconds that the planner's call may be silent for. */
const PING_MS = 15_000;
/** Always the same, so that a Headcount that is running outlasts a restart of the relay. */
const API_KEY = 'sk-relay';

type Ending = 'answered' | 'abandoned';

export interface RelayOptions extends Omit<SimulatorOptions, 'script'> {
  dir: string;
  onChange?: (number: string, status: 'waiting' | Ending) => void;
}

const contentOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);

function writeWhole(file: string, text: string): void {
  writeFileSync(`${file}.draft`, text);
  renameSync(`${file}.draft`, file);
}

/** Null if the client leaves first. */
async function awaitReply(stem: string, closed: AbortSignal): Promise<Move | null> {
  const errorFile = `${stem}.error.txt`;
  let before: string | undefined;
  while (!closed.aborted) {
    const json = contentOf(`${stem}.reply.json`);
    // A file that has just changed may still be being written.
    if (json !== before) rmSync(errorFile, { force: true });
    else if (json !== undefined) {
      const reply = parseReply(json);
      if (typeof reply !== 'string') return reply;
      const error = `The reply cannot be used. Write it again.\n${reply}\n\n${REPLY_FORMAT}\n`;
      if (!existsSync(errorFile)) writeWhole(errorFile, error);
    }
    before = json;
    await sleep(POLL_MS);
  }
  return null;
}

function end(stem: string, ending: Ending): void {
  writeFileSync(`${stem}.${ending}`, '');
  rmSync(`${stem}.waiting`, { force: true });
}

/** Ends what an earlier relay left waiting, and returns the last number that it used. */
function takeOver(dir: string): number {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  let last = 0;
  for (const name of readdirSync(dir)) {
    const [, number, kind] = /^(\d+)\.(waiting|request\.json)$/.exec(name) ?? [];
    if (!number) continue;
    last = Math.max(last, Number(number));
    if (kind === 'waiting') end(path.join(dir, number), 'abandoned');
  }
  return last;
}

/** A simulator whose model is whoever writes reply files in `dir`. See docs/simulator.md. */
export async function startRelay({ dir, onChange, ...options }: RelayOptions): Promise<Simulator> {
  let last = takeOver(dir);
  const byPrompt = new Map<string, Earlier>();
  const digest = (sections: string[]) => hash('sha1', sections.join(''));

  const script: Script = async (seen) => {
    const number = String(++last).padStart(4, '0');
    const stem = path.resolve(dir, number);
    const sections = promptSections(seen);
    // A conversation grows by a reply and the answer to it.
    const earlier = byPrompt.get(digest(sections.slice(0, -2)));
    byPrompt.set(digest(sections), { number, sections: sections.length });
    writeWhole(`${stem}.request.json`, `${JSON.stringify(seen.body, null, 2)}\n`);
    writeWhole(`${stem}.request.txt`, render(seen, stem, earlier));
    writeFileSync(`${stem}.waiting`, '');
    onChange?.(number, 'waiting');

    const move = await awaitReply(stem, seen.closed);
    const ending = move ? 'answered' : 'abandoned';
    end(stem, ending);
    onChange?.(number, ending);
    return move ?? {};
  };
  return startSimulator({ apiKey: API_KEY, pingMs: PING_MS, ...options, script });
}
