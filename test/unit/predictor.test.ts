import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { redact } from '../../main/redaction/redaction'
import { Backoff } from '../../main/suggest/backoff'
import { isOfferable } from '../../main/suggest/line-text'
import { Predictor } from '../../main/suggest/predictor'
import { describeScene, lineIn, mayHoldSecret } from '../../main/suggest/suggestion-request'

/** Each lesson is a line, or a line and its details. */
function taught(...lessons) {
  const predictor = new Predictor()
  for (const lesson of lessons) predictor.learn(...[lesson].flat())
  return Object.assign((...question) => predictor.predict(...question)?.line, { predictor })
}
const worldOf = (present, names = []) => ({
  exists: (word) => present.includes(word),
  namesFor: (_, partial) => names.filter((name) => name.startsWith(partial)),
})

describe('the predictor', () => {
  test('offers the newer of two lines, and a habit over one stray line', () => {
    expect(taught('make build-one', 'make build-two')('ma')).toBe('make build-two')
    expect(taught(...Array(6).fill(['git status', 'ls']).flat(), 'git stash', 'ls', 'pwd')('git sta')).toBe(
      'git status',
    )
  })

  test('gives a long line back exactly, however long ago it ran', () => {
    const line = `docker run  --rm ${Array.from({ length: 40 }, (_, index) => `-e "K${index}=a  b"`).join(' ')} 镜像 👩‍💻`
    const suggest = taught(line, ...Array.from({ length: 5000 }, (_, index) => `dig host${index}`))
    expect(suggest('doc')).toBe(line)
  })

  test('completes lines that were never typed', () => {
    const suggest = taught('git push origin release-candidate', 'kubectl get pods --namespace payments', 'ls')
    expect(suggest('git checkout rel')).toBe('git checkout release-candidate')
    expect(suggest('kubectl logs api --na')).toBe('kubectl logs api --namespace payments')
    expect(suggest('cat docs/pay')).toBe('cat docs/payments')
  })

  test('carries a word over from the last command, as the user has done before', () => {
    const suggest = taught('mkdir one', 'cd one', 'ls', 'mkdir two', 'cd two', 'ls', 'mkdir three')
    expect(suggest('cd')).toBe('cd three')
  })

  test('goes by the previous command of the same shell, by how that ended, and by the folder', () => {
    const round = ['make', 'make test', 'git pull', 'make clean']
    const [here, there] = [{ session: 'a' }, { session: 'b' }]
    expect(
      taught(...[...round, ...round, 'make'].map((line) => [line, here]), ['git pull', there])('make ', here),
    ).toBe('make test')

    const [failed, passed] = [
      ['make', { exitCode: 2 }],
      ['make', { exitCode: 0 }],
    ]
    const rounds = [failed, 'less log', passed, 'ls out', failed, 'less log', passed, 'ls out']
    expect([taught(...rounds, failed)('l'), taught(...rounds, passed)('l')]).toEqual(['less log', 'ls out'])

    const suggest = taught(['npm start', { folder: '/web' }], ['npm test', { folder: '/api' }], 'pwd')
    expect([suggest('npm ', { folder: '/web' }), suggest('npm ', { folder: '/api' })]).toEqual([
      'npm start',
      'npm test',
    ])
  })

  test('offers the next command on an empty prompt only when it has reason to', () => {
    expect(taught('git add .', 'git commit', 'ls', 'git add .')('')).toBe('git commit')
    expect(taught('ls')('')).toBeUndefined()
    expect(taught('ls', 'pwd', 'date', 'id')('')).toBeUndefined()
  })

  test('offers only the shared start of many rivals', () => {
    const suggest = taught('git switch feature/login', 'git switch feature/cart', 'git switch feature/tax', 'ls')
    expect(suggest('git switch f')).toBe('git switch feature/')
  })

  test('leaves out a path that is gone, and prefers what is there', () => {
    const suggest = taught('cat notes.txt', 'cat nothing.txt', ['mytool old.cfg', { paths: ['old.cfg'] }])
    expect(suggest('cat no', {}, worldOf(['notes.txt']))).toBe('cat notes.txt')
    expect(suggest('mytool o', {}, worldOf([]))).toBeUndefined()
    expect(suggest('wc no', {}, worldOf(['novel.md'], ['novel.md']))).toBe('wc novel.md')
  })

  test('forgets a slip that the next line mended, but not a name that merely looks like the next', () => {
    expect(taught('git status', 'git status', 'git status', 'git stauts', 'git status')('git stau')).toBeUndefined()
    expect(
      taught(['mytool --verbsoe', { exitCode: 2 }], ['mytool --verbose', { exitCode: 0 }])('mytool --verbs'),
    ).toBeUndefined()
    expect(taught('ping a1.lan', 'ping a2.lan')('ping a1')).toBe('ping a1.lan')
  })

  test('forgets an imported line once its program turns out not to be there', () => {
    const suggest = taught('gti status')
    suggest.predictor.doubt('gti status')
    expect(suggest('gt')).toBeUndefined()
  })

  test('whatever it has learnt, offers one printable line that extends exactly what was typed', () => {
    const line = fc
      .array(fc.constantFrom('a', 'ab', 'abc', ' ', ' ', '"', '-', '🐠', '🐟', '\n', '\x1b', '\u202e'), {
        maxLength: 8,
      })
      .map((parts) => parts.join(''))
    let offered = 0
    const property = fc.property(fc.array(line, { size: 'large' }), fc.nat(), fc.nat(4), (lines, index, length) => {
      const typed = Array.from(lines[index % lines.length] ?? '')
        .slice(0, length)
        .join('')
      fc.pre(typed === '' || isOfferable(typed))
      const suggestion = taught(...lines)(typed)
      if (suggestion === undefined) return
      offered++
      expect([
        suggestion.startsWith(typed),
        suggestion === typed,
        isOfferable(suggestion),
        suggestion.isWellFormed(),
      ]).toEqual([true, false, true, true])
    })
    fc.assert(property, { seed: 1, numRuns: 400 })
    expect(offered).toBeGreaterThan(100)
  })
})

