import type { Staging } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { revealInvisible } from '../base/text'
import { pause, waitUntil } from '../base/wait'
import type { CommandRunner } from './command-runner'
import { isEnter, splitAtEnter } from './keys'
import { atEnd, editUnseen, exchangeLine, fillEmptyLine, type Write } from './line-editor'
import type { Terminal } from './terminal'

/** More than this cannot be taken in at a prompt, so it is approved on its card. */
const MAX_CHARS = 1000
const MAX_LINES = 8
/** A double press of Enter must not approve two commands, so nothing is put on the line this soon after one. */
const AFTER_ENTER_MS = 700

const QUESTION = '\x1b[33mThe goal proposes the command below. Press y to run it, or Ctrl-C to stop the goal.\x1b[0m'

/** What the user did with a staged command. A key such as Ctrl-O has the shell run it as their own. */
export type StageOutcome = { kind: 'entered'; command: string } | { kind: 'run-by-user' }

/**
 * What someone who types knows of the command on the line. A script, or a page that lags, is `unaware` of it. A `plain`
 * terminal shows it with no label, and detaching from one begins with Enter, so there Enter only asks.
 */
export type Typist = 'aware' | 'unaware' | 'plain'

type State = Staging | 'asking' | 'entered' | 'dismissed'

/**
 * Puts a proposed command on the user's empty command line, where they can edit it. Their Enter never reaches the shell:
 * it takes the line back off, to be run like any other command of the agent's.
 */
export class Stage {
  readonly #terminal: Terminal
  readonly #runner: CommandRunner
  readonly #changed = new Emitter()
  #state: State = 'none'
  #count = 0
  #lastEnterAt = -Infinity

  /** Takes a line that the user wrote in the proposal's place, if it is no command. */
  divert: (line: string) => boolean = () => false

  readonly onChange: Event<void> = this.#changed.event

  constructor(terminal: Terminal, runner: CommandRunner) {
    this.#terminal = terminal
    this.#runner = runner
  }

  get staging(): Staging {
    if (this.#state === 'asking') return 'edited'
    return this.#state === 'entered' || this.#state === 'dismissed' ? 'none' : this.#state
  }

  get isShowing(): boolean {
    return this.staging !== 'none'
  }

  /** Tells the command on the line from every earlier one. */
  get id(): number | undefined {
    return this.isShowing ? this.#count : undefined
  }

  /** Call with everything that is typed. True if the keys are taken, and must not go to the shell. */
  intercept(keys: string, typist: Typist): boolean {
    if (isEnter(keys)) this.#lastEnterAt = performance.now()
    // A second Enter, before the line is off the prompt, is taken too: it would run the line as the user's own.
    if (!this.isShowing) return this.#state === 'entered' && isEnter(keys)
    const isWholeLine = !isEnter(keys) && splitAtEnter(keys).some(isEnter)
    if (typist === 'unaware' || isWholeLine) {
      // These keys were meant for an empty line, so they get one, and the command waits on its card.
      this.#become('dismissed')
      return false
    }
    if (typist === 'plain' && isEnter(keys)) {
      if (this.#state !== 'asking') this.#terminal.abovePrompt.print([{ text: QUESTION }])
      this.#become('asking')
      return true
    }
    const isEntered = typist === 'plain' ? this.#state === 'asking' && keys === 'y' : isEnter(keys)
    this.#become(isEntered ? 'entered' : 'edited')
    return isEntered
  }

  /** Undefined if the command could not be shown, if it was cleared away, or once the signal has withdrawn it. */
  async offer(command: string, signal: AbortSignal): Promise<StageOutcome | undefined> {
    const text = command.trim()
    const isReadable =
      text.length <= MAX_CHARS && text.split('\n').length <= MAX_LINES && revealInvisible(text) === text
    if (!isReadable) return undefined
    await pause(() => this.#lastEnterAt + AFTER_ENTER_MS, signal)
    const ready = await this.#runner.untilReady(signal).catch(() => undefined)
    if (!ready) return undefined

    const { tracker, log, input } = this.#terminal
    const { promptId } = tracker
    const isSamePrompt = () => tracker.promptId === promptId && tracker.isEditing
    if (!(await editUnseen(this.#terminal, (write) => this.#show(write, text)))) return undefined

    let removal: Promise<StageOutcome | undefined> | undefined
    const remove = () =>
      (removal ??= editUnseen(this.#terminal, async (write) => {
        const line = isSamePrompt() ? await exchangeLine(ready.shell, write, atEnd('')) : undefined
        if (!line?.text.trim()) return undefined
        if (this.#state === 'entered' && !signal.aborted) {
          input.forgetUserKeys()
          if (line.text !== text && this.divert(line.text)) return undefined
          return { kind: 'entered', command: line.text === text ? command : line.text }
        }
        // What the user has typed is theirs to keep, without the proposal in front of it.
        const theirs = line.text.startsWith(text) ? atEnd(line.text.slice(text.length)) : line
        if (theirs.text) await exchangeLine(ready.shell, write, theirs)
        return undefined
      }))
    const begun: unknown[] = []
    const subscriptions = [
      // In the same turn, so that the keys which dismissed the command wait until it is off the line.
      this.onChange(() => void (this.isShowing || remove())),
      tracker.onChange(() => this.#changed.emit()),
      log.onBegin((entry) => begun.push(entry)),
    ]
    try {
      await waitUntil(this.onChange, () => !this.isShowing || !isSamePrompt(), { signal })
      return begun.length > 0 ? { kind: 'run-by-user' } : await remove()
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe()
      this.#become('none')
    }
  }

  async #show(write: Write, text: string): Promise<boolean> {
    if (!(await fillEmptyLine(this.#terminal, write, text))) return false
    this.#count++
    this.#become('proposed')
    return true
  }

  #become(state: State): void {
    this.#state = state
    this.#changed.emit()
  }
}
