// Compiles the world to assembly source, in the record format that src/world/records.ts reads.
import { quoteLiteral } from '../src/asm/quoting.ts';
import type { Random } from './random.ts';
import type { Chapter, Item, Room, Scenery } from './world/chapter.ts';

export interface CompiledWorld {
  /** Rooms, items, scenery and lists. */
  readonly records: string;
  /** String definitions, which the build obfuscates. */
  readonly strings: string;
}

export function compileWorld(chapters: readonly Chapter[], random: Random): CompiledWorld {
  const rooms = chapters.flatMap((chapter) => Object.entries(chapter.rooms ?? {}));
  const items = chapters.flatMap((chapter) => Object.entries(chapter.items ?? {}));
  const lines = chapters.flatMap((chapter) => Object.entries(chapter.lines ?? {}));

  const labelsByText = new Map<string, string>();
  const internString = (text: string): string => {
    if (!labelsByText.has(text)) labelsByText.set(text, `text.${labelsByText.size}`);
    return labelsByText.get(text) as string;
  };
  const records = [
    ...rooms.map(([key, room]) => compileRoom(`room.${key}`, room, internString)),
    ...items.map(([key, item]) => compileItem(`item.${key}`, item, internString)),
    `items: .list ${items.map(([key]) => `item.${key}`).join(' ')}`,
  ];
  const scenery = [
    'scenery:',
    ...rooms.flatMap(([key, room]) => compileScenery(`room.${key}`, room.scenery ?? {}, internString)),
    ...chapters.flatMap((chapter) => compileScenery('CARRIED', chapter.scenery ?? {}, internString)),
    'scenery_end:',
  ];
  const stringDefinitions = [
    ...[...labelsByText].map(([text, label]) => `${label}: .string ${quoteLiteral(reflowText(text))}`),
    ...lines.map(([key, text]) => `line.${key}: .string ${quoteLiteral(reflowText(text))}`),
  ];
  return {
    records: [...random.shuffle(records), ...scenery].join('\n'),
    strings: stringDefinitions.join('\n'),
  };
}

function compileRoom(label: string, room: Room, internString: (text: string) => string): string {
  const { title, text, darkText, exits, onEnter = 0, detail = '' } = room;
  const description = darkText ? `${label}.texts` : internString(text);
  const destinations = Object.values(exits).map((key) => `room.${key}`);
  return `
    ${label}: .word ${internString(title)} ${description} ${label}.exits ${label}.destinations ${onEnter} ${detail}
    ${label}.exits: .list ${Object.keys(exits).map(internString).join(' ')}
    ${label}.destinations: .list ${destinations.join(' ')}
    ${darkText ? `${description}: .list ${internString(darkText)} ${internString(text)}` : ''}`;
}

function compileItem(label: string, item: Item, internString: (text: string) => string): string {
  const { name, text, onUse, detail = '' } = item;
  const location = item.initialRoom ? `room.${item.initialRoom}` : 'NOWHERE';
  return `${label}: .word ${internString(name)} ${internString(text)} ${location} ${onUse} ${detail}`;
}

function compileScenery(
  location: string,
  scenery: Scenery,
  internString: (text: string) => string,
): string[] {
  return Object.entries(scenery).map(
    ([names, text]) => `.word ${location} ${internString(names)} ${internString(text)}`,
  );
}

/** Removes the line breaks and indentation that `text` has only because of source formatting. */
export function reflowText(text: string): string {
  const paragraphs = text.trim().split(/\n\s*\n\s*/);
  const unwrapParagraph = (paragraph: string): string =>
    paragraph.replace(/\n *(\|)?/g, (_, lineBreakMarker) => (lineBreakMarker ? '\n' : ' '));
  return paragraphs.map((paragraph) => unwrapParagraph(paragraph).replace(/^\|/, '')).join('\n\n');
}
