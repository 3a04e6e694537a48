import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createScales } from '../../../src/features/map/text/scale.ts';
import { MockWorld } from './worlds.ts';

/** Builds the map model of a west-to-east row of `rooms`. */
function buildLinearMapModel(rooms: [title: string, sign?: string][]) {
  const roomSpecs = rooms.map(([title, sign], index) => ({
    title,
    description: sign ? `It says '${sign}'.` : 'A room.',
    exits: index + 1 < rooms.length ? { east: `${index + 1}` } : {},
  }));
  const mockWorld = new MockWorld({ ...roomSpecs });
  for (let step = 1; step < rooms.length; step++) mockWorld.takeExits('east');
  return mockWorld.mapModel;
}

const TITLE_WORDS = ['Dark', 'Darker', 'dark', 'cave', 'Cavern', 'the', 'A', 'B', 'DcA', '!', '4'];
const titleArbitrary = fc
  .array(fc.constantFrom(...TITLE_WORDS), { minLength: 1, maxLength: 3 })
  .map((words) => words.join(' '));
const roomArbitrary = fc.tuple(titleArbitrary, fc.constantFrom(undefined, undefined, '4', '+'));

describe('the labels of rooms', () => {
  it('keep as much of a name as fits', () => {
    const { nodes } = buildLinearMapModel([
      ['Dark passage'],
      ['Dark passage'],
      ['Dark cave'],
      ['The Fish Market'],
      ['Vault Lock', '11'],
      ['Vault Lock', '+'],
    ]);
    const labels = createScales(nodes).map((scale) =>
      nodes.map((node) => scale.getLabel(node).text).join(' | '),
    );
    expect(labels.slice(0, 5)).toMatchInlineSnapshot(`
      [
        "DpA | DpB | DaC | Fis | A11 | B +",
        "DpA | DpB | DaC | Fish | A11 | B +",
        "DpA | DpB | DaC | Fish | A11 | B +",
        "Dark pass A | Dark pass B | Dark cave | Fish Market | A 11 | B +",
        "Dark passage A | Dark passage B | Dark cave | The Fish Market | Vault Lock A 11 | Vault Lock B +",
      ]
    `);
  });

  it('are unique and non-empty at every scale', () => {
    fc.assert(
      fc.property(fc.array(roomArbitrary, { minLength: 1, maxLength: 30, size: 'max' }), (rooms) => {
        const { nodes } = buildLinearMapModel(rooms);
        for (const scale of createScales(nodes)) {
          const labels = nodes.map((node) => scale.getLabel(node).text);
          expect(labels).toEqual([...new Set(labels)]);
          expect(labels).not.toContain('');
        }
      }),
      { numRuns: 60 },
    );
  });
});

it('assigns each area one colour, different from that of the adjacent area', () => {
  const titles = ['Hall', 'Hall', 'Cave', 'Well', 'Loft', 'Yard', 'Hall', 'Shed', 'Barn'];
  const { nodes } = buildLinearMapModel(titles.map((title) => [title]));
  expect(nodes.map(({ colorIndex: color }) => color)).toEqual([0, 0, 1, 2, 3, 4, 0, 1, 2]);
});
