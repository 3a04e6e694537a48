import type { Chapter } from './chapter.ts';

//             to the balance floor
//                      |
//                    porch
//                      |
//                     rim ──── hut
//                      |
//     bathing ────── beach ─── chain
export const moonChapter: Chapter = {
  rooms: {
    beach: {
      title: 'Moon Beach',
      text: `Silver sand runs down to the Sea of Tranquillity, which has never had any water in it and looks
        very well on it. The air is thin, but the Ministry provides enough. A line of small, determined
        bootprints leads north.`,
      exits: { north: 'rim', east: 'chain', west: 'bathing' },
      scenery: {
        bootprints: 'Large boots, and a very short stride. None of them comes back.',
        'sea of tranquillity': 'It is the only sea you have met this week that is where it should be.',
      },
    },
    bathing: {
      title: 'Bathing Huts',
      text: `Six striped huts, put up by somebody who had seen the place on a map. The Earth hangs over
        them like a plate on a wall, a good deal browner round the edges than it ought to be.`,
      exits: { east: 'beach' },
      scenery: {
        earth: 'You can just make out Port Ebbing, by the absence of anything blue.',
        'striped huts': 'Each holds a towel, folded, and has held it for some time.',
      },
    },
    chain: {
      title: 'The Great Pulley',
      text: `Here is the other end of the chain from the Engine House. It comes up out of the sky, passes
        round a wheel half a mile high, and hangs slack. A lunar spider has made a start on the spokes.`,
      exits: { west: 'beach' },
      scenery: {
        'lunar spider': 'It has never seen a fly, but has read about them.',
        'chain, wheel, pulley, spokes': 'All in good order. It only wants winding.',
      },
    },
    rim: {
      title: 'Crater Rim',
      text: `In the crater to the north stands the Winding House, with a key as big as an oak sticking out
        of its roof. Very faintly, somebody inside is banging on a pipe. The bootprints call in at a hut to
        the east.`,
      exits: { north: 'porch', south: 'beach', east: 'hut' },
      scenery: {
        key: 'It has run down. You can tell by the way it is not doing anything.',
        'winding house': 'The banging stops, says something about hinges, and goes on.',
      },
    },
    hut: {
      title: "Keeper's Hut",
      text: `An oilskin on a nail, a tin of biscuits, and a window with the best view in creation. The
        curtain is drawn, to keep it from fading the rug.`,
      exits: { west: 'rim' },
      scenery: {
        'tin of biscuits': 'Only the plain ones are left.',
        'window, curtain, view': 'You peep. It is everything that they say, and you feel bad about the rug.',
        oilskin: 'It has never rained here, but she does not see why it should start on her.',
      },
    },
    porch: {
      title: 'Winding House Porch',
      text: `A voice comes out of a speaking tube. "Is that somebody? The door blew shut with me inside
        and the counterweight outside. Bring it across the floor, there is a dear, and read my logbook
        first. It is in the hut."`,
      exits: { north: 'tile_0_0', south: 'rim' },
      scenery: {
        'speaking tube, voice, keeper': '"I can hear you looking," says the tube. "It will not help."',
      },
    },
    winding_room: {
      title: 'Winding Room',
      text: `Wheels turn overhead, and the whole Moon ticks. The Keeper of the Tides, a small woman in large
        boots, has already put the kettle on. "Nine days," she says, "and only the crossword. You will want
        to see it come in. Take my mirror and hold it under the skylight; it saves the neck."`,
      exits: { out: 'tile_3_3' },
      scenery: {
        'keeper of the tides, small woman, boots': `She has oil on her cuffs and a pencil in her hair, and
          looks like somebody who is used to being handed complaints.`,
        kettle: 'You watch it. It boils anyway; she will not have slackness.',
        crossword: 'Finished on the first day, rubbed out, and finished eight more times.',
        'wheels, skylight': 'Beyond the wheels is the skylight, and beyond that, rather small, is home.',
      },
      onEnter: 'try_door',
    },
  },
  items: {
    logbook: {
      name: 'logbook',
      text: `Most pages say only "Wound Moon." Inside the cover is written:

        For my successor. The orb is the counterweight, and the door opens only when it weighs what the
        door asks. It gets its weight from the floor. Carry it over a sign and then onto a number, and it
        does that sum to itself on the spot. The number in front of the door counts too.

        You may cross the same tile as often as you like, but the pendulum allows only so many steps, and
        there is just one way to do it in time. Draw the floor first, with empty hands.

        The orb goes back to its cradle if you bring it to the door wrong or late, if it would weigh less
        than nothing or more than 32767, or if you go back there yourself. It has never once apologised.`,
      initialRoom: 'hut',
      onUse: 'read_item',
    },
    mirror: {
      name: 'mirror',
      text: 'A round hand mirror with a fine, deep glass. Used properly, it would show you a long way.',
      initialRoom: 'winding_room',
      onUse: 'use_mirror',
    },
  },
  lines: {
    door_shut: '"It is no use pushing," says a voice through the door. "I have tried that. Fetch the orb."',
    finale: `You tilt the mirror until the Earth slides into it. A bright line is moving across the sands:
      over the wreck, over the oysters, in between the piers. One by one the boats stand up. The whole town
      has come down to the quay with lanterns, and has been drawn up by the Board to spell something:

      |    @

      That is how it looks in a mirror, of course. To have what they wrote, read it from the other end, and
      turn each b, d, p and q to face the other way.

      It is high water at Port Ebbing, nine days late, and your errand is done. The Keeper asks whether
      you take sugar.

      THE END`,
  },
};
