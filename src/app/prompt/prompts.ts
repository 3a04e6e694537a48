import type { Client } from '../../client/client.ts';
import { ChangeStore } from '../../tui/change-store.ts';
import { HistorySaver } from './history.ts';
import { PromptModel } from './prompt-model.ts';

/** The game's prompt and the MONAD tab's, which keeps model numbers and pasted programs out of the game's history. */
export class Prompts {
  readonly store = new ChangeStore();
  readonly history: HistorySaver;
  private readonly gamePrompt: PromptModel;
  private readonly monadPrompt: PromptModel;

  constructor(private readonly client: Client) {
    this.history = new HistorySaver(client.settings);
    this.gamePrompt = new PromptModel(client, client.settings.values.history, (text) =>
      this.history.addLine(text),
    );
    this.monadPrompt = new PromptModel(client, []);
    client.on('quit', () => this.history.flush());
  }

  get active(): PromptModel {
    return this.client.tab.id === 'monad' ? this.monadPrompt : this.gamePrompt;
  }
}
