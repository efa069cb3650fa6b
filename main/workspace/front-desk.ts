import { COMMAND_NOT_FOUND, hasFailed, type PaneInfo } from '../../preload/contract/pane'
import type { Destination } from '../../preload/contract/stream'
import { Emitter, type Event } from '../base/event'
import { explain, Failure } from '../base/failure'
import { placeholdersIn } from '../redaction/redaction'
import { revealInvisible, summarise } from '../base/text'
import { noticeLines, printAnswer, printMarkdown, type Paper } from '../chat/answer-printer'
import { commandIn, lastCodeForThePrompt } from '../chat/code-blocks'
import { echoLines } from '../chat/echo-lines'
import { Destinations } from '../chat/destinations'
import { PromptRouter } from '../chat/prompt-router'
import { helpReport, historyReport, reportNamed, statusReport, type ReportName } from '../chat/reports'
import { withoutPrefix } from '../chat/route'
import { insertCode } from '../terminal/insert-code'
import { editUnseen, fillEmptyLine } from '../terminal/line-editor'
import type { Terminal } from '../terminal/terminal'
import type { Assistant, Outcome, Submission } from './assistant'
import type { Services } from './services'

/** Takes what the user asks of a pane, at the prompt or in the panel, and has it answered where they are looking. */
export class FrontDesk {
  readonly router: PromptRouter
  readonly #terminal: Terminal
  readonly #assistant: Assistant
  readonly #services: Services
  readonly #info: () => PaneInfo
  readonly #destinations: Destinations
  readonly #paper: Paper
  readonly #asked = new Emitter<string>()

  /** A line typed at the prompt went to the AI. */
  readonly onAsked: Event<string> = this.#asked.event

  /** Whether the view that was last used shows the panel. If not, answers go into the terminal. */
  hasPanel = false

