import { findClosestWord } from '../../common/spelling.ts';
import { createLine, createSpan, type Line, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { isAutomatic, isAutosave } from '../../game/saving/names.ts';
import { deleteSlot, loadSlot, saveSlot } from '../../game/saving/slots.ts';
import { createRoomEntry, renderLocationSummary } from '../../game/turns.ts';
import { getPreviousCopyName, isPreviousCopyName, type Slot } from '../../storage/slots.ts';
import type { CommandOutput } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { SavesDirectoryNotice } from './saves-directory-notice.ts';
import { formatSlotDetails, renderSlotTable } from './slot-table.ts';

const DEFAULT_SLOT_NAME = 'quick';
const NO_SAVES_MESSAGE = 'This game has no saves yet. `/save NAME` makes one.';

export function createSavesFeature(game: Game, context: FeatureContext): Feature {
  const { slots, autosave, backups } = game;
  const directoryNotice = new SavesDirectoryNotice(game, context);
  /** True until the first input or the end of the first task. Start-up writes nothing to disk. */
  let isStarting = true;
  // Queued and failed settings updates are written with the autosave, after the frame is drawn.
  game.on('flush', () => context.settings.flush());

  /** Lists manual slots before automatic slots, each group newest first. */
  const listSortedSlots = (): Slot[] =>
    slots.list().sort((a, b) => Number(isAutomatic(a)) - Number(isAutomatic(b)));

  function saveToSlot(argument: string): CommandOutput {
    const name = argument || DEFAULT_SLOT_NAME;
    if (isAutosave(name)) throw new UserError(`"${name}" is reserved for the autosave. Choose another name.`);
    const wasOverwritten = saveSlot(game, name);
    return [
      createLine(
        `Saved "${name}".`,
        wasOverwritten ? ` The old save is now "${getPreviousCopyName(name)}".` : '',
      ),
    ];
  }

  function loadFromSlot(slot: Slot): CommandOutput {
    // Loading replaces the transcript, so the entry for the `/load` line must be appended to the loaded one.
    const lastInputEntry = context.tab.transcript.getEntries().findLast(({ source }) => source === 'player');
    loadSlot(game, slot);
    if (lastInputEntry) game.history.playerRecord.transcript.add(lastInputEntry);
    const roomEntry = createRoomEntry(game);
    if (roomEntry) game.appendEntry(roomEntry);
    return renderLocationSummary(game, `Loaded "${slot.name}".`);
  }

  function pickSlot(): CommandOutput {
    // A non-interactive front end loads the default slot instead of showing a menu.
    const defaultSlot = !context.frontEnd.isInteractive && slots.read(DEFAULT_SLOT_NAME);
    if (defaultSlot) return loadFromSlot(defaultSlot);
    const sortedSlots = listSortedSlots();
    const details = formatSlotDetails(sortedSlots);
    const choices = sortedSlots.map((slot, index) => ({
      label: slot.name,
      detail: details[index],
      onSelect: () => loadFromSlot(slot),
    }));
    if (choices.length === 0) throw new UserError(`${NO_SAVES_MESSAGE} ${directoryNotice.message}`.trim());
    return context.askQuestion('Load which slot?', choices);
  }

  function renderSlotList(): Line[] {
    const rows = renderSlotTable(listSortedSlots(), context.frontEnd.minTextColumns);
    const noticeLines = directoryNotice.message ? [parseInlineMarkup(directoryNotice.message)] : [];
    return [...(rows.length > 0 ? rows : [parseInlineMarkup(NO_SAVES_MESSAGE)]), ...noticeLines];
  }

  function requireSlot(name: string): Slot {
    const slot = slots.read(name);
    if (slot) return slot;
    const names = slots.listNames();
    const suggestedName =
      findClosestWord(name.toLowerCase(), names) ??
      names.find((slotName) => slotName.startsWith(name.toLowerCase()));
    const suggestion = suggestedName
      ? `Did you mean "${suggestedName}"?`
      : directoryNotice.message || '`/saves` lists them.';
    throw new UserError(`There is no slot "${name}". ${suggestion}`);
  }

  return {
    group: 'Saves',
    renderStatus: () => (autosave.hasFailed ? [createSpan('bad', 'NOT SAVED')] : []),
    onTaskEnd() {
      for (const notice of backups.takeNotices()) context.appendEntry(notice);
      directoryNotice.showOnce();
      if (!isStarting) autosave.scheduleSave();
      isStarting = false;
    },
    onEntry({ source }) {
      if (source === 'player') isStarting = false;
    },
    commands: [
      {
        name: 'save',
        usage: '[NAME]',
        summary: `Save to a slot ("${DEFAULT_SLOT_NAME}" if not named)`,
        details: ['An overwritten save is kept as "NAME (previous)".'],
        complete: () => slots.listNames().filter((name) => !isPreviousCopyName(name) && !isAutosave(name)),
        run: saveToSlot,
      },
      {
        name: 'load',
        usage: '[NAME]',
        summary: 'Load a slot, or pick one from a list',
        details: ['Your map, notes and codes stay. Unsaved progress is backed up to an automatic slot.'],
        complete: () => slots.listNames(),
        run: (name) => (name === '' ? pickSlot() : loadFromSlot(requireSlot(name))),
      },
      { name: 'saves', summary: 'List your slots, and then the automatic ones', run: renderSlotList },
      {
        name: 'delete',
        usage: 'NAME',
        summary: 'Delete a slot',
        details: ['A manual save is kept as "NAME (previous)". Deleting an automatic slot is final.'],
        complete: () => slots.listNames(),
        run(name) {
          const slot = requireSlot(name);
          const backupName = deleteSlot(game, slot);
          return [
            parseInlineMarkup(
              `Deleted "${slot.name}".${backupName ? ` \`/load ${backupName}\` still has it.` : ''}`,
            ),
          ];
        },
      },
    ],
  };
}
