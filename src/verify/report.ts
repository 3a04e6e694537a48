// Formats a `Verification` as a text report or as JSON.

import { chunk } from 'es-toolkit';
import { formatCount } from '../common/text.ts';
import { wrapIndentedText, wrapText } from '../common/wrap.ts';
import { findOpcodeByName, type Opcode } from '../vm/opcodes.ts';
import { IMPLEMENTATION_ORDER } from './checklist.ts';
import { type Finding, isFailure } from './finding.ts';
import type { Verification } from './verify.ts';

const SECTION_HEADINGS = {
  breaking: 'Bugs that break programs',
  missing: 'Instructions that have no effect',
  edge: 'Edge cases that the game never triggers',
  unknown: 'Inconclusive results',
  note: 'Notes, which are not failures',
};

const LABEL_WIDTH = 14;
const CHECKLIST_COLUMN_COUNT = 4;
const GAME_OPTION_HINT = 'Add `--game FILE` to try it.';

export function hasPassed({ findings }: Verification): boolean {
  return findings.every(({ severity }) => severity === 'note');
}

/** No line is wider than `width` columns. */
export function formatVerification(verification: Verification, width: number): string[] {
  // A missing instruction appears only in the checklist, unless its finding has `lines`.
  const findings = verification.findings.filter(({ isMissing, lines }) => !isMissing || lines);
  const sections = Object.entries(SECTION_HEADINGS).flatMap(([section, heading]) => {
    const sectionFindings = findings.filter(
      ({ isMissing, severity }) => (isMissing ? 'missing' : severity) === section,
    );
    if (sectionFindings.length === 0) return [];
    const body =
      section === 'note'
        ? [...sectionFindings.flatMap((note) => wrapText(formatMessage(note), width, '  - ')), '']
        : sectionFindings.flatMap((finding) => formatFinding(finding, findings.indexOf(finding) + 1, width));
    return [heading, '', ...body];
  });
  const summary = [...formatSummary(verification), `Will your game run? ${formatGameAnswer(verification)}`];
  return [
    ...formatChecklist(verification, width),
    ...sections,
    ...summary.flatMap((sentence) => wrapText(sentence, width)),
  ];
}

function formatChecklist({ instructions }: Verification, width: number): string[] {
  const cells = Object.entries(instructions).map(([name, status]) => `${name.padEnd(5)}${status.padEnd(10)}`);
  const rows = chunk(cells, CHECKLIST_COLUMN_COUNT).map((row) => `  ${row.join('  ')}`.trimEnd());
  const nextName = IMPLEMENTATION_ORDER.find((name) => instructions[name] === 'missing');
  if (!nextName) return ['Instructions', '', ...rows, ''];
  const { code, effect } = findOpcodeByName(nextName) as Opcode;
  return [
    'Instructions',
    '',
    ...rows,
    '',
    ...wrapText(`Write \`${nextName}\` next. It is opcode ${code}: ${effect}.`, width),
    '',
  ];
}

/** Returns `test` or, if that name does not include the failed `instruction`, returns `instruction`. */
function getShortName({ test, instruction }: Finding): string {
  return instruction && !test.split('-').includes(instruction) ? instruction : test;
}

function formatTitle({ test, instruction }: Finding): string {
  return instruction && instruction !== test ? `${instruction} (${test})` : test;
}

function formatFinding(finding: Finding, findingNumber: number, width: number): string[] {
  const { severity, expectation, observed, likelyCause, lines = [], printed = [] } = finding;
  const formatLabel = (text: string): string => `  ${text.padEnd(LABEL_WIDTH)}`;
  const formatSentence = (name: string, text?: string): string[] =>
    text ? wrapText(text, width, formatLabel(name)) : [];
  const formatBlock = (name: string, rows: readonly string[]): string[] =>
    rows.flatMap((row, index) => wrapIndentedText(row, width, formatLabel(index === 0 ? name : '')));
  return [
    `${findingNumber}. ${formatTitle(finding)}`,
    ...formatSentence('Expected', expectation),
    ...formatSentence('Your VM', observed),
    ...formatBlock('Its output', printed),
    ...formatSentence(severity === 'unknown' ? 'What to try' : 'Likely cause', likelyCause),
    ...formatSentence('Also', formatRelatedInstructions(finding)),
    ...formatBlock('Shown by', lines),
    '',
  ];
}

