import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { runningIn, type PaneInfo, type Size } from '../../preload/contract/pane'
import { NO_SPENDING } from '../../preload/contract/spending'
import { Emitter, type Event, type Unsubscribe } from '../base/event'
import type { Host } from '../base/host'
import { revealInvisible, tildeFolder } from '../base/text'
import { currentBranch } from '../git/branch'
import { isUsableFolder, nearestFolder } from '../shell/locate'
import { mayEnable } from '../terminal/enable-integration'
import { CTRL_C } from '../terminal/keys'
import type { Launch } from '../terminal/shell-process'
import type { Typist } from '../terminal/stage'
import { Terminal, type TerminalExit } from '../terminal/terminal'
import { Assistant } from './assistant'
import { ChangeBrowser } from './change-browser'
import { FrontDesk } from './front-desk'
import type { Isolation } from './isolation'
import { Restorer } from './restorer'
import type { Services } from './services'
import { Suggestions } from './suggestions'

const CTRL_D = '\x04'

interface PaneOptions {
  /** A pane that nobody types in needs no suggestions, and so no history. */
  isUnattended?: boolean
  isolation?: Isolation
}

/** One shell with its command log, its ghost text and its conversation. */
export class Pane {
  readonly id = randomUUID()
  readonly terminal: Terminal
  readonly assistant: Assistant
  readonly desk: FrontDesk
  readonly changes: ChangeBrowser
  readonly restorer: Restorer
  readonly suggestions?: Suggestions
  readonly #host: Host
  readonly #changed = new Emitter()
  readonly #left = new Emitter()
  readonly #stopFollowingLedger: Unsubscribe
  #spending = NO_SPENDING
  #branchAsOf = ''
  #notice?: string
  #launch?: Launch
  #lastKeys = ''
  #isClosing = false

  /** `info` may have changed. */
  readonly onChange: Event<void> = this.#changed.event
  /** The shell ended as the user meant it to, so there is nothing left to read in the pane. */
  readonly onLeave: Event<void> = this.#left.event

