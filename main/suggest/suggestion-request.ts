import { placeholdersIn } from '../redaction/redaction'
import { fenced, headAndTail, summarise } from '../base/text'
import { describeFolder } from '../conversation/facts'
import type { Hide } from '../conversation/secrets'
import type { FinishedCommand } from '../terminal/command-log'
import { isOfferable } from './line-text'

const MAX_COMMANDS = 15
const COMMAND_CHARS = 200
/** The share of the room that the last command's output may take. */
const SHARE_FOR_OUTPUT = 0.5

export interface Scene {
  /** Oldest first. */
  commands: readonly FinishedCommand[]
  cwd: string
  branch?: string
}

/** What the model is told of the terminal, newest first within `maxBytes`. Only the last command has its output. */
export function describeScene({ commands, cwd, branch }: Scene, maxBytes: number, hide: Hide): string {
  const shared = commands.filter(({ by, isPrivate }) => by === 'user' && !isPrivate).slice(-MAX_COMMANDS)
  const lines = shared.map(
    ({ text, end }) =>
      `$ ${summarise(hide(text), COMMAND_CHARS)}${end.exitCode ? `  (exit code ${end.exitCode})` : ''}`,
  )
  const whole = shared.at(-1)?.output ?? ''
  const bytesPerChar = Buffer.byteLength(whole) / whole.length || 1
  const output = headAndTail(hide(whole), Math.floor((maxBytes * SHARE_FOR_OUTPUT) / bytesPerChar))
  const parts = [
    ...lines,
    output && `Output of the last one:\n${fenced(output)}`,
    hide(describeFolder(cwd, branch)),
  ].filter(Boolean)
  const report = () => `<terminal>\n${parts.join('\n')}\n</terminal>`
  while (parts.length > 0 && Buffer.byteLength(report()) > maxBytes) parts.shift()
  return parts.length > 0 ? report() : ''
}

const FILLER = 'x7Kq2Zp9'.repeat(5)
/** A secret is known by its length or by what follows it, and one that is half typed has neither yet. */
const ENDINGS = ['', FILLER, `${FILLER}"`, `${FILLER}'`, `${FILLER}@host/`, FILLER + FILLER + FILLER]

/** Whether the line holds a secret, or would once it is finished. A placeholder could not be continued, so it is not sent. */
export function mayHoldSecret(typed: string, hide: Hide): boolean {
  return ENDINGS.some((ending) => !hide(typed + ending).startsWith(typed))
}

/** The line in a model's reply, if it is one printable line that extends exactly what was typed. */
export function lineIn(reply: string, typed: string): string | undefined {
  const lines = reply.split(/\r?\n/).filter((line) => line.trim() && !/^\s*(```|~~~)\w*\s*$/.test(line))
  // The first line of a script, or of an explanation, would be no whole command.
  if (lines.length !== 1) return undefined
  const line = (lines[0] ?? '')
    .trim()
    .replace(/^`([^`]+)`$/, '$1')
    .replace(/^\$ /, '')
  const extendsTyped = line.startsWith(typed) && line.length > typed.length
  return extendsTyped && line !== 'NONE' && isOfferable(line) && placeholdersIn(line).length === 0 ? line : undefined
}
