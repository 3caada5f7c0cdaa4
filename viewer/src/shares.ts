// Whole percentages that sum to 100.

/** Running totals are rounded. Weights that are all zero share alike. */
export function toPercentages(weights: number[], total = 100): number[] {
  const sum = weights.reduce((a, b) => a + b, 0);
  let running = 0;
  return weights.map((weight) => {
    const before = Math.round(running);
    running += total * (sum > 0 ? weight / sum : 1 / weights.length);
    return Math.round(running) - before;
  });
}

/** Sets one share. The others make up the rest, in the proportions that they had. */
export function withShare(shares: number[], index: number, share: number): number[] {
  const others = toPercentages(
    shares.filter((_, i) => i !== index),
    100 - share,
  );
  return [...others.slice(0, index), share, ...others.slice(index)];
}