  constructor(services: Services, size: Size, { isUnattended, isolation }: PaneOptions = {}) {
    const { host, ledger } = services
    this.#host = host
    this.terminal = new Terminal(host, size)
    this.assistant = new Assistant(this.terminal, services, isolation)
    this.changes = new ChangeBrowser(this.assistant.review, host)
    this.restorer = new Restorer(this.assistant, services, this.changes.scratch)
    if (!isUnattended) this.assistant.review.watch()
    this.desk = new FrontDesk(this.terminal, this.assistant, services, () => this.info)
    const { conversation } = this.assistant
    const refreshSpending = () => {
      this.#spending = conversation.messages.length > 0 ? ledger.of(conversation.id) : NO_SPENDING
      this.#changed.emit()
    }
    this.#stopFollowingLedger = ledger.onChange(refreshSpending)
    conversation.onReplace(refreshSpending)
    if (!isUnattended) this.suggestions = new Suggestions(this.terminal, this.assistant, this.desk, services)
    this.assistant.onChange(() => this.#changed.emit())
    this.terminal.onChange(() => {
      this.#changed.emit()
      void this.#refreshBranch()
    })
    this.terminal.onExit((exit) => this.#afterExit(exit))
  }

  get info(): PaneInfo {
    const { tracker, log, jobs, title, shellName, branch, remote, shellCwd } = this.terminal
    const {
      conversation: { lastRequest },
      briefing,
      review,
    } = this.assistant
    const folder = tildeFolder(shellCwd, remote?.home ?? this.#host.home)
    return {
      id: this.id,
      title: title || path.basename(folder) || folder,
      shell: shellName,
      state: tracker.state,
      folder,
      host: remote?.name,
      canEnable: mayEnable(this.terminal),
      branch,
      jobs: tracker.jobs,
      agentJobs: jobs.running.map(({ id, command }) => ({ id, command: revealInvisible(command) })),
      commandCount: log.finished.filter(({ isPrivate }) => !isPrivate).length,
      isPrivate: log.isPrivate,
      attachments: briefing.attachments.map(({ label }) => label),
      spending: this.#spending,
      lastRequest: lastRequest && { tokens: lastRequest.tokens, budgetTokens: lastRequest.built.budget.total },
      activity: this.assistant.supervisor.activity,
      level: this.assistant.level,
      staging: this.assistant.agent.stage.staging,
      stagedId: this.assistant.agent.stage.id,
      review: review.state,
      isolation: review.isolation?.info,
      notice: this.#notice,
    }
  }

  launch(launch: Launch): void {
    const cwd = nearestFolder(launch.cwd)
    const show = (folder: string) => tildeFolder(folder, this.#host.home)
    this.#notice = isUsableFolder(launch.cwd)
      ? undefined
      : `${show(launch.cwd)} is gone or cannot be entered, so this tab opened in ${show(cwd)}. Use cd to go elsewhere.`
    this.#launch = launch
    this.#lastKeys = ''
    const confinement = this.assistant.review.isolation?.confinement
    this.terminal.launch({ confinement, ...launch, cwd })
  }

  /** Everything that the user types comes through here. */
  type(keys: string | Buffer, typist: Typist = 'aware'): void {
    const { agent, hasGoal, supervisor } = this.assistant
    const { state } = this.terminal.tracker
    if (keys === CTRL_C && supervisor.activity.kind === 'answering' && !runningIn(state)) {
      this.assistant.stop()
      // A half-typed line is abandoned as usual, or the next command would be joined to it.
      if (state.kind === 'prompt' && this.desk.router.isLineEmpty) return
    }
    if (keys === CTRL_C && hasGoal) {
      // Stopping interrupts the agent's own command, and a second Ctrl-C would land on the next prompt.
      const { hasTerminal } = agent
      this.assistant.stop()
      if (hasTerminal) return
    }
    if (agent.stage.intercept(keys.toString(), typist)) return
    this.#lastKeys = keys.toString()
    this.suggestions?.ghost.noteInput(keys.toString())
    this.terminal.input.fromUser(keys)
  }

  acceptGhost(key: string, typist: Typist): void {
    if (!this.suggestions?.ghost.accept(key)) this.type(key, typist)
  }

  setPrivate(isPrivate: boolean): void {
    this.terminal.log.isPrivate = isPrivate
    if (isPrivate) this.assistant.stop()
    this.suggestions?.ghost.reconsider()
    this.#changed.emit()
  }

  dismissNotice(): void {
    this.#notice = undefined
    this.#changed.emit()
  }

  async close(): Promise<void> {
    this.#isClosing = true
    this.#stopFollowingLedger()
    this.suggestions?.dispose()
    this.changes.close()
    await Promise.all([this.assistant.close(), this.terminal.close()])
  }

  #afterExit({ exitCode, wasCommand, command }: TerminalExit): void {
    if (command?.by === 'agent' && this.#launch && !this.#isClosing) {
      this.launch({ ...this.#launch, cwd: this.terminal.localCwd })
      this.#notice = "The agent's command ended the shell, so a new one started in the same folder."
      return this.#changed.emit()
    }
    this.assistant.stop()
    // `exit` and Ctrl-D pass on the last command's status, so the status alone cannot tell them from a death.
    const wasAsked = this.#lastKeys === CTRL_D || /(^|[\s;&|])(exit|logout)( \d+)?\s*$/.test(command?.text ?? '')
    const isPlain = !command && this.#lastKeys.endsWith('\r') && exitCode < 128
    if (wasCommand || wasAsked || isPlain || (exitCode === 0 && this.#lastKeys)) this.#left.emit()
  }

  async #refreshBranch(): Promise<void> {
    const { cwd, promptId } = this.terminal.tracker
    const asOf = `${promptId} ${cwd}`
    if (asOf === this.#branchAsOf) return
    this.#branchAsOf = asOf
    const branch = this.terminal.remote ? undefined : await currentBranch(cwd)
    if (asOf !== this.#branchAsOf) return
    this.terminal.branch = branch
    this.#changed.emit()
  }
}
