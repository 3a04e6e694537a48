import type { Chapter } from './chapter.ts';

/** Printed before the self-test, so it may use no instruction other than `out`. */
export const formatWelcomeText = (code: string): string => `
  LOW WATER

  Seven codes lie along your way, and this is the first: ${code}`;

/** Scenery and messages that do not depend on the current room. */
export const narratorChapter: Chapter = {
  scenery: {
    'me, myself, clerk, hat': 'A junior clerk, complete with hat, and damper than at breakfast.',
    satchel: `Board issue, and roomier than your lodgings. Type 'inv' to go through it.`,
  },
  lines: {
    prologue: `The machine is sound, which earns you the second: @

      Nine days ago the tide went out at Port Ebbing, and it has not come back. The Harbour Board has
      met, and has resolved that somebody should go and have a word with whoever is in charge. You are
      the most junior clerk. (Type 'help' if this is your first errand.)`,
    help: `A clerk needs only six words:
      |  look       See where you are,
      |  look lamp  or study a thing.
      |  go north   Take an exit. 'north' will do.
      |  take lamp  Pick a thing up.
      |  drop lamp  Put it down.
      |  use lamp   Do the obvious with it.
      |  inv        Go through your satchel.`,
    puzzled: `The Board has no form for that. Type 'help' for the ones it has.`,
    no_exit: 'No way out of here goes by that name.',
    name_it: 'You will have to say what.',
    which: 'More than one thing answers to that. Give its full name.',
    not_here: 'Nothing of that name is lying about.',
    nothing_more: 'A closer look adds nothing to your notes.',
    not_yours: 'The Board has not authorised you to remove that.',
    not_carried: 'You go through your satchel twice, but it is not there.',
    taken: 'Into the satchel it goes.',
    dropped: 'You set it down, and make a note of where.',
  },
};
