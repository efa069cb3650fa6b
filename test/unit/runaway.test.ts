import { expect, test } from 'vitest'
import { RunawayWatch } from '../../main/llm/built-in/runaway'

const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n')
const PASSAGE = numbered(20, (n) => `Step ${n}: list the files with ls.`)

function reasonToStop(pieces) {
  const watch = new RunawayWatch()
  return pieces.map((piece) => watch.add(piece)).find(Boolean)?.message
}
const inPieces = (text) => text.match(/.{1,4}/gs)

test.for([
  ['a word', `Well: ${'again '.repeat(200)}`],
  ['a long passage', `Well: ${PASSAGE.repeat(5)}`],
  ['blank lines', '\n'.repeat(1100)],
])('a reply that repeats %s is stopped', ([, text]) => {
  expect(reasonToStop(inPieces(text))).toMatch(/repeat itself/)
})

test.for([
  ['rows that are nearly alike', numbered(200, (n) => `| ${n} | ${'-'.repeat(80)} |`)],
  ['a passage that is quoted three times', PASSAGE.repeat(3)],
  ['a long rule', `${PASSAGE}${PASSAGE}\n${'='.repeat(300)}`],
])('a reply with %s goes on', ([, text]) => {
  expect(reasonToStop(inPieces(text))).toBeUndefined()
})

test('tokens with no text are taken for damage only in a long run', () => {
  expect(reasonToStop(Array.from({ length: 300 }, (_, n) => (n % 4 ? '' : String(n))))).toBeUndefined()
  expect(reasonToStop(Array(70).fill(''))).toMatch(/probably damaged/)
})