function formatRelatedInstructions({ also = [] }: Finding): string | undefined {
  return also.length > 0
    ? `The same applies to ${also.map((name) => `\`${name}\``).join(' and ')}.`
    : undefined;
}

function formatMessage(finding: Finding): string {
  const { expectation, observed, likelyCause } = finding;
  return [expectation, observed.replace(/^It\b/, 'Your VM'), likelyCause, formatRelatedInstructions(finding)]
    .filter(Boolean)
    .join(' ');
}

function formatSummary(verification: Verification): string[] {
  const { findings, passed, skipped, delivery } = verification;
  const bugNames = findings.filter((finding) => isFailure(finding) && !finding.isMissing).map(getShortName);
  const missingCount = findings.filter(({ isMissing }) => isMissing).length;
  const verdicts = [
    ...(bugNames.length > 0
      ? [`Failed, with ${formatCount(bugNames.length, 'bug')}: ${bugNames.join(', ')}.`]
      : []),
    ...(missingCount > 0 ? [`Unfinished, with ${formatCount(missingCount, 'instruction')} missing.`] : []),
  ];
  const verdict = verdicts.join(' ') || 'Inconclusive: could not determine whether the VM is correct.';
  if (!delivery) return [verdict];
  const skippedClause = skipped > 0 ? `, and ${skipped} can't run yet` : '';
  return [
    `The VM was given each program ${delivery}.`,
    hasPassed(verification)
      ? `Passed all ${passed} tests.`
      : `${verdict} ${formatCount(passed, 'test')} passed${skippedClause}.`,
  ];
}

function formatGameAnswer({ findings, game, meetsGameRequirements, delivery }: Verification): string {
  const breakingFindings = findings.filter(({ severity }) => severity === 'breaking');
  if (game === 'passed')
    return breakingFindings.length > 0
      ? 'Partly: it gave the right codes as far as the teleporter, but these bugs may break it later.'
      : 'Yes: it gave the right codes, as far as the teleporter.';
  if (game === 'failed')
    return breakingFindings.length > 0
      ? 'No: it did not give the right codes.'
      : 'Unknown: it did not finish.';
  if (breakingFindings.some(({ isMissing }) => isMissing))
    return 'Not yet: it uses the missing instructions.';
  if (!delivery)
    return breakingFindings.length > 0 ? 'No: the VM runs no program yet.' : 'Unknown: no test could run.';
  if (breakingFindings.length > 0)
    return `Probably not, until you fix ${breakingFindings[0].instruction ?? breakingFindings[0].test}. ${GAME_OPTION_HINT}`;
  return `${meetsGameRequirements ? 'It should.' : 'Unknown: some of what it uses is untested.'} ${GAME_OPTION_HINT}`;
}

export function toJson(verification: Verification): object {
  const { findings, instructions, passed, skipped, game } = verification;
  const serializeFindings = (predicate: (finding: Finding) => boolean): object[] =>
    findings.filter(predicate).map((finding) => {
      const { test, instruction = null, severity, also = [], lines = [], printed = [] } = finding;
      return { test, instruction, message: formatMessage(finding), severity, also, lines, printed };
    });
  return {
    ok: hasPassed(verification),
    failures: serializeFindings(isFailure),
    notes: serializeFindings(({ severity }) => severity === 'note'),
    unknown: serializeFindings(({ severity }) => severity === 'unknown'),
    instructions,
    passed,
    skipped,
    game,
  };
}
