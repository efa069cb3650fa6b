import type { Terminal } from '@xterm/headless'

const MAX_COUNT = 10_000
/** Insert and delete rows, scroll up and down, and tab forward and back. */
const COUNTED = ['L', 'M', 'S', 'T', 'I', 'Z']
const REPEAT = 'b'

/** xterm does each of these as often as it is told, so a dozen bytes could stop every pane for minutes. They are ignored. */
export function limitCounts(terminal: Pick<Terminal, 'parser' | 'buffer'>): void {
  const { parser } = terminal
  for (const final of COUNTED) parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_COUNT)
  parser.registerCsiHandler(
    { final: REPEAT },
    ([count]) => (Number(count) || 1) * lengthBeforeCursor(terminal) > MAX_COUNT,
  )
}

/** A character can carry any number of accents, and a repeat copies them all. */
function lengthBeforeCursor({ buffer: { active } }: Pick<Terminal, 'buffer'>): number {
  const line = active.getLine(active.baseY + active.cursorY)
  const textAt = (back: number) => line?.getCell(active.cursorX - back)?.getChars() ?? ''
  return (textAt(1) || textAt(2)).length || 1
}
