import { formatCount } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { requireMapModel } from './current-model.ts';
import { renderMapSvg } from './svg/document.ts';

/** Renders the discovered rooms as an SVG document. */
export function exportMapSvg(game: Game): string {
  const mapModel = requireMapModel(game);
  const caption = `${formatCount(mapModel.nodes.length, 'room')} found by turn ${game.history.currentEntry.turn}`;
  return renderMapSvg(mapModel, game.file.name, caption);
}
