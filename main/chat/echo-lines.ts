import { stripControls } from '../base/text'
import type { PrintedLine } from '../terminal/above-prompt'
import { paint, SGR } from './colours'

/** A pasted question can be longer than the screen, and the panel has it whole. */
const MAX_ECHO_LINES = 12

/** The rows that stay on the screen for a line that went to the AI: a copy of the prompt, and the line in colour. */
export function echoLines(prompt: string[], line: string): PrintedLine[] {
  const lines = stripControls(line).trimEnd().split('\n')
  const shown = lines.length > MAX_ECHO_LINES ? [...lines.slice(0, MAX_ECHO_LINES - 1), '…'] : lines
  const [first = '', ...rest] = shown.map((text) => paint(text, SGR.cyan))
  return [...prompt.slice(0, -1), `${prompt.at(-1) ?? ''}${first}`, ...rest].map((text) => ({ text }))
}