  constructor(terminal: Terminal, assistant: Assistant, services: Services, info: () => PaneInfo) {
    this.#terminal = terminal
    this.#assistant = assistant
    this.#services = services
    this.#info = info
    this.#paper = {
      width: () => terminal.screen.mirror.size.cols,
      print: (lines, tail) => terminal.abovePrompt.print(lines, tail),
    }
    this.#destinations = new Destinations(terminal, services.host, () => assistant.supervisor.activity)
    this.router = new PromptRouter(terminal, this.#destinations, {
      isOn: () => services.configuration.settings()['prompt.routing'],
      askedElsewhere: () => services.history.recentQuestions,
      receive: (destination, line) =>
        void this.#receive(destination, line).catch((error: unknown) => this.#complain(error)),
    })
    assistant.supervisor.onChange(() => this.router.relabel())
    assistant.agent.stage.divert = (line) => this.router.divert(line)
  }

  destinationOf(line: string): Destination {
    const destination = this.#destinations.of(line)
    return destination === 'shell' || this.#services.configuration.settings()['prompt.routing'] ? destination : 'shell'
  }

  /** Resolves once the question is taken. */
  async ask(text: string): Promise<void> {
    const report = reportNamed(text)
    await (report ? this.#report(report) : this.#submit({ intent: 'question', text }))
  }

  /** With no id, the one that is running, or else the last. */
  attachCommand(id?: number): void {
    this.#assistant.briefing.attachCommand(this.#terminal.log.find(id))
  }

  /** Takes up what a failed command offers. With no id, that is the user's last command. */
  async takeOffer(offer: 'explain' | 'fix' | 'ask', id?: number): Promise<void> {
    const command = this.#terminal.log.find(id ?? this.#terminal.log.finished.findLast(({ by }) => by === 'user')?.id)
    if (!hasFailed(command) || (offer === 'ask' && command.end?.exitCode !== COMMAND_NOT_FOUND)) {
      throw new Failure(command.isPrivate ? 'That command is private.' : 'The last command did not fail.')
    }
    const { briefing, hasGoal } = this.#assistant
    const intent = offer === 'fix' && !hasGoal ? 'command' : 'question'
    const named = { command: summarise(this.#services.secrets.hider()(command.text), 200) }
    const text = offer === 'ask' ? command.text : this.#services.prompts.render(offer, named)
    if (!hasGoal) this.#assistant.requireIdle()
    if (offer !== 'ask') briefing.attachCommand(command)
    if (!this.hasPanel) this.#paper.print(echoLines([''], text))
    await this.#submit({ intent, text }).catch((error: unknown) => {
      if (offer !== 'ask') briefing.detach(briefing.attachments.length - 1)
      throw error
    })
  }

  async insertLastCode(): Promise<void> {
    const answer = this.#assistant.conversation.messages.findLast(({ role }) => role === 'assistant')
    const code = lastCodeForThePrompt(answer?.text ?? '')
    if (code === undefined) throw new Failure('The last answer has no code block for the command line.')
    await insertCode(this.#terminal, code)
  }

  async #receive(destination: Exclude<Destination, 'shell'>, line: string): Promise<void> {
    const { supervisor } = this.#assistant
    const text = withoutPrefix(line)
    if (destination !== 'reply' && destination !== 'report') this.#asked.emit(line)
    switch (destination) {
      case 'report':
        return this.#report(reportNamed(text) ?? 'Help')
      case 'reply':
        return supervisor.answer('id' in supervisor.activity ? supervisor.activity.id : '', line.trim())
      case 'ask':
      case 'steer':
        return this.#submit({ intent: 'question', text })
      case 'command':
        return this.#submit({ intent: 'command', text })
      case 'goal':
      case 'auto-goal':
        return void (await this.#assistant.submit({ intent: 'goal', text, isAuto: destination === 'auto-goal' }))
    }
  }

  async #submit(submission: Submission): Promise<void> {
    const { conversation, supervisor } = this.#assistant
    const isInTerminal = !this.hasPanel && supervisor.activity.kind === 'idle'
    const wantsCommand = submission.intent === 'command'
    const stopPrinting = isInTerminal ? printAnswer(conversation, this.#paper, !wantsCommand) : undefined
    const { outcome } = await this.#assistant.submit(submission).catch((error: unknown) => {
      stopPrinting?.()
      throw error
    })
    outcome
      .finally(stopPrinting)
      .then((end) => (wantsCommand ? this.#stage(end, isInTerminal) : undefined))
      .catch((error: unknown) => this.#complain(error))
  }

  /** Puts the reply's command on the command line. If that is taken, or there is no command, the reply is shown instead. */
  async #stage(outcome: Outcome, isInTerminal: boolean): Promise<void> {
    if (outcome.kind !== 'answered') return
    const terminal = this.#terminal
    const command = commandIn(outcome.text, this.#destinations.isCommand)
    // An Enter that the user pressed a moment ago must not find the command there.
    await terminal.input.untilUserPauses()
    const isStaged =
      command !== undefined &&
      revealInvisible(command) === command &&
      placeholdersIn(command).length === 0 &&
      (await editUnseen(terminal, (write) => fillEmptyLine(terminal, write, command)))
    if (!isStaged && isInTerminal) printMarkdown(outcome.text, this.#paper)
  }

  async #report(name: ReportName): Promise<void> {
    const { hasPanel } = this
    const text = await this.#write(name)
    if (hasPanel) this.#assistant.conversation.append({ role: 'report', text })
    else printMarkdown(text, this.#paper)
  }

  async #write(name: ReportName): Promise<string> {
    const { briefing, conversation, hasGoal } = this.#assistant
    const { configuration, ledger, host } = this.#services
    if (name === 'Help') return helpReport(host.platform, this.#services.configuration.settings().keys)
    if (name === 'History') return historyReport(await briefing.preview(hasGoal))
    const channel = await briefing.openChannel('question').catch(() => undefined)
    return statusReport({
      configuration: configuration.read(),
      pane: this.#info(),
      today: ledger.today(),
      budget: channel?.budget,
      goal: conversation.messages.findLast((message) => message.role === 'user' && message.intent === 'goal')?.text,
    })
  }

  /** What was asked at the prompt is refused at the prompt, where Up brings it back. */
  #complain(error: unknown): void {
    this.#paper.print(noticeLines(explain(error), 'error', this.#paper.width()))
  }
}
