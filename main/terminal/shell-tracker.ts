import type { IMarker } from '@xterm/headless'
import type { ShellState } from '../../preload/contract/pane'
import { Emitter, type Event } from '../base/event'
import { waitUntil } from '../base/wait'
import { startsShell } from '../shell/dialect'
import { OBSTACLES, OLD_BASH } from '../shell/launch-plan'
import type { Mark } from '../shell/marks'
import type { Vocabulary } from '../shell/vocabulary'
import { abridge } from './abridge'
import type { CommandLog } from './command-log'
import type { Screen } from './screen'
import { findAboveCursor, readRows, readText, startOfLine, type Position } from './screen-text'
import { TmuxPane } from './tmux-pane'
import { commandInHeading, tidyTmuxOutput } from './tmux-text'
import { readTypedLine, type TypedLine } from './typed-line'

export const HOOKS_LOST = 'This shell is not the one that the tab started, or it has dropped its hooks.'

/** The next command to start is the agent's: the shell is given `line`, and the user is shown `command`. */
export interface Claim {
  line: string
  command: string
  note?: string
}

/** For a prompt to be drawn. A slower one costs the order of the keys that wait for it, but none of them. */
const PROMPT_TIMEOUT_MS = 5000

/** Turns a shell's marks into its state and its command log. Marks do not come in a tidy order, and may repeat. */
export class ShellTracker {
  readonly tmux: TmuxPane
  readonly #screen: Screen
  readonly #log: CommandLog
  readonly #changed = new Emitter()
  readonly #exchanged = new Emitter()
  #state: ShellState = { kind: 'starting' }
  #promptRow = 0
  #input?: { marker: IMarker; col: number; prompt: string }
  /** In tmux, the line on which the command that is starting was typed. */
  #heading = ''
  /** False if the running command's text came whole, from the screen or the agent. */
  #isReportedByLine = false

  /** A remote one is written `ann@db1:/srv`, so that it cannot pass for a folder of this machine. */
  cwd = ''
  /** tmux paints the screen, and may be showing another pane, so nothing is read from the screen or drawn on it. */
  isInTmux = false
  jobs = 0
  /** Rises with every new prompt. */
  promptId = 0
  /** How many lines the prompt has above the one that is typed on. Rows would change with the width. */
  promptLinesAbove = 0
  vocabulary: Vocabulary = { searchPath: '', names: [] }
  claim?: Claim

  readonly onChange: Event<void> = this.#changed.event
  /** The command line may have been replaced, with no key of the user's. */
  readonly onExchange: Event<void> = this.#exchanged.event

  constructor(screen: Screen, log: CommandLog) {
    this.#screen = screen
    this.#log = log
    this.tmux = new TmuxPane(screen.mirror)
  }

  get state(): ShellState {
    return this.#state
  }

  /** Whether a prompt has been drawn and its line editor is reading keys. */
  get isEditing(): boolean {
    return this.#state.kind === 'prompt' && this.#input !== undefined
  }

  /** Whether the line editor can be asked for its line. */
  get isAtPrompt(): boolean {
    return this.isInTmux ? this.#state.kind === 'prompt' : this.isEditing
  }

  get isFullScreen(): boolean {
    return this.#screen.mirror.isAlternate && !this.isInTmux
  }

  /** Where the input begins. */
  get origin(): Position | undefined {
    const input = this.#input
    return input && !input.marker.isDisposed ? { row: input.marker.line, col: input.col } : undefined
  }

  /** The prompt's first row. */
  get promptTop(): number | undefined {
    const { origin } = this
    if (!origin) return undefined
    const { normal } = this.#screen.mirror
    let top = startOfLine(normal, origin.row)
    for (let left = this.promptLinesAbove; left > 0 && top > 0; left--) top = startOfLine(normal, top - 1)
    return top
  }

  /** Whether the cursor has left the start of the input, which shows even under the shell's own suggestion. */
  get hasTypedText(): boolean {
    const { cursorRow, normal } = this.#screen.mirror
    const { origin } = this
    return origin !== undefined && (cursorRow !== origin.row || normal.cursorX !== origin.col)
  }

  /** The text of the prompt's last row, while that is not shown. bash erases it to answer, and searches in its place. */
  get hiddenPrompt(): string | undefined {
    const { origin } = this
    return origin && this.#textBefore(origin) !== this.#input?.prompt ? this.#input?.prompt : undefined
  }

