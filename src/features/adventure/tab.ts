import type { Task } from '../../common/task.ts';
import { parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { TurnLimitError } from '../../game/running.ts';
import type { Transcript } from '../../game/transcript.ts';
import { playCommands } from '../../game/turns.ts';
import { VERBS } from '../../world/format.ts';
import type { WorldState } from '../../world/world-state.ts';
import { type CommandResult, splitFirstWord } from '../command.ts';
import type { Tab } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { MAP_KEYS } from '../map/keys.ts';
import { splitClause } from './clauses.ts';
import { SEARCH_KEYS } from './keys.ts';
import { normalizeSentence, stripComment } from './line-analysis.ts';
import { getVerbTargets } from './names.ts';
import { createParseContext } from './parse-context.ts';
import type { CommandSequence, ParseResult } from './parse-result.ts';
import { isGameVerb, normalizePhrase, parsePhrase } from './phrase-parser.ts';
import { parseSlashlessCommand } from './slashless-commands.ts';

/**
 * Sends input lines to the game. For an adventure they are parsed into game commands; any other program receives them
 * verbatim.
 */
export class AdventureTab implements Tab {
  readonly id = 'adventure';
  readonly title = 'Adventure';
  readonly command = 'adventure';
  readonly keyTables = [MAP_KEYS, SEARCH_KEYS];
  /** The command that `again` repeats. */
  private lastCommand?: string;
  /** The object to which "it" refers. */
  private referent?: string;

  constructor(
    private readonly game: Game,
    private readonly context: FeatureContext,
  ) {}

  get transcript(): Transcript {
    return this.game.history.playerRecord.transcript;
  }

  get placeholder(): string {
    return this.game.history.worldState
      ? 'an exit, look, take, use, or / for commands'
      : 'a line for the program, or / for commands';
  }

  isCompoundLine(line: string): boolean {
    return this.game.history.worldState !== undefined && !line.startsWith('#');
  }

  handleLine(line: string): CommandResult {
    const { worldState: state } = this.game.history;
    if (!state || line.trim().startsWith('//')) return this.sendCommands([line.replace(/^(\s*)\/\//, '$1/')]);
    const text = stripComment(line);
    const command = parseSlashlessCommand(text, state);
    if (command) return this.runCommand(command);
    return text === '' ? undefined : this.playSentence(normalizeSentence(text));
  }

  *followLink(link: string): Task<void> {
    const { worldState: state } = this.game.history;
    if (state) yield* this.playClause(link.toLowerCase(), state);
  }

  complete(prefix: string, verb?: string): string[] {
    const { worldState: state } = this.game.history;
    if (!state) return [];
    const matchesPrefix = (candidate: string): boolean =>
      candidate.toLowerCase().startsWith(prefix.toLowerCase());
    if (!verb)
      return [...getVerbTargets('go', state), ...VERBS.map((name) => `${name} `)].filter(matchesPrefix);
    const gameVerb = normalizePhrase(verb.toLowerCase());
    // Any other verb, such as "light" or "climb", may be followed by an item or an exit.
    const targets = (isGameVerb(gameVerb) ? [gameVerb] : ['look', 'go']).flatMap((name) =>
      getVerbTargets(name, state),
    );
    return targets.filter(
      targets.some(matchesPrefix) ? matchesPrefix : (name) => name.split(' ').some(matchesPrefix),
    );
  }

  /** Executes `sentence` clause by clause, and stops at an unrecognised or ambiguous clause. */
  private *playSentence(sentence: string): Task<void> {
    const { game, context } = this;
    for (let rest: string | undefined = sentence; rest !== undefined && !context.hasQuit; ) {
      const { worldState: state } = game.history;
      if (!state) return;
      const [clause, remainder] = splitClause(rest, state);
      const command = parseSlashlessCommand(clause, state);
      const kind = command ? yield* this.runCommand(command) : yield* this.playClause(clause, state);
      if (remainder && (kind === 'unknown' || kind === 'ambiguous'))
        return context.printLines([parseInlineMarkup(`Not executed: \`${remainder}\`.`)]);
      rest = remainder;
      if (rest) yield { label: 'Playing' };
    }
  }

  private *playClause(clause: string, state: WorldState): Task<ParseResult['kind']> {
    const { game, context } = this;
    const text = clause === 'again' || clause === 'g' ? this.lastCommand : clause;
    if (text === undefined) throw new UserError('There is no command to repeat yet.');
    this.lastCommand = text;

    const result = parsePhrase(text, createParseContext(game.history, state, this.referent));
    switch (result.kind) {
      case 'commands':
        yield* this.playCommandSequence(result, text);
        break;
      case 'navigation':
        yield* this.runCommand(`go ${result.destination}`);
        break;
      case 'unknown':
        yield* this.sendCommands([result.command]);
        if (result.suggestion) context.printLines([parseInlineMarkup(result.suggestion)]);
        break;
      case 'message':
        game.appendEntry({ source: 'player', text });
        context.printLines([parseInlineMarkup(result.text)]);
        break;
      case 'ambiguous': {
        game.appendEntry({ source: 'player', text });
        const choices = result.interpretations.map((interpretation) => ({
          label: interpretation.label,
          onSelect: () => this.playCommandSequence(interpretation.result, text),
        }));
        context.printLines(context.askQuestion(result.question, choices));
      }
    }
    return result.kind;
  }

  /** Runs a client command that was typed without its slash, and echoes it with the slash. */
  private *runCommand(text: string): Task<undefined> {
    this.context.appendEntry({ source: 'player', text: `/${text}` });
    yield* this.context.runCommand(...splitFirstWord(text));
  }

  private playCommandSequence({ commands, referent }: CommandSequence, input: string): Task<void> {
    this.referent = referent ?? this.referent;
    return this.sendCommands(commands, commands.length > 1 ? input : undefined);
  }

  private *sendCommands(commands: readonly string[], label: string = commands[0]): Task<void> {
    try {
      yield* playCommands(this.game, label, commands);
    } catch (error) {
      throw error instanceof TurnLimitError ? new UserError(`${error.message} The turn was undone.`) : error;
    }
  }
}
