import type { Game } from '../../game/game.ts';
import type { TranscriptEntry } from '../../game/transcript.ts';
import { parseRoomTitle } from '../../world/format.ts';

/** Unique identifier of one visit to a room. */
type VisitId = symbol;

/**
 * Distinguishes the transcript entries of the current room visit from earlier entries, whose text is often identical. A
 * visit starts when the game prints the room description. Undo prints none, so it resumes the room's latest visit.
 */
export class VisitTracker {
  /** The latest visit to each room, keyed by room address. */
  private readonly latestVisits = new Map<number, VisitId>();
  private readonly visitByEntry = new WeakMap<TranscriptEntry, VisitId>();
  /** Address of the current room, once its description has been printed since the player entered it. */
  private describedRoom?: number;

  constructor(private readonly game: Game) {
    game.on('entry', (entry) => {
      const room = game.history.worldState?.roomAddress;
      if (room === undefined) return;
      if (room !== this.describedRoom) {
        this.describedRoom = findRoomTitle(entry) ? room : undefined;
        if (findRoomTitle(entry)) this.latestVisits.delete(room);
      }
      const visit = this.latestVisits.get(room) ?? Symbol();
      this.latestVisits.set(room, visit);
      this.visitByEntry.set(entry, visit);
    });
  }

  isInCurrentVisit(entry: TranscriptEntry): boolean {
    const { worldState: state, playerRecord } = this.game.history;
    if (!state) return false;
    const visit = this.visitByEntry.get(entry);
    if (visit) return visit === this.latestVisits.get(state.roomAddress);
    // Start-up entries and entries loaded from a save have no recorded visit. Such an `entry` is in the current visit
    // if it contains the transcript's last room title, and that title is the current room's.
    return (
      findRoomTitle(entry) === state.room.title &&
      playerRecord.transcript.getEntries().findLast(findRoomTitle) === entry
    );
  }
}

function findRoomTitle(entry: TranscriptEntry): string | undefined {
  return entry.source === 'game' ? parseRoomTitle(entry.text) : undefined;
}