  readTypedLine(): TypedLine | undefined {
    const { origin } = this
    const isAtPrompt = origin && this.#state.kind === 'prompt' && this.hiddenPrompt === undefined
    return isAtPrompt ? readTypedLine(this.#screen.mirror, origin) : undefined
  }

  /** Waits while a prompt has been announced and is not drawn yet. */
  async untilPromptDrawn(signal?: AbortSignal): Promise<void> {
    const isOver = () => this.isAtPrompt || this.#state.kind !== 'prompt'
    await waitUntil(this.onChange, isOver, { signal, timeoutMs: PROMPT_TIMEOUT_MS })
  }

  enter(state: ShellState): void {
    this.#state = state
    if (state.kind === 'exited') this.jobs = 0
    this.#changed.emit()
  }

  handle(mark: Mark): void {
    const { kind } = this.#state
    switch (mark.kind) {
      case 'prompt':
        this.cwd = mark.cwd || this.cwd
        this.jobs = mark.jobs
        this.promptId++
        this.#promptRow = this.#screen.mirror.cursorRow
        this.#withholdAbandonedLine()
        this.#forgetInput()
        return this.enter({ kind: 'prompt' })
      case 'names':
        return void (this.vocabulary = mark)
      case 'input':
        // The prompt still carries its mark, but the hook that should have come first did not run.
        if (kind === 'running') return this.enter({ kind: 'unintegrated', reason: HOOKS_LOST })
        if (kind === 'prompt' || kind === 'continuation') this.#beginInput()
        return
      case 'continuation':
        if (kind === 'prompt') this.enter({ kind: 'continuation' })
        return
      case 'start':
        if (kind === 'prompt' || kind === 'continuation') this.#beginCommand(mark.text)
        // bash starts each line of a pasted block anew, and ends them once.
        else if (kind === 'running' && this.#isReportedByLine) this.#log.addLine(mark.text)
        return
      case 'end':
        return this.#log.end(mark.exitCode)
      case 'unsupported':
        return this.enter({ kind: 'unintegrated', reason: OBSTACLES.get(mark.obstacle) ?? OLD_BASH })
      case 'line':
        this.tmux.noteAnswer()
        return this.#exchanged.emit()
      case 'nest':
        if (kind === 'unintegrated') this.enter({ kind: 'running', command: this.#log.running?.text ?? '' })
        return
      case 'heading':
        this.#heading = mark.text.trimEnd()
        return this.tmux.noteSighting(this.#heading)
      case 'output':
        return this.#log.supplyOutput(tidyTmuxOutput(mark))
      case 'hello':
      case 'fetch':
      case 'exit':
        return
    }
  }

  #beginInput(): void {
    const { mirror } = this.#screen
    if (!this.#input)
      this.promptLinesAbove =
        readRows(mirror.normal, { row: this.#promptRow, col: 0 }, mirror.cursorRow - 1).split('\n').length - 1
    this.#withholdAbandonedLine()
    this.#forgetInput()
    const marker = mirror.markRow(mirror.cursorRow)
    const col = mirror.normal.cursorX
    this.#input = marker && { marker, col, prompt: this.#textBefore({ row: marker.line, col }) }
    this.enter({ kind: 'prompt' })
  }

  /** A line that starts with a space is private also if it never ran, as is the shell's complaint about it. */
  #withholdAbandonedLine(): void {
    const { origin } = this
    const { normal, cursorRow } = this.#screen.mirror
    if (!origin || origin.row >= cursorRow) return
    const line = normal.getLine(origin.row)?.translateToString(true, origin.col) ?? ''
    if (/^ {1,4}\S/.test(line)) this.#log.privateRows.add(origin.row, cursorRow - 1)
  }

  #textBefore({ row, col }: Position): string {
    return this.#screen.mirror.normal.getLine(row)?.translateToString(false, 0, col) ?? ''
  }

  #forgetInput(): void {
    this.#input?.marker.dispose()
    this.#input = undefined
  }

  #beginCommand(reported: string): void {
    const { claim, cwd } = this
    const { normal, cursorRow } = this.#screen.mirror
    this.claim = undefined
    this.#isReportedByLine = !claim && reported !== ''
    // A transient prompt is redrawn shorter on Enter, which leaves the old position at or below the cursor.
    const known = this.origin
    const origin = known && known.row < cursorRow ? known : { row: cursorRow - 1, col: 0 }
    this.#forgetInput()

    if (claim) {
      this.#log.begin(
        { text: claim.command, cwd, by: 'agent', note: claim.note },
        this.isInTmux ? undefined : this.#repaint(claim),
      )
      return this.enter({ kind: 'running', command: claim.command })
    }
    const unreported = () =>
      this.isInTmux
        ? commandInHeading(this.#heading, this.#log.finished.findLast(({ by }) => by === 'user')?.text)
        : readText(normal, origin, cursorRow - 1)
    const text = reported || unreported()
    this.#log.begin({ text, cwd, by: 'user' }, this.isInTmux ? undefined : origin.row)
    this.enter(startsShell(text) ? { kind: 'unintegrated', reason: HOOKS_LOST } : { kind: 'running', command: text })
  }

  /** Puts the agent's command on the screen in place of the line that runs it, and returns its first row. */
  #repaint({ line, command }: Claim): number {
    const screen = this.#screen
    const { mirror } = screen
    const found = findAboveCursor(mirror, line)
    if (found) {
      // The line begins with a space, which keeps it out of fish's history.
      screen.print(`\x1b[${found.row - mirror.normal.baseY + 1};${Math.max(1, found.col)}H\x1b[J`)
    }
    const first = mirror.markRow(mirror.cursorRow)
    screen.print(`\x1b[0m${abridge(command).replaceAll('\n', '\r\n')}\r\n`)
    const row = Math.max(0, first?.line ?? 0)
    first?.dispose()
    return row
  }
}
