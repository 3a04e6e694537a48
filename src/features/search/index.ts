import { createLine, createSpan, formatCount, highlightMatches, type Line } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import type { CommandOutput } from '../command.ts';
import { UsageError } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { type Search, searchTranscript } from './search.ts';

const MAX_LISTED_MATCHES = 40;

export interface SearchFeature extends Feature {
  /** The active search. Any input other than `/search` ends it. */
  readonly current?: Search;
  /** Moves the selected match by `offset`, wrapping around. A negative `offset` selects an earlier match. */
  moveSelection(offset: number): void;
  endSearch(): void;
}

export function createSearchFeature({ history }: Game, context: FeatureContext): SearchFeature {
  let activeSearch: Search | undefined;

  function moveSelection(offset: number): void {
    if (!activeSearch) return;
    const { matches, index } = activeSearch;
    activeSearch = { ...activeSearch, index: (index + offset + matches.length) % matches.length };
  }

  function endSearch(): void {
    activeSearch = undefined;
  }

  function runSearch(text: string): CommandOutput {
    if (text !== '') activeSearch = searchTranscript(history.playerRecord.transcript, text);
    else if (activeSearch) moveSelection(-1);
    else throw new UsageError('There is no earlier search to continue.');
    if (!activeSearch) return [createLine(`"${text}" is not in the transcript.`)];
    const search = activeSearch;
    return context.showView({ tabId: 'adventure', renderText: () => renderMatches(search, text === '') });
  }

  return {
    group: 'Tools',
    get current() {
      return activeSearch;
    },
    moveSelection,
    endSearch,
    onEntry(entry) {
      if (entry.source === 'player' && !/^\/search/i.test(entry.text)) endSearch();
    },
    commands: [
      {
        name: 'search',
        usage: '[TEXT]',
        summary: 'Search the transcript, or select the previous match',
        details: ['On the screen, Enter or Up selects the previous match, Down the next, and Esc exits.'],
        isVerbatim: true,
        run: runSearch,
      },
    ],
  };
}

function renderMatches({ text, matches, index }: Search, isStepping: boolean): Line[] {
  const listedMatches = isStepping ? [matches[index]] : matches.slice(-MAX_LISTED_MATCHES);
  const truncationSuffix = listedMatches.length < matches.length ? `; the last ${listedMatches.length}` : '';
  const heading = isStepping
    ? `Match ${index + 1} of ${matches.length}`
    : formatCount(matches.length, 'match', 'matches') + truncationSuffix;
  return [
    createLine(createSpan('strong', `${heading}:`)),
    ...listedMatches.map(({ spans }) => highlightMatches(spans, text, 'selected')),
  ];
}
