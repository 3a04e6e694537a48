import { createSpan, formatInteger, formatTable, type Line } from '../../../common/text.ts';
import type { Settings } from '../../../storage/settings.ts';
import { formatTableWithHeadings } from '../describe/notation.ts';
import { LEVELS } from './rules/levels.ts';
import { getRoundPoints, type RoundState } from './rules/round.ts';

/** Maps each scoreboard's key in `bestScores` to its display name. */
const SCOREBOARD_NAMES = { total: 'The locks', second: 'Rush', pull: 'Rush, by pulls', daily: 'Daily' };

export type Scoreboard = keyof typeof SCOREBOARD_NAMES;

const STARS_PER_LOCK = 3;

export function formatStars(starCount: number): string {
  return '★'.repeat(Math.min(starCount, STARS_PER_LOCK)).padEnd(STARS_PER_LOCK, '·');
}

/** The player's all-time best scores, persisted in the `bestScores` setting. */
export class Scores {
  constructor(private readonly settings: Settings) {}

  /** False until the player opens a first lock, in any kind of run. */
  get hasAnyScore(): boolean {
    return Object.values(this.settings.values.bestScores).some((score) => score > 0);
  }

  get firstUnopenedIndex(): number {
    return Math.max(
      0,
      LEVELS.findIndex(({ name }) => this.getScore(`${name}: stars`) === 0),
    );
  }

  getBestScore(scoreboard: Scoreboard): number {
    return this.getScore(scoreboard);
  }

  recordRun(scoreboard: Scoreboard, points: number): void {
    this.updateBestScores({ [scoreboard]: points });
  }

  recordLock(name: string, round: RoundState): void {
    this.updateBestScores({
      [`${name}: points`]: getRoundPoints(round),
      [`${name}: stars`]: round.stars.length,
    });
  }

  renderRunScores(): Line[] {
    const scoreboards = (Object.keys(SCOREBOARD_NAMES) as Scoreboard[]).filter(
      (scoreboard) => this.getBestScore(scoreboard) > 0,
    );
    return formatTable(
      scoreboards.map((scoreboard) => [
        SCOREBOARD_NAMES[scoreboard],
        createSpan('strong', formatInteger(this.getBestScore(scoreboard)).padStart(7)),
      ]),
    );
  }

  /** Renders the score table of the locks. Locks that have a score but are no longer in `LEVELS` are listed last. */
  renderLockScores(rounds: readonly (RoundState | null)[]): Line[] {
    const scoredLockNames = Object.keys(this.settings.values.bestScores).flatMap(
      (key) => /^(.*): stars$/.exec(key)?.[1] ?? [],
    );
    const rows = [...new Set([...LEVELS.map(({ name }) => name), ...scoredLockNames])].map((name, index) => {
      const round = rounds[index];
      return [
        index < LEVELS.length ? String(index + 1) : '',
        name,
        createSpan('good', formatStars(this.getScore(`${name}: stars`))),
        index < LEVELS.length ? formatInteger(round ? getRoundPoints(round) : 0) : 'retired',
        formatInteger(this.getScore(`${name}: points`)),
      ];
    });
    return formatTableWithHeadings(['', 'lock', 'stars', 'now', 'best'], rows);
  }

  private updateBestScores(newScores: Record<string, number>): void {
    const improvedScores = Object.entries(newScores).filter(([key, value]) => value > this.getScore(key));
    if (improvedScores.length === 0) return;
    // Another client may have stored a higher score since this client read the settings.
    this.settings.update('bestScores', (storedScores) => ({
      ...storedScores,
      ...Object.fromEntries(improvedScores.filter(([key, value]) => value > (storedScores[key] ?? 0))),
    }));
  }

  private getScore(key: string): number {
    return this.settings.values.bestScores[key] ?? 0;
  }
}
