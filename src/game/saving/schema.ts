// Schemas of the parts of a save file. The keys are part of the file format. See docs/saves.md.
import * as z from 'zod/mini';
import { STYLES } from '../../common/text.ts';
import { debugMetadataSchema } from '../../debugger/debug-metadata.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import { roomGraphSchema } from '../../world/room-graph.ts';
import { type Fact, factSchema } from '../facts.ts';
import { annotationLogSchema } from './annotation-log.ts';

const nonNegativeInteger = z.int().check(z.gte(0));
const addressSchema = nonNegativeInteger.check(z.lte(MEMORY_SIZE));
const spansSchema = z.array(z.object({ text: z.string(), style: z.optional(z.enum(STYLES)) }));

export const pageSchema = z.array(
  z.discriminatedUnion('voice', [
    z.object({ voice: z.literal(['player', 'game']), text: z.string() }),
    z.object({ voice: z.literal(['client', 'problem']), lines: z.array(spansSchema) }),
  ]),
);

export const memorySchema = z.object({ words: z.string() });

export const milestonesSchema = z.object({
  codes: z.array(z.string()),
  discoveries: z.array(nonNegativeInteger),
  hasWon: z.boolean(),
});

/** `base` and `milestones` are part indexes. `journal` is the index of a player record in `journals`. */
export const historyEntrySchema = z.object({
  journal: nonNegativeInteger,
  base: nonNegativeInteger,
  milestones: z.optional(nonNegativeInteger),
  changes: z.string(),
  stack: z.string(),
  input: z.string(),
  pc: addressSchema,
  turn: nonNegativeInteger,
  label: z.string(),
  commands: z.array(z.string()),
  isOrigin: z.boolean(),
  unfinished: z.string(),
});

/** Saves without a `facts` key store each fact as a sentence among the keys of `counters`. */
function parseLegacyFact(sentence: string): Fact[] {
  const [, item] = /^read (.+)$/.exec(sentence) ?? [];
  if (item) return [{ kind: 'itemRead', item }];
  const [, coin] = /^placed (.+)$/.exec(sentence) ?? [];
  if (coin) return [{ kind: 'coinPlaced', coin }];
  const [, equation, lastCoin] = /^tried (.+) with (.+)$/.exec(sentence) ?? [];
  return equation ? [{ kind: 'coinOrderTried', equation, lastCoin }] : [];
}

/** `image` and `pages` are part indexes. */
const playerRecordSchema = z.pipe(
  z.object({
    image: nonNegativeInteger,
    pages: z.array(nonNegativeInteger),
    landmarks: z.optional(z.object({ currentRoom: addressSchema, itemTable: addressSchema })),
    atlas: roomGraphSchema,
    counters: z.optional(z.record(z.string(), nonNegativeInteger)),
    facts: z.optional(z.array(factSchema)),
    codes: z.array(
      z.object({
        code: z.string(),
        mirrored: z.boolean(),
        place: z.string(),
        command: z.string(),
        turn: nonNegativeInteger,
        r7: nonNegativeInteger,
      }),
    ),
  }),
  z.transform(({ counters = {}, facts, ...record }) => ({
    ...record,
    counters: { hints: counters.hints ?? 0, solves: counters.solves ?? 0 },
    facts: facts ?? Object.keys(counters).flatMap(parseLegacyFact),
  })),
);

export const indexSchema = z.object({
  marks: debugMetadataSchema,
  annotations: z.optional(annotationLogSchema),
  journals: z.array(playerRecordSchema),
  moments: z.array(historyEntrySchema).check(z.minLength(1)),
  future: z.array(historyEntrySchema),
});
