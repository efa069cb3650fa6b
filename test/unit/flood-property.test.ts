import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { CommandLog } from '../../main/terminal/command-log'
import { Mirror } from '../../main/terminal/mirror'
import { Screen } from '../../main/terminal/screen'

const RUNS = process.env.SOAK ? 3000 : 80
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='
const csi = (...bodies) => bodies.map((body) => `\x1b[${body}`)

const PENS = csi(
  'm',
  '0m',
  '0;4m',
  '1m',
  '22m',
  '7m',
  '27m',
  '31m',
  '39m',
  '44m',
  '49m',
  '4:3m',
  '38;5;208m',
  '48;2;1;2;3m',
  '38;2;9;9;9;3m',
)
const WITHIN_A_ROW = [
  'word ',
  'x'.repeat(50),
  '日本語',
  '🐠',
  'e\u0301',
  '\t',
  '\r',
  '\n',
  ...csi('K', '1K', '2K', '7G'),
]
const LASTING = [
  ...csi('H', '3;9H', '5A', '2J', '3J', '2L', 'M', '3S', '6n', '2;5r', 'r', '4h', '4l', '20h', '!p', '3g', '5 q', '3b'),
  ...csi('?1049h', '?1049l', '?7l', '?7h', '?6h', '?25l', '?2004h', '?2027h', '?45h'),
  ...[
    '\x1b7',
    '\x1b8',
    '\x1bc',
    '\x1bM',
    '\x1bH',
    '\x1b(0',
    '\x0e',
    '\x0f',
    '\b',
    '\x07',
    '\x9b2A',
    '\x1b]0;title\x07',
  ],
  // Those that never end take what follows for their own.
  ...['\x1b]0;', '\x1bPq', '\x1b[3', '\x1b_', '\x1b\\', `\x1b]1337;File=inline=1;height=3:${PIXEL}\x07`],
]

const joined = (options, maxLength) => fc.array(fc.constantFrom(...options), { maxLength }).map((each) => each.join(''))
/** Each line has its number, so that no wrong line can pass for the right one. `once` comes in just one of them. */
const flood = fc
  .record({
    line: joined([...WITHIN_A_ROW, ...PENS], 5),
    chars: fc.constantFrom(2000, 20_000, 70_000, 120_000),
    once: fc.oneof(joined(PENS, 3), joined(LASTING, 1)),
    fromEnd: fc.nat(600),
    ending: fc.constantFrom('\r\n', '\r\n', '\r\n', '\n'),
  })
  .map(({ line, chars, once, fromEnd, ending }) => {
    const count = Math.ceil(chars / (line.length + 20))
    const lineAt = (_, n) => `${n === count - fromEnd ? once : ''}line number ${n} ${line}${ending}`
    return { text: Array.from({ length: count }, lineAt).join('') }
  })
/** A full-screen program's frames, each with its number. */
const repaint = fc
  .record({
    strokes: fc.array(fc.tuple(fc.nat(32), fc.nat(20), joined(['word ', '─', '\r\n', ...csi('K'), ...PENS], 3)), {
      minLength: 1,
    }),
    once: fc.oneof(joined(WITHIN_A_ROW, 3), joined(LASTING, 1)),
    fromEnd: fc.nat(60),
  })
  .map(({ strokes, once, fromEnd }) => {
    const frame = (n) => strokes.map(([row, col, text]) => `\x1b[${row};${col}H${n}${text}`).join('')
    const count = Math.ceil(100_000 / frame(0).length)
    return { text: Array.from({ length: count }, (_, n) => (n === count - fromEnd ? once : '') + frame(n)).join('') }
  })
const size = fc.record({ cols: fc.integer({ min: 20, max: 60 }), rows: fc.integer({ min: 3, max: 30 }) })
const step = fc.oneof(
  { arbitrary: flood, weight: 5 },
  { arbitrary: repaint, weight: 2 },
  { arbitrary: joined([...LASTING, ...PENS], 4).map((text) => ({ text })), weight: 3 },
  fc.constantFrom({ begin: true }, { end: true }, { read: true }, { clear: true }, { scrollback: 150 }),
  fc.record({ size }),
)
const story = fc.record({
  size,
  steps: fc.array(step, { minLength: 2, maxLength: 7, size: 'max' }),
  chunk: fc.integer({ min: 50, max: 4096 }),
  msPerChunk: fc.constantFrom(0, 0.02, 0.3),
})

beforeEach(
  () =>
    void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] }),
)
afterEach(() => void vi.useRealTimers())

