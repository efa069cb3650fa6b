import type { Destination } from '../../preload/contract/stream'
import { waitUntil } from '../base/wait'
import type { Gate } from '../terminal/input-queue'
import { CTRL_C, ENTER_TAKES_MS, isEnter } from '../terminal/keys'
import { atEnd, exchangeLine, readLine, withPaintHeld, type Write } from '../terminal/line-editor'
import { childrenOf } from '../terminal/processes'
import type { Terminal } from '../terminal/terminal'
import { readDrawnLine, type DrawnLine } from '../terminal/typed-line'
import type { Destinations } from './destinations'
import { echoLines } from './echo-lines'
import { KeysSinceEnter } from './keys-since-enter'
import { Recall } from './recall'
import { looksRouted } from './route'

/** How long a shell has to answer while a picker such as fzf may be reading its keys. */
const PICKER_TIMEOUT_MS = 400

/** These run a line too: Ctrl-O, and with vi's keys Alt+Enter, which is Escape and Enter. */
const CTRL_O = '\x0f'
const ALT_ENTER = '\x1b\r'
/** Escape, Ctrl-V and Ctrl-X draw nothing, and wait for another key. */
const PREFIX_KEYS = ['\x1b', '\x16', '\x18']
const CTRL_V = '\x16'
const END_KEY = '\x1b[F'

export interface Recipient {
  isOn(): boolean
  /** In other tabs and sessions, the oldest first. */
  askedElsewhere(): string[]
  receive(destination: Exclude<Destination, 'shell'>, line: string): void
}

/**
 * Sends each line that is entered at the prompt to the shell or to the AI. The Enter of a plain command is never delayed.
 * Any other is held, with the keys after it, until the shell has said what its line holds.
 */
export class PromptRouter {
  readonly #terminal: Terminal
  readonly #destinations: Destinations
  readonly #recipient: Recipient
  readonly #keys = new KeysSinceEnter()
  readonly #recall = new Recall(() => this.#recipient.askedElsewhere())
  #promptId = 0
  /** Whether there has been output since the last key. */
  #isEchoed = true
  /** When an Enter went to the line editor, if the shell has not acted on it yet. */
  #enteredAt?: number
  #deciding?: AbortController

