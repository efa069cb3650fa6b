import { Emitter } from '../base/event'
import { Failure } from '../base/failure'
import { log } from '../base/log'
import { summarise } from '../base/text'
import { waitUntil } from '../base/wait'
import type { Dialect } from '../shell/dialect'
import { runLine } from '../shell/invocation'
import { NOT_IN_FRONT, refuseOtherPane } from './confirm-pane'
import { keepDraft } from './draft-keeper'
import { ForegroundCommand } from './foreground-command'
import { atEnd, editUnseen, exchangeLine, type EditorLine } from './line-editor'
import type { ShellProcess } from './shell-process'
import type { Terminal } from './terminal'
import { shownInTmux } from './tmux-text'

/** `command` is what the user is shown, and `script` is what the shell runs. */
export interface Entry {
  command: string
  script: (dialect: Dialect) => string
  /** A few words for the command's badge. */
  note?: string
  /** Runs last before the command is entered, when the user's keys already wait. */
  prepare?: () => Promise<unknown>
}

/** For a prompt to be drawn, or an entered line to start. Either takes milliseconds unless a user's hook is slow. */
const SHELL_TIMEOUT_MS = 10_000

/** Enters the agent's commands at the user's own prompt. A half-typed line is set aside and comes back. */
export class CommandRunner {
  readonly #terminal: Terminal
  readonly #restored = new Emitter()
  #isKeepingDraft = false

  constructor(terminal: Terminal) {
    this.#terminal = terminal
  }

  /** Waits until the shell is no longer between states: starting, or drawing its prompt after a command. */
  async untilSettled(signal?: AbortSignal): Promise<void> {
    const { tracker, log } = this.#terminal
    // A shell that is still starting either shows a prompt or is declared unintegrated.
    await waitUntil(tracker.onChange, () => tracker.state.kind !== 'starting', { signal })
    const isBetween = ({ kind } = tracker.state) =>
      (kind === 'prompt' && !tracker.isAtPrompt) || (kind === 'running' && !log.running)
    await waitUntil(tracker.onChange, () => !isBetween(), { signal, timeoutMs: SHELL_TIMEOUT_MS })
  }

  /** Waits for a trusted prompt at which the user is not typing. Throws a Failure that says why there is none. */
  async untilReady(signal: AbortSignal): Promise<{ shell: ShellProcess; dialect: Dialect }> {
    const { tracker, input, log } = this.#terminal
    await this.untilSettled(signal)
    // A line that cannot be put back yet is tried again at each prompt, which is no reason to wait for ever.
    if (tracker.isAtPrompt)
      await waitUntil(this.#restored.event, () => !this.#isKeepingDraft, { signal, timeoutMs: SHELL_TIMEOUT_MS })
    // The pause also gives an Enter that is on its way the time to start its command.
    if (!log.running) await input.untilUserPauses(signal)
    await this.untilSettled(signal)
    signal.throwIfAborted()
    return this.#requirePrompt()
  }

  /** Throws a Failure if the command did not start, or the signal's reason if it was not tried. */
  async start(entry: Entry, signal: AbortSignal): Promise<ForegroundCommand> {
    await this.untilReady(signal)
    await refuseOtherPane(this.#terminal, signal)
    return editUnseen(this.#terminal, async (write) => {
      await entry.prepare?.()
      return this.#enter(entry, write, signal)
    })
  }

  #requirePrompt(): { shell: ShellProcess; dialect: Dialect } {
    const { shell, dialect, tracker } = this.#terminal
    const { state } = tracker
    const off = state.kind === 'unintegrated' ? state : shell?.plan.integration
    if (off && off.kind !== 'hooks') {
      throw new Failure(`${off.reason} Goals need a tab with bash, zsh, fish or PowerShell at its prompt.`)
    }
    if (state.kind === 'running') {
      throw new Failure(`The shell is busy with "${summarise(state.command, 60)}". Let it end or stop it first.`)
    }
    if (state.kind === 'continuation') {
      throw new Failure('The shell is waiting for the rest of a command. Finish or cancel it first.')
    }
    if (!shell || !dialect) throw new Failure('The shell has ended. Start a new one first.')
    if (!tracker.isAtPrompt) throw new Failure('The shell has not drawn its prompt yet.')
    return { shell, dialect }
  }

  /** Enter is sent only once the shell has confirmed what its line holds. */
  async #enter({ command, script, note }: Entry, write: (keys: string) => void, signal: AbortSignal) {
    const { tracker, log } = this.#terminal
    const { shell, dialect } = this.#requirePrompt()
    const { promptId } = tracker
    const line = runLine(dialect)
    const { guest } = this.#terminal
    const mailbox = guest ?? shell.mailbox
    signal.throwIfAborted()
    mailbox.put('run', script(dialect))
    if (guest?.isInTmux) guest.put('shown', shownInTmux(command))
    const draft = await exchangeLine(shell, write, atEnd(line))
    if (!draft) {
      if (guest?.isInTmux) throw new Failure(NOT_IN_FRONT)
      throw new Failure("The shell's line editor did not answer. Close any menu or search that is open at the prompt.")
    }
    if (signal.aborted) {
      await exchangeLine(shell, write, draft)
      signal.throwIfAborted()
    }
    if (draft.text) void this.#keep(draft)

    // A quick command can end in the same read that starts it, so nothing may be awaited between the two.
    const started: ForegroundCommand[] = []
    const unsubscribe = log.onBegin((begun) => started.push(new ForegroundCommand(this.#terminal, shell, begun)))
    tracker.claim = { line, command, note }
    write('\r')
    const isOver = () => started.length > 0 || tracker.promptId !== promptId || tracker.state.kind === 'exited'
    await waitUntil(tracker.onChange, isOver, { timeoutMs: SHELL_TIMEOUT_MS })
    unsubscribe()
    tracker.claim = undefined
    if (!started[0]) throw new Failure('The shell did not start the command.')
    return started[0]
  }

  async #keep(draft: EditorLine): Promise<void> {
    this.#isKeepingDraft = true
    await keepDraft(this.#terminal, draft).catch(log.error)
    this.#isKeepingDraft = false
    this.#restored.emit()
  }
}
