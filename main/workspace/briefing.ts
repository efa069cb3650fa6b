import type { ContextReport, RequestView } from '../../preload/contract/context'
import type { Attachment, Intent, Message, UserMessage } from '../../preload/contract/conversation'
import { Emitter, type Event } from '../base/event'
import { explain, Failure } from '../base/failure'
import { headAndTail } from '../base/text'
import type { Budget } from '../conversation/budget'
import type { Conversation } from '../conversation/conversation'
import { buildRequest, checkFits } from '../conversation/request-builder'
import { viewRequest, viewSentRequest } from '../conversation/request-view'
import { attachmentOf, TerminalContext } from '../conversation/terminal-context'
import type { Channel } from '../conversation/turn'
import type { ToolSpec } from '../llm/model'
import type { LoggedCommand } from '../terminal/command-log'
import type { Terminal } from '../terminal/terminal'
import type { Services } from './services'

const MAX_ATTACHMENTS = 12
const MAX_SELECTION_CHARS = 200_000

const PRIVATE =
  'This pane is private, so nothing is sent from it. Switch that off in the status bar, or use another pane.'

/** What a model is told from one pane: the user's words, what they attached, and what has happened in the terminal. */
export class Briefing {
  readonly #terminal: Terminal
  readonly #conversation: Conversation
  readonly #services: Services
  readonly #context: TerminalContext
  readonly #changed = new Emitter()
  #attached: { attachment: Attachment; commandId?: number }[] = []

  /** The attachments changed. */
  readonly onChange: Event<void> = this.#changed.event

  constructor(terminal: Terminal, conversation: Conversation, services: Services) {
    this.#terminal = terminal
    this.#conversation = conversation
    this.#services = services
    this.#context = new TerminalContext(terminal)
    conversation.onReplace(() => this.#context.rewind())
  }

  /** What will go with the next message. */
  get attachments(): Attachment[] {
    return this.#attached.map(({ attachment }) => attachment)
  }

  /** The values that every prompt may name. */
  get facts(): { shell: string; os: string } {
    return this.#services.factsFor(this.#terminal.shellName)
  }

  attachText(text: string): void {
    const lines = text.trimEnd().split('\n').length
    const label = `Selection of ${lines === 1 ? 'one line' : `${lines} lines`}`
    this.#attach({ label, text: headAndTail(this.#terminal.conceal(text), MAX_SELECTION_CHARS) })
  }

  attachCommand(command: LoggedCommand): void {
    if (command.isPrivate)
      throw new Failure('That command is private. To send a part of it, select that and attach it.')
    this.#attached = this.#attached.filter(({ commandId }) => commandId !== command.id)
    this.#attach(attachmentOf(command, this.#services.secrets.hider()), command.id)
  }

  detach(index: number): void {
    this.#attached.splice(index, 1)
    this.#changed.emit()
  }

  systemPrompt(intent: Intent): string {
    const { prompts } = this.#services
    return prompts.render(isForGoal(intent) ? 'goal' : 'chat', this.facts)
  }

  /** Every question and goal begins here, so none can while it is private. */
  async openChannel(intent: Intent): Promise<Channel> {
    this.#requirePublic()
    return this.#services.openChannel(isForGoal(intent) ? 'goals' : 'chat', this.#conversation.id)
  }

  /** Throws a Failure if the words cannot be sent. The function that it returns makes the message, and uses the attachments up. */
  async prepare(intent: Intent, text: string, tools: ToolSpec[] = []): Promise<() => UserMessage> {
    if (intent === 'goal') this.#terminal.requireShell()
    const { budget, fitter } = await this.openChannel(intent)
    const prompt =
      intent === 'command' ? this.#services.prompts.render('command', { ...this.facts, request: text }) : undefined
    await checkFits({ system: this.systemPrompt(intent), tools }, prompt ?? text, budget, fitter)
    return () => {
      this.#requirePublic()
      const message = { ...this.#compose(intent, text, budget), ...(prompt && { prompt }) }
      this.#context.advance()
      this.#attached = []
      this.#changed.emit()
      return message
    }
  }

  async report(hasGoal: boolean): Promise<ContextReport> {
    const last = await viewSentRequest(this.#conversation.lastRequest, this.#services.tokens)
    return { last, next: await this.preview(hasGoal) }
  }

  /** The goal's next request, or that of a question with no words. A sentence instead, if there would be none. */
  async preview(hasGoal: boolean): Promise<RequestView | string> {
    try {
      const { model, budget, fitter } = await this.openChannel(hasGoal ? 'goal' : 'question')
      const { messages, firstKeptId, lastRequest } = this.#conversation
      const question: Message = { ...this.#compose('question', '', budget), id: 'next', parentId: null }
      const source =
        hasGoal && lastRequest
          ? { system: lastRequest.built.messages[0]?.text ?? '', tools: lastRequest.built.tools, messages }
          : { system: this.systemPrompt('question'), tools: [], messages: [...messages, question] }
      const built = await buildRequest({ ...source, firstKeptId }, budget, fitter)
      return await viewRequest(model.name, built, this.#services.tokens)
    } catch (error) {
      return explain(error)
    }
  }

  #compose(intent: Intent, text: string, budget: Budget): UserMessage {
    const { attachments } = this
    const attachedIds = this.#attached.flatMap(({ commandId }) => commandId ?? [])
    const context = this.#context.read(budget, attachedIds)
    return { role: 'user', intent, text, context, ...(attachments.length > 0 && { attachments }) }
  }

  #attach(attachment: Attachment, commandId?: number): void {
    this.#requirePublic()
    if (this.#attached.length >= MAX_ATTACHMENTS)
      throw new Failure(`A message can have ${MAX_ATTACHMENTS} attachments. Remove one first.`)
    this.#attached.push({ attachment, commandId })
    this.#changed.emit()
  }

  #requirePublic(): void {
    if (this.#terminal.log.isPrivate) throw new Failure(PRIVATE)
  }
}

function isForGoal(intent: Intent): boolean {
  return intent === 'goal' || intent === 'steer'
}
