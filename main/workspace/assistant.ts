import type { ApprovalLevel } from '../../preload/contract/approval'
import { isGoal, type Intent, type UserMessage } from '../../preload/contract/conversation'
import { Agent } from '../agent/agent'
import type { GoalEnd } from '../agent/goal-loop'
import { Supervisor } from '../agent/supervisor'
import { Emitter, type Event } from '../base/event'
import { explain, Failure } from '../base/failure'
import { unlessAborted, waitUntil } from '../base/wait'
import { answerQuestion, answerWithCommand } from '../chat/answer'
import { Conversation } from '../conversation/conversation'
import type { Drafting } from '../conversation/drafts'
import type { Exchange } from '../conversation/turn'
import type { Terminal } from '../terminal/terminal'
import { Briefing } from './briefing'
import type { Isolation } from './isolation'
import { Review } from './review'
import type { Services } from './services'

export type Outcome = GoalEnd | { kind: 'answered'; text: string } | { kind: 'stopped' | 'failed' | 'steered' }

export interface Submission {
  intent: Exclude<Intent, 'steer'>
  text: string
  /** For this goal only. */
  isAuto?: boolean
  /** `isAuto` cannot be a slip of the finger, so even the first time it is not asked about. */
  isConfirmed?: boolean
}

/** A task ends at once when it is stopped, but quitting must not depend on that. */
const CLOSE_TIMEOUT_MS = 2000

/** The AI in one pane. It does one thing at a time: answer a question, or pursue a goal. */
export class Assistant {
  readonly conversation = new Conversation()
  readonly supervisor = new Supervisor()
  readonly briefing: Briefing
  readonly review: Review
  readonly agent: Agent
  readonly #services: Services
  readonly #changed = new Emitter()
  readonly #closed = new AbortController()
  #level: ApprovalLevel
  /** What the level goes back to after a goal that was given its own. */
  #usualLevel?: ApprovalLevel
  #task?: AbortController
  #whyStopped?: string

  /** The activity, the level, the attachments, the staged command or what can be undone changed. */
  readonly onChange: Event<void> = this.#changed.event

