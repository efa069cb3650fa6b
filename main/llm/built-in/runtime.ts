import { BUILT_IN } from '../../../preload/contract/built-in-models'
import type { Settings } from '../../../preload/contract/settings'
import { Failure } from '../../base/failure'
import type { Host } from '../../base/host'
import { log } from '../../base/log'
import { unlessAborted } from '../../base/wait'
import type { ModelChoice } from '../endpoint'
import { ContextOverflow, outOfRoom, type Model, type ModelRequest, type Progress, type Reply } from '../model'
import type { ModelFacts } from '../model-facts'
import { FREE } from '../prices'
import { callGrammar, lineGrammar } from './grammar'
import { ModelProcess } from './model-process'
import type { Generation, Report } from './protocol'
import { RunawayWatch } from './runaway'
import type { Shelf } from './shelf'
import { Turns } from './turns'

/** Reading even this much takes minutes on a CPU. */
const DEFAULT_WINDOW_TOKENS = 16_384

type Target = Pick<Generation, 'file' | 'windowTokens'>

/** The built-in model as one more provider. It has no process until a request needs one, and none once it is idle. */
export class BuiltInRuntime {
  readonly #host: Host
  readonly #shelf: Shelf
  readonly #settings: () => Settings
  readonly #turns = new Turns()
  /** The model that suggested last, and the one that answered last. Most often they are one. */
  readonly #loaded = new Map<'quick' | 'other', { target: Target; process: ModelProcess }>()
  /** The windows that the models have turned out to have. */
  readonly #windows = new Map<string, number>()
  #idleTimer?: NodeJS.Timeout
  #isClosed = false

  constructor(host: Host, shelf: Shelf, settings: () => Settings) {
    this.#host = host
    this.#shelf = shelf
    this.#settings = settings
  }

  /** Loads nothing. Throws a Failure if the model's file is not there. Its tools go by the text protocol. */
  open({ model: name, windowTokens = DEFAULT_WINDOW_TOKENS }: ModelChoice): { model: Model; facts: ModelFacts } {
    const target = { file: this.#shelf.locate(name), windowTokens }
    return {
      model: (request, progress, signal) => unlessAborted(this.#generate(target, request, progress, signal), signal),
      facts: {
        window: this.#windows.get(keyOf(target)) ?? windowTokens,
        price: FREE,
        callsTools: false,
        isFinal: true,
      },
    }
  }

  /** The model in `file`, or else every one. */
  unload(file?: string): void {
    for (const [use, { target, process }] of this.#loaded) {
      if (file !== undefined && target.file !== file) continue
      process.close()
      this.#loaded.delete(use)
    }
    if (this.#loaded.size === 0) clearTimeout(this.#idleTimer)
  }

  close(): void {
    this.#isClosed = true
    this.unload()
  }

  async #generate(target: Target, request: ModelRequest, progress: Progress, signal: AbortSignal): Promise<Reply> {
    const { maxTokens, isQuick = false, textTools, lineStart } = request
    const messages = request.messages.map(
      ({ role, text }) => ({ role: role === 'tool' ? 'user' : role, text }) as const,
    )
    const order: Generation = {
      kind: 'generate',
      ...target,
      messages,
      maxTokens,
      isQuick,
      grammar: textTools ? callGrammar(textTools) : lineStart === undefined ? undefined : lineGrammar(lineStart),
    }
    const { 'model.stallSeconds': stallSeconds, 'model.unloadMinutes': unloadMinutes } = this.#settings()
    let watch = new RunawayWatch()
    let runaway: Failure | undefined
    const run = (turn: AbortSignal) => {
      watch = new RunawayWatch()
      const process = this.#processFor(target, isQuick)
      const listen = (report: Report) => {
        if (report.kind === 'loaded') {
          this.#windows.set(keyOf(target), report.windowTokens)
          log.info(`Loaded ${target.file} on ${report.device}, with a window of ${report.windowTokens} tokens.`)
        }
        if (report.kind !== 'text' || turn.aborted || runaway) return
        runaway = watch.add(report.text)
        if (runaway) process.cancel()
        else if (report.text) progress.onText(report.text)
      }
      return process.run(order, listen, turn, stallSeconds * 1000)
    }

    progress.onSend?.(BUILT_IN, order)
    clearTimeout(this.#idleTimer)
    const outcome = await this.#turns.take(isQuick, run, signal).finally(() => {
      if (!this.#turns.isIdle || this.#isClosed) return
      this.#idleTimer = setTimeout(() => this.unload(), unloadMinutes * 60_000)
    })
    if (outcome.kind === 'failed') throw new Failure(outcome.reason)
    if (outcome.kind === 'overflowed') {
      const reason = `That does not fit the built-in model's window of ${outcome.windowTokens} tokens. Say less, or start a new conversation.`
      throw new ContextOverflow(reason, outcome.windowTokens)
    }
    progress.onUsage?.(outcome.usage)
    if (runaway) throw runaway
    if (outcome.ending !== 'whole') throw outOfRoom(watch.text !== '')
    return { text: watch.text, calls: [] }
  }

  #processFor(target: Target, isQuick: boolean): ModelProcess {
    if (this.#isClosed) throw new Failure('Pilotfish is closing.')
    const before = [...this.#loaded.values()]
    const loaded = before.find((each) => keyOf(each.target) === keyOf(target) && each.process.isAlive) ?? {
      target,
      process: new ModelProcess(this.#host),
    }
    this.#loaded.set(isQuick ? 'quick' : 'other', loaded)
    for (const each of before) if (![...this.#loaded.values()].includes(each)) each.process.close()
    return loaded.process
  }
}

function keyOf({ file, windowTokens }: Target): string {
  return `${windowTokens} ${file}`
}
