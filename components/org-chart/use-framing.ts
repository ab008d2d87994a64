import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffect, useRef } from 'react';
import { BOX, type Placed } from './layout';

const MARGIN = 28;
const MIN_READABLE_ZOOM = 0.75;

/** Along one axis: centres a chart that fits, or else gets as near the focus as the chart's edges allow. */
function offset(pane: number, start: number, end: number, focus: number): number {
  if (end - start <= pane) return (pane - start - end) / 2;
  return Math.min(-start, Math.max(pane - end, pane / 2 - focus));
}

/**
 * Keeps the chart in view at a readable size. Once the owner pans or zooms it stays put,
 * until `intent` changes because they chose, folded or searched for something.
 */
export function useFraming(placed: Placed[], focus: Placed | undefined, intent: string) {
  const { setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const moved = useRef<{ intent: string; zoom: number }>(null);
  const isFramed = useRef(false);

  const left = -MARGIN;
  const right = Math.max(...placed.map(({ x }) => x)) + BOX.width + MARGIN;
  const top = Math.min(...placed.map(({ y }) => y)) - MARGIN / 2;
  const bottom = Math.max(...placed.map(({ y }) => y)) + BOX.height + MARGIN / 2;
  const focusX = (focus?.x ?? 0) + BOX.width / 2;
  const focusY = (focus?.y ?? 0) + BOX.height / 2;

  useEffect(() => {
    if (!viewportInitialized || !width || moved.current?.intent === intent) return;
    const across = Math.min(1, width / (right - left));
    const down = height / (bottom - top);
    // Shrinking does nothing for a chart that is several panes tall, so that one is fitted by width alone.
    const fitting = down < MIN_READABLE_ZOOM / 2 ? across : Math.min(across, down);
    const zoom = moved.current?.zoom ?? Math.max(MIN_READABLE_ZOOM, fitting);
    const x = offset(width, left * zoom, right * zoom, focusX * zoom);
    const y = offset(height, top * zoom, bottom * zoom, focusY * zoom);
    setViewport({ x, y, zoom }, { duration: isFramed.current ? 180 : 0, interpolate: 'linear' });
    isFramed.current = true;
  }, [viewportInitialized, setViewport, width, height, right, top, bottom, focusX, focusY, intent]);

  return (zoom: number) => {
    moved.current = { intent, zoom };
  };
}
