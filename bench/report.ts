import { formatTable, toPlainText } from '../src/common/text.ts';

export interface BenchmarkRow {
  readonly name: string;
  /** Supplementary measurements, formatted for display. */
  readonly details: string;
  /** The value that is compared with `maximum` and `minimum`. */
  readonly value: number;
  readonly unit: string;
  readonly maximum?: number;
  readonly minimum?: number;
}

export function computePercentile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export function formatMeasurement(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function measureDuration(runWorkload: () => void): number {
  const startTime = performance.now();
  runWorkload();
  return performance.now() - startTime;
}

/** Throws if `isCorrect` is false, which aborts the benchmark run. */
export function assertResult(isCorrect: boolean, description: string): void {
  if (!isCorrect) throw new Error(`Unexpected benchmark result: ${description}`);
}

export function printReport(title: string, rows: readonly BenchmarkRow[]): void {
  const cells = rows.map(({ name, details, value, unit, maximum, minimum }) => {
    const target =
      maximum !== undefined ? `<= ${maximum}${unit}` : minimum !== undefined ? `>= ${minimum}${unit}` : '';
    const isTargetMet = value <= (maximum ?? value) && value >= (minimum ?? value);
    return [
      name,
      formatMeasurement(value) + unit,
      target,
      target && (isTargetMet ? 'met' : 'MISSED'),
      details,
    ];
  });
  console.log(
    `\n${title}\n${formatTable(cells)
      .map((spans) => `  ${toPlainText(spans)}`)
      .join('\n')}`,
  );
}