/** All that can be known afterwards, of main and of a view, and how much was parsed for it. */
function play({ size, steps, chunk, msPerChunk }, maySkip) {
  const seen = { replies: [], titles: [], reads: [] }
  const screen = new Screen(size, { setPaused() {}, resize() {}, reply: (data) => seen.replies.push(data) })
  const log = new CommandLog(screen, (output) => output)
  const view = new Mirror(size)
  let parsed = 0
  screen.mirror.onTitle((title) => seen.titles.push(title))
  const show = ({ items }) => {
    for (const item of items) {
      if (item.kind === 'text') view.write(item.text)
      if (item.kind === 'resize') view.resize(item.size)
      if (item.kind === 'scrollback') view.scrollback = item.rows
      parsed += item.text?.length ?? 0
    }
  }
  // It acknowledges nothing, so in a long story it falls behind.
  screen.attach('view', show, 'plain')
  screen.setScrollback(100)

  for (const { text = '', ...act } of [...steps, { text: '\x18pen\x1b8saved\r\n' }, { end: true }]) {
    for (let at = 0; at < text.length; at += chunk) {
      screen.print(text.slice(at, at + chunk), maySkip ? log.skippable : 'nothing')
      screen.flush()
      vi.advanceTimersByTime(msPerChunk)
    }
    if (act.begin || act.end) {
      screen.settle()
      log.end(0)
    }
    if (act.begin) log.begin({ text: 'command', by: 'user', cwd: '/' }, screen.mirror.cursorRow)
    if (act.read && log.running) seen.reads.push(log.readOutput())
    if (act.clear) screen.clearAbove()
    if (act.scrollback) screen.setScrollback(act.scrollback)
    if (act.size) screen.resize(act.size)
  }
  screen.flush()
  vi.advanceTimersByTime(100)
  let snapshot
  screen.attach('late', ({ items }) => (snapshot = items), 'passive')
  // How long a command took is no part of it.
  const state = JSON.stringify({ ...seen, snapshot, view: view.serialise(), log: log.finished }, (key, value) =>
    key === 'durationMs' ? undefined : value,
  )
  screen.dispose()
  view.dispose()
  return { state: JSON.parse(state), parsed }
}

test(
  'a flood leaves the screen, scrollback, modes, marks and log that parsing every byte does',
  { timeout: RUNS * 2000 },
  () => {
    let shortened = 0
    fc.assert(
      fc.property(story, (told) => {
        const [whole, skipped] = [play(told, false), play(told, true)]
        expect(skipped.state).toEqual(whole.state)
        if (skipped.parsed < whole.parsed) shortened++
      }),
      { seed: 10, numRuns: RUNS, endOnFailure: true },
    )
    expect(shortened).toBeGreaterThan(RUNS / 3)
  },
)

test.for([
  [
    'below a scroll region, where lines overwrite each other',
    '\x1b[2;5r\x1b[9H',
    'short\r\n',
    'a longer line\r\n',
    2000,
  ],
  ['below a scroll region with sub-parameters', '\x1b[1:10;5r\x1b[9H', 'short\r\n', 'a longer line\r\n', 2000],
  ['in insert mode, where nothing is painted over', '\x1b[4h', '\x1b[Hshort', '\x1b[Hnew\x1b[Hshort', 0],
])('nothing is lost of a flood %s', ([, mode, usual, once, after]) => {
  const text = usual.repeat(20_000) + once + usual.repeat(after)
  const told = { size: { cols: 40, rows: 10 }, steps: [{ text: mode }, { text }], chunk: 4096, msPerChunk: 0 }
  expect(play(told, true).state).toEqual(play(told, false).state)
})

test("a command's redraws are left out although its log has no head yet", () => {
  const steps = [{ begin: true }, { text: '\x1b[Hload 1\x1b[K\r\n2 up\x1b[K'.repeat(30_000) }]
  const told = { size: { cols: 40, rows: 10 }, steps, chunk: 4096, msPerChunk: 0 }
  const [whole, skipped] = [play(told, false), play(told, true)]
  expect(skipped.state).toEqual(whole.state)
  expect(skipped.parsed).toBeLessThan(whole.parsed / 4)
})

test("a long command's log is the same however its output is split", () => {
  const text = Array.from({ length: 4000 }, (_, n) => `line ${n}\r\n`).join('')
  const told = { size: { cols: 40, rows: 10 }, steps: [{ begin: true }, { text }, { read: true }], msPerChunk: 0 }
  const [one, ...others] = [7, 61, 4096].map((chunk) => play({ ...told, chunk }, false).state.reads)
  expect(one[0]).toContain('output left out')
  expect(others).toEqual([one, one])
})

test.for([
  ['reset', '\x1bc'],
  ['clear', '\x1b[H\x1b[2J\x1b[3J'],
])('a command that begins with a %s has all of its output in the log', ([, erase]) => {
  for (const [before, after] of [
    [5, 3],
    [20, 60],
    [90, 30],
  ]) {
    const lines = (count) => Array.from({ length: count }, (_, n) => `${n}\r\n`).join('')
    const steps = [{ text: lines(before) }, { begin: true }, { text: erase + lines(after) }, { end: true }]
    const { state } = play({ size: { cols: 40, rows: 10 }, steps, chunk: 4096, msPerChunk: 0 }, true)
    expect(state.log[0].output).toBe(lines(after).replaceAll('\r', '').trimEnd())
  }
})

test('a flood is seen while it lasts, and is whole soon after it falls silent', () => {
  const screen = new Screen({ cols: 40, rows: 10 }, { setPaused() {}, resize() {}, reply() {} })
  const { normal } = screen.mirror
  const lastLine = () => Number(normal.getLine(screen.mirror.cursorRow - 1).translateToString(true))
  const shown = new Set()
  for (let n = 0; n < 400_000; n += 1000) {
    screen.print(Array.from({ length: 1000 }, (_, index) => `${n + index}\r\n`).join(''), 'lines')
    vi.advanceTimersByTime(2)
    if (n > 200_000) shown.add(lastLine())
  }
  expect(shown.size).toBeGreaterThan(2)
  expect(lastLine()).toBeLessThan(399_999)
  vi.advanceTimersByTime(50)
  expect([normal.getLine(0).translateToString(true), lastLine()]).toEqual(['389991', 399_999])
  screen.dispose()
})
