import { paneIdsIn } from '../../preload/contract/layout'
import type { Command } from '../../preload/contract/pane'
import { notifyAbout } from '../splits/notify-about'
import { useWorkspace } from '../state/workspace-store'
import { formatDuration } from '../ui/duration'
import type { PaneStore } from './pane-store'
import { currentSettings } from './settings'
import { forgetSignals, setSignals } from './signals'

/** A binary file rings thousands of times, and more than three flashes a second can harm. */
const BELL_GAP_MS = 400
const BEEP = { hertz: 880, seconds: 0.15, volume: 0.1 }

let audio: AudioContext | undefined

/** Tells the user of a pane's bell and of commands that end, in a way that depends on whether they can see it. */
export class Alerts {
  readonly #paneId: string
  readonly #store: PaneStore
  #isVisible = false
  #rangAt = -Infinity

  constructor(paneId: string, store: PaneStore, signal: AbortSignal) {
    this.#paneId = paneId
    this.#store = store
    window.addEventListener('focus', () => this.setVisible(this.#isVisible), { signal })
    signal.addEventListener('abort', () => forgetSignals(paneId))
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible
    if (this.#isSeen) setSignals(this.#paneId, { hasBell: undefined, ended: undefined })
  }

  ring(): void {
    const bell = currentSettings()['terminal.bell']
    const now = performance.now()
    if (bell === 'none' || now - this.#rangAt < BELL_GAP_MS) return
    this.#rangAt = now
    if (!this.#isSeen) setSignals(this.#paneId, { hasBell: true })
    if (bell === 'sound') beep()
    else if (this.#isVisible) this.#store.setState({ flashedAt: now })
  }

  /** The agent's commands are steps of a goal, which calls for the user by itself. */
  commandEnded({ by, end, text, isPrivate }: Command): void {
    if (by !== 'user' || !end || this.#isSeen) return
    const { exitCode, durationMs } = end
    setSignals(this.#paneId, { ended: exitCode === 0 ? 'ok' : 'failed' })
    const seconds = currentSettings()['terminal.notifyAfterSeconds']
    if (seconds === 0 || durationMs < seconds * 1000) return
    const outcome = exitCode === 0 ? 'Finished' : `Failed with status ${exitCode}`
    // The system keeps notifications, and shows them on a locked screen.
    notify(this.#paneId, `${outcome} after ${formatDuration(durationMs)}${isPrivate ? '' : `: ${text.slice(0, 200)}`}`)
  }

  get #isSeen(): boolean {
    return this.#isVisible && document.hasFocus()
  }
}

function notify(paneId: string, body: string): void {
  const { tabs, panes } = useWorkspace.getState()
  const tab = tabs.find(({ layout }) => paneIdsIn(layout).includes(paneId))
  if (!tab) return
  // The pane's title is still the command's own text.
  const name = tab.name ?? panes[paneId]?.folder
  notifyAbout(paneId, `A command ended in ${name}`, body)
}

function beep(): void {
  audio ??= new AudioContext()
  const tone = new OscillatorNode(audio, { frequency: BEEP.hertz })
  const volume = new GainNode(audio)
  const end = audio.currentTime + BEEP.seconds
  volume.gain.setValueAtTime(BEEP.volume, audio.currentTime).linearRampToValueAtTime(0, end)
  tone.connect(volume).connect(audio.destination)
  tone.start()
  tone.stop(end)
}
