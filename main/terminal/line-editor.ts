import { Failure } from '../base/failure'
import { stripControls } from '../base/text'
import { waitFor, type Patience } from '../base/wait'
import type { InputQueue } from './input-queue'
import type { Screen } from './screen'
import type { ShellProcess } from './shell-process'
import type { ShellTracker } from './shell-tracker'

/** The parts of a terminal that editing its command line takes. */
export interface CommandLine {
  readonly shell: ShellProcess | undefined
  readonly tracker: ShellTracker
  readonly input: InputQueue
  readonly screen: Screen
}

export interface EditorLine {
  text: string
  /** In the shell's own units, so only ever handed back to it. */
  cursor: number
  keymap?: string
}

/** Ctrl+Alt+Shift+F12, which the hooks bind in every key map. */
const EXCHANGE_KEY = '\x1b[24;8~'
/** The editor answers in milliseconds, unless something such as fzf is reading the keys in its place. */
const ANSWER_TIMEOUT_MS = 3000

export type Write = (keys: string) => void

/** Has the shell replace the line being edited, and returns what was there. Undefined if the editor did not answer. */
export function exchangeLine(shell: ShellProcess, write: Write, line: EditorLine): Promise<EditorLine | undefined> {
  return request(shell, write, `${line.cursor}\n${line.text}`)
}

/** The line being edited, which stays as it is. */
export function readLine(shell: ShellProcess, write: Write, patience?: Patience): Promise<EditorLine | undefined> {
  return request(shell, write, '?', patience)
}

/** Puts text on the command line, unless that is not empty or the user types meanwhile. Says whether it did. */
export async function fillEmptyLine(
  { shell, tracker, input }: CommandLine,
  write: Write,
  text: string,
): Promise<boolean> {
  if (!shell || !tracker.isEditing || tracker.hasTypedText) return false
  const keysBefore = input.userKeyCount
  const old = await exchangeLine(shell, write, atEnd(text))
  if (!old) return false
  if (!old.text && input.userKeyCount === keysBefore) return true
  // Keys that came meanwhile were meant for an empty line, and must not be joined to ours.
  await exchangeLine(shell, write, old)
  return false
}

/** Puts text on the command line, in place of a part of itself. Anything else that the user has typed stays. */
export function completeLine(terminal: CommandLine, text: string): Promise<void> {
  return replaceLine(terminal, text, (old) => text.includes(old))
}

/** Puts text on the command line, if what is there may go. Keys that the user types meanwhile follow it. */
export async function replaceLine(terminal: CommandLine, text: string, mayGo: (old: string) => boolean): Promise<void> {
  const { shell, tracker } = terminal
  if (!shell || !tracker.isEditing)
    throw new Failure('The shell is not at its prompt. Let the program end, or use Copy.')
  const { integration } = shell.plan
  if (integration.kind === 'prompt') throw new Failure(`${integration.reason} Use Copy instead.`)
  const replace = async (write: Write) => {
    const old = await exchangeLine(shell, write, atEnd(stripControls(text)))
    if (old && mayGo(old.text.trim())) return
    if (old) await exchangeLine(shell, write, old)
    throw new Failure(
      old ? 'The command line holds something else. Clear it first, or use Copy.' : 'The shell did not answer.',
    )
  }
  await editUnseen(terminal, replace)
}

async function request(shell: ShellProcess, write: Write, letter: string, patience?: Patience) {
  const { integration } = shell.plan
  // sh would take the key for text.
  if (integration.kind !== 'hooks') return undefined
  const { guest } = shell.stack.front
  const mailbox = guest ?? shell.mailbox
  mailbox.put('line', letter)
  write(integration.exchangeKey ?? EXCHANGE_KEY)
  const answer = await waitFor(
    shell.onOutput,
    (parts) =>
      parts
        .filter((part) => typeof part !== 'string' && part.kind === 'line')
        .find((mark) => mark.guest === guest?.nonce),
    { signal: patience?.signal, timeoutMs: (patience?.timeoutMs ?? ANSWER_TIMEOUT_MS) + (guest?.delayMs ?? 0) },
  )
  // With no request, a key that arrives late does nothing.
  if (guest) guest.clear()
  else shell.mailbox.remove('line')
  const wasPatient = patience?.timeoutMs === undefined && !patience?.signal?.aborted
  if (!answer && wasPatient && guest && guest === shell.stack.front.guest) shell.stack.noteSilence()
  return answer
}

/** With the cursor after the last character. Shells that count in characters clamp the larger number. */
export function atEnd(text: string): EditorLine {
  return { text, cursor: Buffer.byteLength(text) }
}

/** Works on the command line with the user's keys waiting, and with views showing only the outcome. */
export function editUnseen<T>({ input, screen }: CommandLine, action: (write: Write) => Promise<T>): Promise<T> {
  return input.lease((write) => withPaintHeld(screen, () => action(write)))
}

/** Views do not paint during the action, so nobody sees a line that is there for a moment. */
export async function withPaintHeld<T>(screen: Screen, action: () => Promise<T>): Promise<T> {
  screen.print('\x1b[?2026h')
  try {
    return await action()
  } finally {
    screen.print('\x1b[?2026l')
    screen.flush()
  }
}
