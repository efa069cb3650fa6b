import { monitorEventLoopDelay } from 'node:perf_hooks'
import { DEFAULT_SETTINGS } from '../../preload/contract/settings'
import { redact } from '../../main/redaction/redaction'
import { budgetFor } from '../../main/conversation/budget'
import { MessageFitter } from '../../main/conversation/message-fitter'
import { buildRequest } from '../../main/conversation/request-builder'
import { describeRecent } from '../../main/conversation/terminal-context'
import { TokenCounter } from '../../main/llm/token-counter'
import { APP_ROOT } from '../support/machine'
import { time } from './timing'

const budget = budgetFor(DEFAULT_SETTINGS, 128_000)
const EVERYTHING = { isNew: () => true, exceptIds: [], hasNewest: true }

/** No two outputs are alike, so nothing is in the cache of counts by accident. */
const commandNumber = (id) => ({
  id,
  text: `make target${id}`,
  cwd: '/home/ada/project',
  by: 'user',
  end: { exitCode: 0, durationMs: 1 },
  output: Array.from(
    { length: 1 + (id % 40) },
    (_, line) => `cc -O2 -c src/unit${id}_${line}.c -o build/unit${line}.o`,
  ).join('\n'),
})

/** From a command log to a whole request: choosing, redacting, counting and cutting. */
export async function measureContext() {
  const counter = new TokenCounter(APP_ROOT)
  const fitter = new MessageFitter(counter, redact)
  const build = (context, attachments) => {
    const message = { id: 'q', role: 'user', intent: 'question', text: 'Why?', context, attachments }
    return buildRequest({ system: 'Be brief.', tools: [], messages: [message] }, budget, fitter)
  }
  const fromLog = (commands) => build(describeRecent(commands, budget, EVERYTHING))
  const logOf = (firstId) => Array.from({ length: 10_000 }, (_, index) => commandNumber(firstId + index))
  const logs = Array.from({ length: 10 }, (_, index) => logOf(index * 10_000))
  const [commands] = logs

  const first = await time(1, () => fromLog(commands))
  const uncounted = await time(9, (run) => fromLog(logs[run + 1]))
  const counted = await time(51, (run) => {
    commands.push(commandNumber(200_000 + run))
    return fromLog(commands)
  })
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const awkward = await time(1, () => build([], [{ label: 'Piped input', text: '='.repeat(1e6) }]))
  delay.disable()
  counter.dispose()
  return {
    '10,000 commands, one new since the last request, ms': counted.toFixed(1),
    '10,000 commands, none counted before, ms': uncounted.toFixed(1),
    'the same while the tokenizer starts, ms': first.toFixed(0),
    '1 MB of =, ms': awkward.toFixed(0),
    '1 MB of =, longest stall of the main thread, ms': (delay.max / 1e6).toFixed(1),
  }
}
