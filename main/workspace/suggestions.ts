import type { RequestView } from '../../preload/contract/context'
import type { Unsubscribe } from '../base/event'
import { viewSentRequest } from '../conversation/request-view'
import { GhostText } from '../suggest/ghost-text'
import { LocalSuggester } from '../suggest/local-suggester'
import { ModelSuggester } from '../suggest/model-suggester'
import type { Terminal } from '../terminal/terminal'
import type { Assistant } from './assistant'
import type { FrontDesk } from './front-desk'
import type { Services } from './services'

/** Joins one pane's ghost text to the history, the model and the rest of the pane. */
export class Suggestions {
  readonly ghost: GhostText
  readonly #model: ModelSuggester
  readonly #services: Services
  readonly #subscriptions: Unsubscribe[]

  constructor(terminal: Terminal, assistant: Assistant, desk: FrontDesk, services: Services) {
    const { history, configuration, host } = services
    const settings = () => configuration.settings()
    const local = new LocalSuggester(terminal, history, host.home)
    this.#services = services
    this.#model = new ModelSuggester(terminal, {
      prompts: services.prompts,
      backoff: services.suggestionBackoff,
      isDeleted: (line) => history.deleted.has(line),
      facts: () => ({ ...services.factsFor(terminal.shellName), ...(terminal.remote && { os: terminal.remote.os }) }),
      settings,
      openChannel: () => services.openChannel('suggestions'),
    })
    this.ghost = new GhostText(terminal, local, this.#model, {
      settings,
      destinationOf: (line) => desk.destinationOf(line),
      isLineTaken: () => assistant.agent.stage.isShowing,
      isAssistantIdle: () => assistant.supervisor.activity.kind === 'idle',
    })
    // A proposal is drawn on the line before it is known to be there.
    assistant.agent.stage.onChange(() => this.ghost.reconsider())
    desk.onAsked((line) => local.recordQuestion(line))

    let seenPromptId = 0
    terminal.tracker.onChange(() => {
      const { tracker, dialect } = terminal
      if (!dialect || !tracker.isEditing || tracker.promptId === seenPromptId) return
      seenPromptId = tracker.promptId
      if (!terminal.remote) history.notePrompt(dialect, tracker.vocabulary.historyFile)
    })
    const reconsider = () => this.ghost.reconsider()
    assistant.supervisor.onChange(reconsider)
    this.#subscriptions = [
      history.onLearnt(() => this.ghost.fillIn()),
      history.onForget(reconsider),
      configuration.onChange(reconsider),
    ]
  }

  async viewLastRequest(): Promise<RequestView | undefined> {
    return viewSentRequest(this.#model.lastRequest, this.#services.tokens)
  }

  dispose(): void {
    this.#model.cancel()
    for (const unsubscribe of this.#subscriptions) unsubscribe()
  }
}
