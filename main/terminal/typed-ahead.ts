import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { log } from '../base/log'
import { takesBracketedPaste } from '../shell/launch-plan'
import type { InputQueue } from './input-queue'
import { bracketed } from './keys'
import { readInputMode } from './processes'
import type { ShellProcess } from './shell-process'
import type { ShellTracker } from './shell-tracker'

/** A hook that looked for the request before it was there has sent its prompt's mark, and that arrives within this. */
export const MARK_TRAVEL_MS = 25

/**
 * Nobody can tell whether a running program will read what is typed, so it is always passed on. On request, the next
 * prompt's hook hands back whatever is still unread, before the line editor sees it, and it is then typed afresh.
 */
export class TypedAhead {
  readonly #tracker: ShellTracker
  readonly #input: InputQueue
  readonly #shell: () => ShellProcess | undefined
  #request?: { promptId: number; wasHidden: boolean }
  #lastPaste = ''

  constructor(tracker: ShellTracker, input: InputQueue, shell: () => ShellProcess | undefined) {
    this.#tracker = tracker
    this.#input = input
    this.#shell = shell
    tracker.onChange(() => {
      const request = this.#request
      if (!request || request.promptId === tracker.promptId) return
      this.#request = undefined
      input.lease(() => this.#retype(request.wasHidden)).catch(log.error)
    })
  }

  /** A paste that goes out as bare keys is one paste again if it comes back. Returns the keys. */
  notePaste(keys: string): string {
    return (this.#lastPaste = keys)
  }

  /** True if the next prompt's hook will find the request, and false if a new prompt came first. */
  async request(): Promise<boolean> {
    const shell = this.#shell()
    const isNew = !this.#request
    const request = (this.#request ??= { promptId: this.#tracker.promptId, wasHidden: false })
    // A guest's hooks cannot see the request, and the shell below would act on it much later.
    if (isNew && !shell?.stack.front.guest) shell?.mailbox.put('typed-ahead', '')
    const [mode] = await Promise.all([readInputMode(shell?.ttyPath), isNew && sleep(MARK_TRAVEL_MS)])
    request.wasHidden ||= mode !== undefined && mode.readsLines && !mode.echoes
    await nextTurn()
    return this.#request === request
  }

  async #retype(wasHidden: boolean): Promise<void> {
    await this.#tracker.untilPromptDrawn()
    // The terminal has turned each Enter into a newline, and each Ctrl-D into a NUL.
    const unread = (this.#shell()?.mailbox.take('typed-ahead') ?? '').replaceAll('\n', '\r').replaceAll('\0', '\x04')
    const paste = this.#lastPaste
    this.#lastPaste = ''
    const asOneLine = (text: string) =>
      takesBracketedPaste(this.#shell()?.plan) ? bracketed(text) : text.replaceAll('\r', ' ')
    // What was typed unseen may be a password. It waits on the line, and is neither asked nor run.
    if (wasHidden && unread) return this.#input.putBack(asOneLine(unread.trimEnd()))
    const keys = unread + this.#input.takeWaiting()
    this.#input.putBack(
      paste.includes('\r') && takesBracketedPaste(this.#shell()?.plan)
        ? keys.replace(paste, () => bracketed(paste))
        : keys,
    )
  }
}