  constructor(terminal: Terminal, services: Services, isolation?: Isolation) {
    const { configuration, host, secrets } = services
    this.#services = services
    this.#level = configuration.settings()['agent.level']
    this.briefing = new Briefing(terminal, this.conversation, services)
    const review = (this.review = new Review(terminal, this.conversation, services, isolation))
    this.agent = new Agent(
      terminal,
      this.supervisor,
      host,
      {
        // A slip in the settings file must not switch the user's deny rules off.
        level: () => (configuration.canRead('agent.deny') ? this.#level : 'always'),
        settings: () => configuration.settings(),
        allow: (project, rule) => configuration.allow(project, rule),
        blockTokens: () =>
          this.conversation.lastRequest?.built.budget.block ?? configuration.settings()['context.blockTokens'],
        secrets,
      },
      {
        isolation,
        beginRecording: (signal) => review.beginGoal(signal),
        // What cannot be pruned now is pruned after a later goal.
        afterRecording: ({ store }) => services.checkpoints.prune(store).catch(() => undefined),
      },
    )
    services.archive.record(this.conversation, () => terminal.tracker.cwd)
    for (const source of [this.supervisor, this.agent.stage, this.briefing, review])
      source.onChange(() => this.#changed.emit())
  }

  get hasGoal(): boolean {
    return isGoal(this.supervisor.activity)
  }

  get level(): ApprovalLevel {
    return this.#level
  }

  set level(level: ApprovalLevel) {
    this.#level = level
    this.#usualLevel = undefined
    this.#changed.emit()
  }

  /**
   * Resolves once the message is in the conversation, and rejects with a Failure if it is refused, which leaves everything as
   * it was. A later failure is told in the conversation. During a goal, a question steers it.
   */
  async submit(submission: Submission): Promise<{ outcome: Promise<Outcome> }> {
    const { intent, text } = submission
    if (this.hasGoal && intent === 'question') {
      const goal = this.#task
      const take = await this.briefing.prepare('steer', text, this.agent.toolSpecs)
      if (this.#task !== goal) return this.submit(submission)
      this.agent.steering.steer(take())
      return { outcome: Promise.resolve({ kind: 'steered' }) }
    }
    this.requireIdle()
    const { signal } = (this.#task = new AbortController())
    this.supervisor.show({ kind: intent === 'goal' ? 'thinking' : 'answering' })
    try {
      const tools = intent === 'goal' ? this.agent.toolSpecs : []
      const take = await unlessAborted(this.briefing.prepare(intent, text, tools), signal)
      if (submission.isAuto) await this.#raiseLevel(submission, signal)
      return { outcome: this.#perform(take(), signal) }
    } catch (error) {
      this.#finish()
      if (!signal.aborted) throw error
      return { outcome: Promise.resolve({ kind: 'stopped' }) }
    }
  }

  /** Takes up a stored conversation, or with no id a new one. */
  switchTo(id?: string): void {
    this.requireIdle()
    if (id === undefined) this.conversation.replace()
    else this.#services.archive.reopen(id, this.conversation)
  }

  rewind(messageId?: string): void {
    this.requireIdle()
    this.conversation.rewind(messageId)
  }

  /** Tells the model something with its next request. */
  remind(text: string): void {
    if (this.hasGoal) this.agent.steering.remind(text)
    else if (this.conversation.messages.length > 0) this.conversation.append({ role: 'reminder', text })
  }

  /** Runs a request outside the conversation, which ends with the pane. Throws a Failure in a private pane, or with no model. */
  async draft(unwanted: AbortSignal, write: (drafting: Drafting) => Promise<string>): Promise<string> {
    const channel = await this.briefing.openChannel('question')
    const ended = new AbortController()
    const { signal } = ended
    const writing = write({ channel, prompts: this.#services.prompts, facts: this.briefing.facts, signal })
    return unlessAborted(unlessAborted(writing, this.#closed.signal), unwanted).finally(() => ended.abort())
  }

  requireIdle(): void {
    if (this.#task) throw new Failure(`${this.hasGoal ? 'A goal' : 'An answer'} is under way. Wait for it, or stop it.`)
  }

  cancelCall(id: string, reason?: string): void {
    this.supervisor.expect(id)
    const { kind } = this.supervisor.activity
    if (kind === 'confirming') return this.stop()
    if (kind === 'paused') return
    if (reason) this.remind(`The user cancelled that call, and said: ${reason}`)
    this.agent.steering.cancelCall()
  }

  stop(reason?: string): void {
    if (this.#task) this.#whyStopped ??= reason
    this.#task?.abort()
  }

  /** Stops, and resolves once the last of the task is in the conversation. */
  async close(): Promise<void> {
    this.stop()
    this.#closed.abort(new Failure('That tab has been closed.'))
    await waitUntil(this.supervisor.onChange, () => !this.#task, { timeoutMs: CLOSE_TIMEOUT_MS })
    await this.agent.recorded
    await this.review.close()
  }

  async #raiseLevel({ text, isConfirmed }: Submission, signal: AbortSignal): Promise<void> {
    const { configuration } = this.#services
    if (this.#level === 'auto') return
    if (!isConfirmed && configuration.settings()['prompt.confirmAuto']) {
      await this.supervisor.confirmAuto(text, signal)
      configuration.update({ 'prompt.confirmAuto': false })
    }
    this.#usualLevel = this.#level
    this.#level = 'auto'
    this.#changed.emit()
  }

  async #perform(message: UserMessage, signal: AbortSignal): Promise<Outcome> {
    const { conversation, briefing } = this
    const isGoal = message.intent === 'goal'
    try {
      const exchange: Exchange = {
        conversation,
        signal,
        system: briefing.systemPrompt(message.intent),
        openChannel: () => unlessAborted(briefing.openChannel(message.intent), signal),
      }
      conversation.append(message)
      const answer = message.intent === 'command' ? answerWithCommand : answerQuestion
      return isGoal ? await this.agent.pursue(exchange) : { kind: 'answered', text: await answer(exchange) }
    } catch (error) {
      const stopped = { tone: 'info', text: isGoal ? 'Goal stopped.' : 'Stopped.' } as const
      conversation.append({ role: 'notice', ...(signal.aborted ? stopped : { tone: 'error', text: explain(error) }) })
      if (this.#whyStopped)
        conversation.append({ role: 'reminder', text: `The user stopped you, and said: ${this.#whyStopped}` })
      return { kind: signal.aborted ? 'stopped' : 'failed' }
    } finally {
      this.#finish()
    }
  }

  #finish(): void {
    this.#task = undefined
    this.#whyStopped = undefined
    this.#level = this.#usualLevel ?? this.#level
    this.#usualLevel = undefined
    this.supervisor.show({ kind: 'idle' })
  }
}
