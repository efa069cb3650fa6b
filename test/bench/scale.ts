import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../support/model-server'
import { until, usageOf, withDesktop } from './desktop'
import { time } from './timing'

const LINE = 'the quick brown fox jumps over the lazy dog, and then it does so again'

/** Takes ten equal steps in the app, and compares the first with the last. */
async function inTenths({ electron, page }, step) {
  const session = await page.context().newCDPSession(page)
  const seen = []
  for (let tenth = 0; tenth < 10; tenth++) {
    const ms = await time(1, () => step(tenth))
    if (tenth % 9 !== 0) continue
    await sleep(3000)
    await session.send('HeapProfiler.collectGarbage')
    seen.push({ ms, ...(await usageOf(electron)) })
  }
  const [first, last] = seen
  return {
    'first tenth, s': (first.ms / 1000).toFixed(1),
    'last tenth, s': (last.ms / 1000).toFixed(1),
    'MB after the first': first.megabytes.toFixed(0),
    'MB after the last': last.megabytes.toFixed(0),
  }
}

const output = (app) =>
  inTenths(app, async (tenth) => {
    await app.enter(`yes ${LINE} | head -c 100000000; touch ${tenth}`)
    await until(() => app.home.has(String(tenth)))
  })

/** Each is typed ahead, and has its own prompt, marks and entry in the history. */
const commands = (app) =>
  inTenths(app, async (tenth) => {
    for (let batch = tenth * 100; batch < (tenth + 1) * 100; batch++) {
      const lines = Array.from({ length: 99 }, (_, n) => `echo ${batch * 100 + n}\r`).join('')
      await app.page.keyboard.insertText(`${lines}: > ${batch}`)
      // xterm's hidden field keeps inserted text until this key, and the page slows as that text grows.
      await app.page.keyboard.press('Enter')
      await until(() => app.home.has(String(batch)))
    }
  })

const conversation = (app) =>
  inTenths(app, async (tenth) => {
    for (let turn = tenth * 100; turn < (tenth + 1) * 100; turn++) {
      app.model.script(say(`Answer ${turn}: ${LINE}.\n\n\`\`\`sh\nls ${turn}\n\`\`\``))
      await app.write('Question', `Question ${turn}`)
      const isAnswered = (text) => {
        const buttons = [...document.querySelectorAll('aside form button')]
        return (
          document.querySelector('aside').textContent.includes(text) &&
          !buttons.some((each) => /Stop/.test(each.ariaLabel + each.textContent))
        )
      }
      await app.page.waitForFunction(isAnswered, `ls ${turn}`)
    }
  })

const LOADS = { '1 GB of output': output, '100,000 commands': commands, '2,000 messages': conversation }

export async function measureScale() {
  const table = {}
  for (const [name, load] of Object.entries(LOADS))
    if (name.match(process.env.BENCH_ONLY)) table[name] = await withDesktop(load)
  return table
}
