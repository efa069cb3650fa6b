import { Emitter, type Event } from '../base/event'
import type { Host } from '../base/host'
import { AGENT_HEAD_CHARS, escalate, type Execution } from './execution'
import { CTRL_C } from './keys'
import { OutputCapture } from './output-capture'
import { readInputMode } from './processes'
import { Screen } from './screen'
import { ShellProcess, type Launch } from './shell-process'

const SIZE = { cols: 160, rows: 50 }

/**
 * A server or a watcher, in a terminal of its own that nobody types in. A PTY, because programs hold their output back
 * when it goes to a pipe, and the line that says "listening" would never come.
 */
export class PtyJob implements Execution {
  readonly id: number
  readonly command: string
  readonly #process: ShellProcess
  readonly #screen: Screen
  readonly #capture: OutputCapture
  readonly #progressed = new Emitter()
  #finalOutput = ''
  end?: { exitCode: number; durationMs: number }

  readonly onProgress: Event<void> = this.#progressed.event

  constructor(id: number, command: string, launch: Launch, host: Host) {
    const startedAt = performance.now()
    const process = (this.#process = new ShellProcess(launch, SIZE, host))
    const ignore = () => undefined
    const screen = (this.#screen = new Screen(SIZE, {
      reply: (data) => process.write(data),
      setPaused: ignore,
      resize: ignore,
    }))
    const capture = (this.#capture = new OutputCapture(screen.mirror, AGENT_HEAD_CHARS))
    this.id = id
    this.command = command
    screen.onWrite(() => capture.follow())
    process.onOutput((parts) => {
      for (const part of parts) if (typeof part === 'string') screen.print(part, capture.skippable)
      this.#progressed.emit()
    })
    process.onExit(({ exitCode }) => {
      this.#finalOutput = this.readOutput()
      this.end = { exitCode, durationMs: performance.now() - startedAt }
      screen.dispose()
      this.#progressed.emit()
    })
  }

  readOutput(): string {
    this.#screen.settle()
    return this.end ? this.#finalOutput : this.#capture.read()
  }

  async isReadingPassword(): Promise<boolean> {
    const mode = this.end ? undefined : await readInputMode(this.#process.ttyPath)
    return mode?.readsLines === true && !mode.echoes
  }

  interrupt(): Promise<void> {
    return escalate(this, [() => this.#process.write(CTRL_C), () => this.close()])
  }

  close(): Promise<void> {
    return this.#process.close()
  }
}
