import type { KeyTable } from '../../common/key-table.ts';
import { createSpan, formatTable, type Line, type LinePart, parseInlineMarkup } from '../../common/text.ts';
import { type Command, formatSynopsis } from '../command.ts';
import type { FeatureContext } from '../feature-context.ts';
import { TEXT_SELECTION_HELP } from '../settings/index.ts';

/** A page of `/help`. */
export interface Topic {
  readonly name: string;
  /** Short description shown in the overview. */
  readonly preview: string;
  renderLines(): Line[];
}

const INPUT_HELP_ROWS: readonly (readonly [string, string])[] = [
  ['n s e w u d', 'The directions; 2n is north twice'],
  ['l, x, i, get', 'look, look, inv and take'],
  ['get red', 'Any part of a name'],
  ['use it', 'The last thing named'],
  ['take all', 'Everything here'],
  ['again, g', 'The last command'],
  ['back', 'The room before this one'],
  ['exits', 'The ways out'],
  ['go to hall', 'A room that you have seen'],
  ['n, e then get it', 'Several at once, as with ;'],
];

/** Below this width, a row shows the command name instead of its synopsis, so that the summary fits. */
const MIN_COLUMNS_FOR_SYNOPSES = 60;

const MOUSE_HELP =
  'Click an exit to go there, an item to take it, one that you carry to look at it, a room on the map to walk there, a code to copy it, or a suggested command to put it at the prompt.';

/** Lists the topics for the current tab, including one per command group. */
export function listTopics({ registry, tab, frontEnd }: FeatureContext): Topic[] {
  const availableCommands = registry.listAvailableCommands(tab);
  const groups = registry.groups
    .map(({ title, commands }) => ({
      title,
      commands: commands.filter((command) => availableCommands.includes(command)),
    }))
    .filter(({ commands }) => commands.length > 0);
  const formatCommandRow = (command: Command): [string, string] => [
    frontEnd.minTextColumns < MIN_COLUMNS_FOR_SYNOPSES ? `/${command.name}` : formatSynopsis(command),
    command.summary,
  ];
  const typingTopic: Topic = {
    name: 'typing',
    preview: 'Short cuts and phrases',
    renderLines: () => [
      ...renderGlossary(INPUT_HELP_ROWS),
      parseInlineMarkup(
        'Phrases such as `open door` and `give cake to dog` become commands that the game knows. What was sent is always shown.',
      ),
    ],
  };
  const keysTopic: Topic = {
    name: 'keys',
    preview: 'The keyboard and the mouse',
    renderLines: () => [
      ...renderKeyTables(frontEnd.keyTables),
      ...(tab.keyTables ?? []).flatMap((table) => [
        [createSpan('strong', `${table.title}:`)],
        ...renderKeyTables([table]),
      ]),
      parseInlineMarkup(MOUSE_HELP),
      parseInlineMarkup(TEXT_SELECTION_HELP),
    ],
  };
  return [
    typingTopic,
    ...(frontEnd.keyTables.length > 0 ? [keysTopic] : []),
    ...groups.map(({ title, commands }) => ({
      name: title.toLowerCase(),
      preview: commands.map(({ name }) => `/${name}`).join(' '),
      renderLines: () => renderGlossary(commands.map(formatCommandRow)),
    })),
  ];
}

function renderKeyTables(tables: readonly KeyTable[]): Line[] {
  const bindings = tables.flatMap((table) => Object.values(table.bindings));
  return renderGlossary(
    bindings.flatMap(({ label, description }) => (description ? [[label, description] as const] : [])),
  );
}

/** Renders `rows` as a two-column table of term and description. */
export function renderGlossary(rows: readonly (readonly [string, LinePart])[]): Line[] {
  return formatTable(rows.map(([term, description]) => [createSpan('command', term), description]));
}
