import { log } from '../base/log'
import { waitUntil } from '../base/wait'
import type { Dialect } from '../shell/dialect'
import { ENTER_TAKES_MS } from './keys'
import { editUnseen, readLine, type CommandLine, type Write } from './line-editor'

type Terminal = CommandLine & { readonly dialect: Dialect | undefined }

/**
 * PSReadLine draws at fixed rows, and would not notice that its prompt has moved. So in PowerShell a prompt moves only
 * while the user's keys wait and the editor is idle, and the editor is then told its new place.
 */
export class PromptMover {
  readonly #terminal: Terminal
  #state: 'idle' | 'waiting' | 'moving' = 'idle'
  #entered?: { promptId: number; at: number }
  /** The prompt at which the editor did not answer, and is not asked again. */
  #silentAt?: number

  constructor(terminal: Terminal) {
    this.#terminal = terminal
  }

  /** Call with everything that is written to the shell. */
  noteKeys(keys: string): void {
    if (/[\r\n]/.test(keys)) this.#entered = { promptId: this.#terminal.tracker.promptId, at: performance.now() }
  }

  /** Whether the prompt may move now. If not, `retry` is called when it may, and again for what has come meanwhile. */
  mayMove(retry: () => void): boolean {
    const { dialect, tracker } = this.#terminal
    if (dialect !== 'powershell' || this.#state === 'moving') return true
    if (this.#state === 'waiting' || this.#silentAt === tracker.promptId) return false
    this.#state = 'waiting'
    const whileAllowed = () => {
      this.#state = 'moving'
      retry()
      this.#state = 'waiting'
    }
    this.move(whileAllowed)
      .finally(() => (this.#state = 'idle'))
      .then(retry, log.error)
    return false
  }

  /** Runs an action that may move the prompt, unless an editor that would have to be told does not answer. */
  async move(action: () => void): Promise<void> {
    if (this.#terminal.dialect !== 'powershell') return action()
    await editUnseen(this.#terminal, (write) => this.#moveAndTell(action, write))
  }

  async #moveAndTell(action: () => void, write: Write): Promise<void> {
    const { shell, tracker, screen } = this.#terminal
    // The key that asks the editor must not reach a program that an Enter has just started.
    const timeoutMs = Math.max(0, (this.#entered?.at ?? -Infinity) + ENTER_TAKES_MS - performance.now())
    const isSettled = () => !tracker.isEditing || this.#entered?.promptId !== tracker.promptId
    await waitUntil(tracker.onChange, isSettled, { timeoutMs })
    if (!shell || !tracker.isEditing) return action()
    if (!(await readLine(shell, write))) return void (this.#silentAt = tracker.promptId)

    const place = () => tracker.origin && `${tracker.origin.row - screen.mirror.normal.baseY} ${tracker.origin.col}`
    const before = place()
    action()
    const after = place()
    if (!after || after === before) return
    shell.mailbox.put('place', after)
    await readLine(shell, write)
    shell.mailbox.remove('place')
  }
}
