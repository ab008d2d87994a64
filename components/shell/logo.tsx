export function Logo({ size }: { size: number }) {
  // biome-ignore lint/performance/noImgElement: an SVG has nothing to optimise
  return <img src="/icon.svg" alt="" width={size} height={size} />;
}
