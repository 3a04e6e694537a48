import { createCommandLink } from '../../common/link.ts';
import {
  createLine,
  createSpan,
  formatTable,
  type Line,
  parseInlineMarkup,
  type Span,
  truncateAtWord,
} from '../../common/text.ts';
import { type Command, formatSynopsis } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { listTopics, renderGlossary, type Topic } from './topics.ts';

/** Truncation width that fits the overview beside the panes of an 80×24 screen, which leave 44 columns and 18 rows. */
const MAX_PREVIEW_WIDTH = 28;

const QUICK_START_LINES: readonly Line[] = [
  parseInlineMarkup(
    'Type an exit, `look`, `take`, `drop`, `use` or `inv`. Plain phrases work too: `get it`, `go back`.',
  ),
  ...renderGlossary([
    ['/hint', 'A nudge, when you are stuck'],
    ['/map', 'Where you have been'],
    ['/undo', 'Undo a turn, even a fatal one'],
    ['/quit', 'Leave. Your game is always saved'],
  ]),
  [],
];

/** A subset of the debugger commands; the full list does not fit in the debugger's output pane. */
const DEBUGGER_QUICK_START_LINES = renderGlossary([
  ['/break ADDRESS', 'Stop when it is reached'],
  ['/step, /continue', 'Run one step, or go on'],
  ['/strings TEXT', "Search the program's text"],
  ['/help debugger', 'All the others'],
]);

export function createHelpFeature(context: FeatureContext): Feature {
  return {
    group: 'Hints',
    commands: [
      {
        name: 'help',
        usage: '[TOPIC|COMMAND|all]',
        summary: 'Get started, or explain a topic or a command',
        complete: () =>
          [
            ...listTopics(context),
            ...context.registry.listAvailableCommands(context.tab),
            { name: 'all' },
          ].map(({ name }) => name),
        run: (argument) =>
          argument === '' ? renderOverview(context) : renderHelpPage(argument.toLowerCase(), context),
      },
    ],
  };
}

/** Renders the quick start for the current tab, followed by links to the other topics. */
function renderOverview(context: FeatureContext): Line[] {
  const topics = listTopics(context);
  const tabTopic = topics.find(({ name }) => name === context.tab.id);
  if (!tabTopic) {
    const rows = topics.map((topic) => [
      createTopicLink(topic, `/help ${topic.name}`),
      truncateAtWord(topic.preview, MAX_PREVIEW_WIDTH),
    ]);
    return [
      ...QUICK_START_LINES,
      ...formatTable(rows),
      parseInlineMarkup('Also `/help COMMAND`, and `/help all`.'),
    ];
  }
  return [
    ...(tabTopic.name === 'debugger' ? DEBUGGER_QUICK_START_LINES : tabTopic.renderLines()),
    createLine(
      parseInlineMarkup('`/help` also takes a command, or:'),
      ...topics.flatMap((topic) => [' ', createTopicLink(topic, topic.name)]),
    ),
  ];
}

function createTopicLink({ name }: Topic, text: string): Span {
  return { ...createSpan('command', text), link: createCommandLink(`/help ${name}`) };
}

/**
 * Renders the page for `query`. A topic page starts with the details of the command of the same name, if any. A leading
 * slash matches only commands.
 */
function renderHelpPage(query: string, context: FeatureContext): Line[] {
  const { registry, tab } = context;
  const topics = listTopics(context);
  if (query === 'all')
    return topics.flatMap((topic) => [[createSpan('strong', `${topic.name}:`)], ...topic.renderLines()]);
  const topic = topics.find(({ name }) => name === query);
  if (!topic) {
    const name = query.replace(/^\//, '');
    // A command of another tab or mode has help too. For an unknown name, `requireCommand` throws with a suggestion.
    const command =
      registry.findCommand(tab, name) ?? registry.commands.find((candidate) => candidate.name === name);
    return renderCommandHelp(command ?? registry.requireCommand(tab, name));
  }
  const command = registry.findCommand(tab, query);
  return [...(command?.details ? [...renderCommandHelp(command), []] : []), ...topic.renderLines()];
}

function renderCommandHelp(command: Command): Line[] {
  return [
    [createSpan('command', formatSynopsis(command))],
    createLine(`${command.summary}.`),
    ...(command.requiredMode
      ? [parseInlineMarkup(`It is available in the \`/${command.requiredMode}\`.`)]
      : []),
    ...(command.details ?? []).map(parseInlineMarkup),
  ];
}