  constructor(terminal: Terminal, destinations: Destinations, recipient: Recipient) {
    this.#terminal = terminal
    this.#destinations = destinations
    this.#recipient = recipient
    terminal.input.gate = this.#gate
    terminal.log.onBegin(({ by }) => by === 'user' && this.#recall.noteCommand())
    terminal.tracker.onChange(() => this.#followShell())
    terminal.tracker.onExchange(() => this.#keys.interrupt())
    terminal.onDraw(() => {
      this.#isEchoed = true
      this.#label()
    })
  }

  get isLineEmpty(): boolean {
    return this.#keys.line === undefined && !this.#terminal.tracker.hasTypedText
  }

  /** Sends the line being edited to the AI if it would go to the shell, and to the shell otherwise. */
  flip(): void {
    if (!this.#terminal.tracker.isEditing) return
    const line = this.#currentLine()
    const wanted = this.#destinations.of(line) === 'shell' ? 'ask' : 'shell'
    this.#destinations.forced = undefined
    // Flipping back leaves the line to the rules again.
    if ((this.#destinations.of(line) === 'shell') !== (wanted === 'shell')) this.#destinations.forced = wanted
    this.relabel()
  }

  relabel(): void {
    this.#label()
    this.#terminal.screen.flush()
  }

  /** Takes a line that is already off the command line, unless it is for the shell. Says whether it did. */
  divert(line: string, prompt = this.#terminal.abovePrompt.copyPrompt()): boolean {
    const destination = this.#destinations.of(line)
    if (destination === 'shell' || !this.#recipient.isOn()) return false
    this.#endLine()
    if (destination !== 'reply') this.#recall.remember(line)
    this.#terminal.abovePrompt.print(echoLines(prompt, line))
    this.#recipient.receive(destination, line)
    return true
  }

  readonly #gate: Gate = (keys) => {
    const { tracker, shell } = this.#terminal
    const recalled = this.#recall.step(keys, () => this.#recallStart())
    if (recalled && shell && tracker.isEditing) {
      this.#keys.interrupt()
      return async (write) => {
        await withPaintHeld(this.#terminal.screen, () => exchangeLine(shell, write, atEnd(recalled.text)))
        if (recalled.passesOn) write(keys)
      }
    }
    if (keys === CTRL_C) {
      this.#deciding?.abort()
      this.#endLine()
      return undefined
    }
    const mayRun =
      this.#keys.last !== CTRL_V && (isEnter(keys) || (tracker.isEditing && [CTRL_O, ALT_ENTER].includes(keys)))
    if (mayRun && this.#mayBeForAi() && this.#recipient.isOn()) return (write) => this.#decide(keys, write)
    this.#notePassed(keys)
    return undefined
  }

  /** Errs toward true, which only costs asking the shell. That would close a menu, so there the screen is believed. */
  #mayBeForAi(): boolean {
    const { tracker, screen, dialect } = this.#terminal
    const { kind } = tracker.state
    const { runs, isPlain, last, mayBeInMenu } = this.#keys
    const isForAi = (line: string) => line.trim() !== '' && this.#destinations.of(line) !== 'shell'
    if (!dialect || screen.mirror.isAlternate || !['starting', 'prompt', 'running'].includes(kind)) return false
    const drawn = this.#drawnLine()
    if (!drawn) return runs.some(isForAi)
    if (mayBeInMenu && drawn.whole) return isForAi(drawn.whole)
    const isUnseen = !isPlain && !this.#isEchoed && !PREFIX_KEYS.includes(last)
    return isUnseen || [...runs, drawn.beforeCursor, drawn.whole].some(isForAi)
  }

  async #decide(key: string, write: Write): Promise<void> {
    const { tracker, input, typedAhead, screen } = this.#terminal
    const { signal } = (this.#deciding = new AbortController())
    const timeoutMs = Math.max(0, (this.#enteredAt ?? -Infinity) + ENTER_TAKES_MS - performance.now())
    await waitUntil(tracker.onChange, () => this.#enteredAt === undefined, { signal, timeoutMs })
    const isBusy = tracker.state.kind === 'running' || tracker.state.kind === 'starting'
    // If a prompt comes meanwhile, the start of the line is being taken back, and this key must follow it.
    if (isBusy && !(await typedAhead.request())) return void (signal.aborted || input.putBack(key))
    await tracker.untilPromptDrawn(signal)
    if (signal.aborted) return
    if (tracker.isEditing && !(await withPaintHeld(screen, () => this.#askShell(key, write, signal)))) return
    this.#notePassed(key)
    write(key)
  }

  /** True if the key is the shell's after all. */
  async #askShell(key: string, write: Write, signal: AbortSignal): Promise<boolean> {
    const { shell, tracker, abovePrompt, dialect, screen } = this.#terminal
    if (!shell) return false
    const mayBePicking = !this.#keys.isPlain && (await childrenOf(shell.pid)).length > tracker.jobs
    // bash erases its prompt while it answers, and cannot answer until its history search has ended.
    const prompt = abovePrompt.copyPrompt()
    if (dialect === 'bash' && this.#keys.mayBeSearching) write(END_KEY)
    const line = await readLine(shell, write, { signal, ...(mayBePicking && { timeoutMs: PICKER_TIMEOUT_MS }) })
    if (signal.aborted) return false
    // A shell that does not answer gets no Enter either: the line may be a question, and a second press costs little.
    if (!line) return mayBePicking
    if (key === ALT_ENTER && line.keymap === 'emacs') return true
    if (!line.text.trim() || this.#destinations.of(line.text) === 'shell') return true

    if (!(await exchangeLine(shell, write, atEnd('')))) return false
    // A real Enter would leave vi's command mode.
    if (line.keymap === 'vi-command') write('i')
    const { cols, rows } = screen.mirror.size
    const height = line.text.split('\n').reduce((sum, each) => sum + 1 + Math.floor((2 * each.length) / cols), 0)
    // The shell erases a line of several rows after it has answered, so a second answer shows that they are gone.
    if (height > 1) await readLine(shell, write)
    this.divert(line.text, height < rows ? prompt : [''])
    return false
  }

  #notePassed(keys: string): void {
    this.#isEchoed = false
    this.#terminal.tracker.tmux.noteKeys(keys)
    if (!isEnter(keys) || this.#keys.last === CTRL_V) return this.#keys.add(keys)
    if (this.#terminal.tracker.state.kind === 'prompt') this.#enteredAt = performance.now()
    this.#endLine()
  }

  #endLine(): void {
    this.#keys.reset()
    this.#destinations.forced = undefined
  }

  #followShell(): void {
    const { promptId, state } = this.#terminal.tracker
    if (state.kind !== 'prompt' || promptId !== this.#promptId) this.#enteredAt = undefined
    // The last program may have read the keys so far, or left them for this prompt.
    if (promptId !== this.#promptId && !this.#keys.isEmpty) this.#keys.interrupt()
    this.#promptId = promptId
  }

  #drawnLine(): DrawnLine | undefined {
    const { tracker, screen } = this.#terminal
    const { origin, isEditing } = tracker
    return origin && isEditing && !screen.mirror.isAlternate ? readDrawnLine(screen.mirror, origin) : undefined
  }

  /** After plain typing the cursor ends the line, so what follows it is the shell's suggestion. */
  #labelledText(drawn = this.#drawnLine()): string {
    return (this.#keys.isPlain ? drawn?.beforeCursor : drawn?.whole) ?? ''
  }

  /** Also what the shell has not echoed yet. */
  #currentLine(): string {
    return this.#keys.line ?? this.#labelledText()
  }

  #recallStart(): string | undefined {
    if (!this.#terminal.tracker.isEditing || this.#enteredAt !== undefined) return undefined
    const text = this.#currentLine()
    if (!text) return this.isLineEmpty ? '' : undefined
    return this.#keys.isPlain && looksRouted(text) && this.#destinations.of(text) !== 'shell' ? text : undefined
  }

  /** A line that is plainly a command gets no label, so that the terminal stays quiet for most of the day. */
  #label(): void {
    const drawn = this.#drawnLine()
    const text = this.#labelledText(drawn)
    const destination = this.#destinations.of(text)
    const isWorthSaying = destination !== 'shell' || this.#destinations.forced !== undefined || looksRouted(text)
    const isShown = drawn && isWorthSaying && this.#recipient.isOn()
    this.#terminal.screen.showLabel(isShown ? { destination, spans: drawn.spans(this.#keys.isPlain) } : null)
  }
}