describe('a model’s suggestion', () => {
  test.for([
    ['git status', 'git status'],
    ['```sh\n$ git status\n```\n', 'git status'],
    ['`git status`', 'git status'],
    ['atus', undefined],
    ['Git status', undefined],
    ['git st', undefined],
    ['git status\nrm -rf x', undefined],
    ['git status\x1b[2J', undefined],
    ['git status\u202e', undefined],
    ['git stash [secret:3f9a1c]', undefined],
  ])('%j for "git st" is %j', ([reply, line]) => {
    expect(lineIn(reply, 'git st')).toBe(line)
  })

  test.for([
    ['psql postgres://bob:hunt', true],
    ['curl -H "Authorization: Bearer abcd', true],
    ['echo sk-ant-api03-abc', true],
    ['export API_TOKEN=a', true],
    ['curl https://example.com/a', false],
    ['git commit -m "fix the tok', false],
  ])('is kept from %j: %s', ([typed, isSecret]) => {
    expect(mayHoldSecret(typed, redact)).toBe(isSecret)
  })

  test('is told the newest commands that fit, in any script', () => {
    const commands = Array.from({ length: 50 }, (_, id) => ({
      text: `echo ${id} ${'语'.repeat(60)}`,
      by: 'user',
      end: { exitCode: id % 2 },
      output: '输出\n'.repeat(5000),
    }))
    const scene = describeScene({ commands, cwd: '/nowhere' }, 2000, (text) => text)
    expect(Buffer.byteLength(scene)).toBeLessThanOrEqual(2000)
    expect(scene).toMatch(/echo 49 语+ {2}\(exit code 1\)\nOutput of the last one[^]*Current folder: \/nowhere/)
  })

  test("is still told the user's commands after many of the agent's", () => {
    const command = (text, by) => ({ text, by, end: { exitCode: 0 }, output: '' })
    const commands = [command('make all', 'user'), ...Array.from({ length: 100 }, () => command('ls', 'agent'))]
    expect(describeScene({ commands, cwd: '/nowhere' }, 2000, (text) => text)).toContain('$ make all')
  })

  test('waits twice as long after each failure, up to five minutes', () => {
    let now = 0
    const backoff = new Backoff(() => now)
    const waits = Array.from({ length: 8 }, () => {
      const start = now
      for (backoff.noteFailure(); backoff.isWaiting;) now += 1000
      return (now - start) / 1000
    })
    expect(waits).toEqual([5, 10, 20, 40, 80, 160, 300, 300])
  })
})
