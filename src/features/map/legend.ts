import { createLine, createSpan, type Line, type Span } from '../../common/text.ts';
import type { ExitKind } from './model/compass.ts';
import { type Diagram, type ExitState, getDestinationLetter } from './text/diagram.ts';
import { getSideBorders } from './text/draw-rooms.ts';
import { EXIT_STATE_GLYPHS, LINE_GLYPHS, MARKERS } from './text/glyphs.ts';
import type { Scale } from './text/scale.ts';

/** Renders legend entries for only the symbols that the diagram uses. */
export function renderLegend({ rooms, passages, stubs }: Diagram, scale: Scale): Line[] {
  const nodes = [...rooms.keys()];
  const hasKind = (kind: ExitKind): boolean => [...passages, ...stubs].some((exit) => exit.kind === kind);
  const hasExitState = (exitState: ExitState): boolean => stubs.some((stub) => stub.exitState === exitState);
  const hasLetterFlags = stubs
    .filter(({ exitState }) => exitState === 'elsewhere')
    .map((stub) => getDestinationLetter(stub)?.length === 1);
  const [leftBorder, rightBorder] = getSideBorders({ isVisited: false }, scale);
  const entries: [isUsed: boolean, symbol: Span, meaning: string][] = [
    [nodes.some(({ isCurrent }) => isCurrent), MARKERS.player, 'you'],
    [nodes.some(({ items }) => items.length > 0), MARKERS.item, 'item'],
    [nodes.some(({ notes }) => notes.length > 0), MARKERS.note, 'note'],
    [hasExitState('untried'), EXIT_STATE_GLYPHS.untried, 'untried'],
    [hasKind('named'), createSpan('exit', LINE_GLYPHS.named.horizontal.repeat(2)), 'named exit'],
    [
      hasKind('stairs'),
      createSpan('exit', MARKERS.up.text + LINE_GLYPHS.stairs.horizontal + MARKERS.down.text),
      'up, down',
    ],
    [passages.some(({ isOneWay }) => isOneWay), { text: '─→' }, 'one way'],
    [hasLetterFlags.includes(true), { text: '→B' }, 'to room B'],
    [
      hasLetterFlags.includes(false),
      { text: `→${EXIT_STATE_GLYPHS.elsewhere.text}` },
      'no space for its line',
    ],
    [hasExitState('loop'), EXIT_STATE_GLYPHS.loop, 'loop'],
    [hasExitState('blocked'), EXIT_STATE_GLYPHS.blocked, 'blocked'],
    [nodes.some(({ edges }) => edges.some(({ fatal }) => fatal)), EXIT_STATE_GLYPHS.fatal, 'fatal'],
    [
      nodes.some(({ isVisited }) => !isVisited),
      createSpan('dim', `${leftBorder} ${rightBorder}`),
      'not visited',
    ],
    [hasExitState('cropped'), createSpan('dim', `─${EXIT_STATE_GLYPHS.cropped.text}`), 'out of view'],
  ];
  return entries
    .filter(([isUsed]) => isUsed)
    .map(([, symbol, description]) => createLine(symbol, createSpan('dim', ` ${description}`)));
}
