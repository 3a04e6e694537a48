/** Returns `defaultCount`, or `fullCount` under `SOAK=1 npm test`. */
export const getIterationCount = (defaultCount: number, fullCount: number) =>
  process.env.SOAK ? fullCount : defaultCount;
