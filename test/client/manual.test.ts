import { expect, it } from 'vitest';
import { formatSynopsis } from '../../src/features/command.ts';
import { createClientDriver } from '../support/client-driver.ts';

const MANUAL_HEADING = `# Commands

<!-- Made from the features' commands. To update it: npm test -- manual --update -->

A line that starts with \`/\` is for the client. Every command works on the screen and in line mode.
`;

it('docs/commands.md matches the command registry', async () => {
  const sections = (await createClientDriver()).client.registry.groups.map(({ title, commands }) => {
    const rows = commands.map((command) => {
      const text = [
        `${command.summary}.`,
        ...(command.details ?? []),
        ...(command.requiredMode ? [`In the ${command.requiredMode} only.`] : []),
      ];
      return `| ${[`\`${formatSynopsis(command)}\``, text.join(' ')].map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
    });
    return `\n## ${title}\n\n| Command | Does |\n| --- | --- |\n${rows.join('')}`;
  });
  await expect(MANUAL_HEADING + sections.join('')).toMatchFileSnapshot('../../docs/commands.md');
});
