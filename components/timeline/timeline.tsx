import clsx from 'clsx';
import { useEffect, useMemo, useState } from 'react';
import { timeline as readTimeline } from '@/app/actions';
import { Facts } from '@/components/ui/facts';
import { QueryResult } from '@/components/ui/query-result';
import { Time } from '@/components/ui/time';
import { useQuery } from '@/components/ui/use-query';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { HEADCOUNT } from '@/lib/core/words';
import type { Timeline } from '@/lib/owner/runs/timeline';
import type { RunView } from '@/lib/owner/views';
import { LaneBars } from './lane-bars';
import { isWorking, type Replay, replayAt, spentBy } from './replay';
import { timeScale } from './scale';

const STOPS = 200;
const ROW = 'grid grid-cols-[6rem_minmax(0,1fr)_3.75rem] items-center gap-x-2';

function formatElapsed(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

interface RunTimelineProps {
  run: RunView;
  /** Undefined at the timeline's end, and once it has closed. */
  onReplay: (replay: Replay | undefined) => void;
}

function Scrubber({ run, onReplay, timeline }: RunTimelineProps & { timeline: Timeline }) {
  const { from, to, lanes } = timeline;
  const scale = useMemo(() => timeScale(timeline), [timeline]);
  const [stop, setStop] = useState(STOPS);
  const timeAt = (stop: number) => (stop === STOPS ? to : scale.invert(stop / STOPS));
  useEffect(() => () => onReplay(undefined), [onReplay]);

  function scrub(next: number) {
    setStop(next);
    onReplay(next === STOPS ? undefined : replayAt(run, timeline, timeAt(next)));
  }

  const at = timeAt(stop);
  const elapsed = formatElapsed(at - from);
  const spent = formatUsd(lanes.reduce((sum, lane) => sum + spentBy(lane, at), 0));
  return (
    <>
      <div className="sticky -top-4 z-10 -mt-4 flex flex-col gap-3 bg-surface pt-4">
        <Facts
          facts={{
            Time: <Time at={new Date(at).toISOString()} format="clock" />,
            Elapsed: elapsed,
            Working: plural(lanes.filter((lane) => isWorking(lane, at)).length, 'agent'),
            Spent: spent,
          }}
        />
        <div className={ROW}>
          <input
            type="range"
            aria-label="Moment of the run"
            aria-valuetext={`${elapsed} in, ${spent} spent`}
            max={STOPS}
            value={stop}
            onChange={(event) => scrub(event.target.valueAsNumber)}
            className="col-start-2 -mx-2 h-6"
          />
        </div>
      </div>
      <ul aria-label="Who worked when" className="text-xs">
        {lanes.map((lane) => (
          <li key={lane.handle} className={ROW}>
            <span
              title={lane.handle}
              className={clsx('truncate', isWorking(lane, at) ? 'font-medium text-accent' : 'text-muted')}
            >
              {lane.handle === HEADCOUNT ? 'Planning' : `@${lane.handle}`}
            </span>
            <div className="relative py-1">
              <LaneBars lane={lane} scale={scale} />
              <div
                className="absolute inset-y-0 right-0 border-ink border-l bg-surface/70"
                style={{ left: `${(100 * stop) / STOPS}%` }}
              />
            </div>
            <span className="text-right">{formatUsd(spentBy(lane, at))}</span>
          </li>
        ))}
      </ul>
      <p className="text-muted text-xs">
        A bar is a turn, and a mark is a charge. Long pauses are drawn short. The org chart and Traffic follow
        the slider.
      </p>
    </>
  );
}

export default function RunTimeline(props: RunTimelineProps) {
  const { id: runId, status, traffic } = props.run;
  const { result } = useQuery(`${status} ${traffic.length}`, () => readTimeline({ runId }), 100);
  return (
    <QueryResult result={result}>
      {(timeline) =>
        timeline.lanes.length > 0 ? (
          <Scrubber {...props} timeline={timeline} />
        ) : (
          <p className="text-muted">Nobody has worked on this run yet.</p>
        )
      }
    </QueryResult>
  );
}
