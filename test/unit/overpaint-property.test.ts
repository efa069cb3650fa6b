import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Mirror } from '../../main/terminal/mirror'
import { isPaint, withoutOverpaint } from '../../main/terminal/overpaint'

const RUNS = process.env.SOAK ? 30_000 : 600
const SIZE = { cols: 8, rows: 3 }
const csi = (...bodies) => bodies.map((body) => `\x1b[${body}`)

const FOLLOWED = [
  'q',
  'ab',
  'x y',
  'é─⣿',
  'w'.repeat(8),
  '\r\n',
  '\x1b(B',
  ...csi('K', 'K', 'm', '0m', '1m', '41m', '32m'),
]
const OTHERS = [
  '日本',
  'e\u0301',
  '\u0301',
  '\t',
  '\n',
  '\r',
  ...csi('1K', 'J', '2J', '?25l', '?25h', '3G', 'A', '2C', '2X'),
]
const BEFORE = ['', '\x1b(0', ...csi('?7l', '?6h', '?1049h', '20h', '?2027h', '44m')]

const number = (max) => fc.oneof(fc.constantFrom('', 0, 1), fc.integer({ min: 1, max }))
const piece = fc.oneof({ arbitrary: fc.constantFrom(...FOLLOWED), weight: 12 }, fc.constantFrom(...OTHERS))
const stroke = fc
  .tuple(number(4), number(9), fc.array(piece, { maxLength: 3 }))
  .map(([row, col, pieces]) => `\x1b[${row};${col}H${pieces.join('')}`)
const paint = fc.array(stroke, { maxLength: 30, size: 'max' }).map((strokes) => strokes.join(''))

/** Wide characters on rows that continue each other, to be painted on, and then text that shows the cursor and the pen. */
function outcomeOf(before, text) {
  const mirror = new Mirror(SIZE)
  mirror.write(`${'語語語語a本本本b'.repeat(3)}${before}${text}q`)
  const { active } = mirror
  const rows = Array.from({ length: active.length }, (_, y) => {
    const line = active.getLine(y)
    const cells = Array.from({ length: SIZE.cols }, (_, x) => line.getCell(x))
    return [line.isWrapped, ...cells.map((cell) => [cell.getChars(), cell.getWidth(), cell.fg, cell.bg].join())]
  })
  const outcome = { rows, serialised: mirror.serialise() }
  mirror.dispose()
  return outcome
}

test('what is left of paint draws the same cells as all of it', { timeout: RUNS * 40 }, () => {
  let shortened = 0
  fc.assert(
    fc.property(fc.constantFrom(...BEFORE), piece, paint, (before, first, strokes) => {
      const text = first + strokes
      const left = withoutOverpaint(text, SIZE)
      expect(isPaint(text)).toBe(true)
      expect(outcomeOf(before, left)).toEqual(outcomeOf(before, text))
      if (left.length < text.length) shortened++
    }),
    { seed: 10, numRuns: RUNS },
  )
  expect(shortened).toBeGreaterThan(RUNS / 2)
})

test('a stroke that erased half of a wide character is kept, for the colour that it left there', () => {
  const text = '\x1b[1;3H\x1b[41mx\x1b[1;3H\x1b[my\x1b[K'
  expect(outcomeOf('', withoutOverpaint(text, SIZE))).toEqual(outcomeOf('', text))
})

test('a character is taken for one cell only if it is one', () => {
  const mirror = new Mirror(SIZE)
  const taken = Array.from({ length: 0x3000 }, (_, n) => String.fromCharCode(n + 0x20)).filter(
    (each) => isPaint(each) && !withoutOverpaint(`\x1b[H${each}\x1b[H\x1b[K`, SIZE).includes(`H${each}`),
  )
  expect(taken).toEqual(expect.arrayContaining([...'aéЖ…→●─⣿']))
  expect(taken.filter((each) => (mirror.write(`\ra${each}`), mirror.active.cursorX !== 2))).toEqual([])
})

test('of whole frames, only the last is left', () => {
  const frame = (n) => `\x1b[H\x1b[7mload ${n}\x1b[m\x1b[K\r\n${n} up\x1b[K`
  expect(withoutOverpaint(frame(1) + frame(2) + frame(3), SIZE)).toBe(`\x1b[m${frame(3)}`)
})

test.for(csi('6n', '4h', '2;5r', '?1049h', '2L', '3b').concat('\x1b7', '\x1b(0', '\x07', '\x1b]0;title\x07'))(
  '%j is no paint',
  (text) => expect(isPaint(`\x1b[H${text}`)).toBe(false),
)
