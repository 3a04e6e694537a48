import { createLine, createSpan, type Line } from '../../../common/text.ts';
import { createRandomIntGenerator, pickRandom } from './rules/random.ts';

const FRAME_INTERVAL_MS = 60;
export const ANIMATION_FRAME_COUNT = 12;

/** Short animation that plays when a lock opens. It does not block input. */
export class UnlockAnimation {
  /** Current frame number, starting at 1, or 0 when the animation is not running. */
  frame = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly redraw: () => void) {}

  start(): void {
    this.frame = 1;
    this.timer ??= setInterval(() => this.advance(), FRAME_INTERVAL_MS).unref();
  }

  stop(): void {
    if (this.frame === 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
    this.frame = 0;
    this.redraw();
  }

  private advance(): void {
    if (++this.frame > ANIMATION_FRAME_COUNT) this.stop();
    else this.redraw();
  }
}

const PARTICLES_PER_ROW = 6;

/** Renders one row of particles, which move outwards from the centre and fade as `frame` increases. */
export function renderParticleRow(frame: number, row: number, width: number): Line {
  const generateInt = createRandomIntGenerator(row);
  const glyphs = frame < ANIMATION_FRAME_COUNT * 0.7 ? '★*•' : '··•';
  const cells = Array<string>(Math.max(0, width)).fill(' ');
  for (let particleIndex = 0; particleIndex < PARTICLES_PER_ROW; particleIndex++) {
    const offsetFraction = (generateInt(-100, 100) / 200) * Math.sqrt(frame / ANIMATION_FRAME_COUNT);
    cells[Math.floor((width - 1) * (0.5 + offsetFraction))] = pickRandom([...glyphs], generateInt);
  }
  return createLine(
    createSpan(pickRandom(['good', 'title', 'command'] as const, generateInt), cells.join('')),
  );
}
