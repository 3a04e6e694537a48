import { union, without } from 'es-toolkit';
import { createCommandLink } from '../../common/link.ts';
import { createSpan, formatTable, type Line, type LinePart, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { createErrorEntry } from '../../game/transcript.ts';
import type { Settings } from '../../storage/settings.ts';
import { splitFirstWord } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';

export const TEXT_SELECTION_HELP =
  'To select text, hold Shift (Option or Fn on macOS), or `/settings mouse off`.';

interface Toggle {
  readonly name: string;
  readonly summary: string;
  readonly isOn: boolean;
  setEnabled(isOn: boolean): void;
}

export function createSettingsFeature(context: FeatureContext): Feature {
  return {
    group: 'Tools',
    onTaskEnd() {
      for (const warning of context.settings.warnings.splice(0))
        context.appendEntry(createErrorEntry(warning));
    },
    onQuit: () => context.settings.flush(),
    commands: [
      {
        name: 'settings',
        usage: '[NAME [on|off]]',
        summary: 'Show or change the mouse, each pane, colour, ascii and hex',
        details: [
          'With no value, NAME is toggled. `/settings registers off` hides only that pane.',
          TEXT_SELECTION_HELP,
        ],
        complete: (partialArgument) =>
          listToggles(context).flatMap(({ name }) =>
            partialArgument.includes(' ') ? [`${name} on`, `${name} off`] : `${name} `,
          ),
        run: (argument) =>
          argument === ''
            ? [
                ...formatTable(listToggles(context).map(renderToggleRow)),
                parseInlineMarkup('Change one: `/settings registers off`.'),
              ]
            : updateSetting(argument, context),
      },
    ],
  };
}

export function isPaneOn(name: string, { values }: Settings): boolean {
  return values.panes && !values.hiddenPanes.includes(name);
}

function updateSetting(argument: string, context: FeatureContext): Line[] {
  const [settingName, value] = splitFirstWord(argument.toLowerCase().replace('color', 'colour'));
  const toggles = listToggles(context);
  const toggle = toggles.find(({ name }) => name === settingName);
  if (!toggle)
    throw new UserError(
      `There is no setting "${settingName}". There are ${toggles.map(({ name }) => name).join(', ')}.`,
    );
  if (!['', 'on', 'off'].includes(value))
    throw new UserError(`${settingName} can be on or off, not "${value}".`);
  const isOn = value === '' ? !toggle.isOn : value === 'on';
  toggle.setEnabled(isOn);
  try {
    context.settings.flushOrThrow();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `${settingName} is ${isOn ? 'on' : 'off'}, but the setting was not saved. ${error.message}`,
    );
  }
  return formatTable([renderToggleRow({ ...toggle, isOn })]);
}

function listToggles({ settings, registry }: FeatureContext): Toggle[] {
  const createFlagToggle = (
    name: 'mouse' | 'panes' | 'colour' | 'ascii' | 'hex' | 'drawings',
    summary: string,
  ): Toggle => ({
    name,
    summary,
    isOn: settings.values[name],
    setEnabled: (isOn) => settings.queueUpdate(name, () => isOn),
  });
  const createPaneToggle = (name: string): Toggle => ({
    name,
    summary: 'Only that pane',
    isOn: isPaneOn(name, settings),
    setEnabled(isOn) {
      settings.queueUpdate('hiddenPanes', (names) => (isOn ? without(names, name) : union(names, [name])));
      if (isOn) settings.queueUpdate('panes', () => true);
    },
  });
  return [
    createFlagToggle('mouse', 'Click, and use the wheel'),
    createFlagToggle('colour', 'Unless NO_COLOR is set'),
    createFlagToggle('ascii', 'Draw with ASCII only'),
    createFlagToggle('hex', 'Hexadecimal in the debugger'),
    createFlagToggle('drawings', 'In --plain mode too'),
    createFlagToggle('panes', 'Panes beside the text'),
    ...registry.panes.map(createPaneToggle),
  ];
}

function renderToggleRow({ name, isOn, summary }: Toggle): LinePart[] {
  return [
    { ...createSpan('command', name), link: createCommandLink(`/settings ${name}`) },
    createSpan('strong', isOn ? 'on' : 'off'),
    summary,
  ];
}
