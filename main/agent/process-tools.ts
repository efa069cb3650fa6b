import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { Failure } from '../base/failure'
import { refuseStandIns } from '../base/stand-ins'
import { fenced, revealInvisible } from '../base/text'
import { judgeCommand } from '../policy/judge-command'
import { untilEnd } from '../terminal/execution'
import type { Executions } from './executions'
import { PAGE_ARGUMENTS, readPage } from './paging'
import { declined, defineTool, type Tool } from './tool'
import { MAX_WATCH_MS, usualTimes, watch } from './watch'
import type { Workbench } from './workbench'

const id = z.int().optional().describe('Leave out for the last command.')

const NAMED_KEYS = {
  enter: '\r',
  tab: '\t',
  escape: '\x1b',
  backspace: '\x7f',
  'ctrl-c': '\x03',
  'ctrl-d': '\x04',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
}
const keyName = z.enum(Object.keys(NAMED_KEYS).filter((name): name is keyof typeof NAMED_KEYS => name in NAMED_KEYS))

/** A program answers a key at once, if it answers at all. */
const QUIET_AFTER_KEYS_MS = 1000
/** A terminal that reads whole lines drops what goes past 1,024 bytes on macOS. */
const MAX_KEYS = 1000

/** The tools for a command that is still running, and for output that was cut. */
export function processTools(bench: Workbench, executions: Executions): Tool[] {
  const { terminal, supervisor } = bench

  async function programInFront() {
    const running = executions.foreground
    if (!running) throw new Failure('No command of yours is running in the terminal.')
    if (!running.takesKeys) throw new Failure('The user may have moved to another pane of tmux. Ask them to type it.')
    if (await running.isReadingPassword())
      throw new Failure('It is asking for a password. Use wait: the user will type it.')
    return running
  }

  return [
    defineTool({
      name: 'wait',
      description: 'Waits for a command that is still running, and returns its new output.',
      schema: z.object({ id, seconds: z.number().min(0).max(600).optional().describe('The longest to wait.') }),
      run({ id: given, seconds }, signal) {
        const times = seconds === undefined ? usualTimes(bench) : { quietMs: seconds * 1000, maxMs: seconds * 1000 }
        return watch(bench, executions, executions.get(given), times, signal)
      },
    }),
    defineTool({
      name: 'read_screen',
      description: 'Returns what the terminal shows now.',
      schema: z.object({}),
      run: () => ({ text: fenced(terminal.readSharedScreen()), step: { kind: 'looked', at: 'the screen' } }),
    }),
    defineTool({
      name: 'send_keys',
      description: 'Types into your command that is still running: first `text`, then `key`. Never a password.',
      schema: z.object({ text: z.string().max(MAX_KEYS).default(''), key: keyName.optional() }),
      async run({ text, key }, signal) {
        if (!text && !key) throw new Failure('Give text, a key, or both.')
        refuseStandIns(text)
        const running = await programInFront()
        const keys = revealInvisible(text).replaceAll('\n', '‹enter›') + (key ? `‹${key}›` : '')
        // The program may be a shell, so keys are held to the rules for commands wherever those are stricter.
        const situation = bench.situation()
        const verdict = situation.level === 'auto' ? judgeCommand(text, situation) : undefined
        if (verdict?.kind !== 'allow') {
          const reason = verdict?.reason ?? 'Keys can make a program do anything that it is able to.'
          const decision = await supervisor.approve(
            { kind: 'keys', keys, command: revealInvisible(running.command), reason },
            signal,
          )
          if (decision.kind === 'decline') return declined(keys, decision.reason)
          // Otherwise they would land on the user's prompt.
          if ((await programInFront()) !== running) throw new Failure('The command has ended.')
        }
        running.sendKeys(text.replace(/\r?\n/g, '\r') + (key ? NAMED_KEYS[key] : ''))
        const result = await watch(
          bench,
          executions,
          running,
          { quietMs: QUIET_AFTER_KEYS_MS, maxMs: MAX_WATCH_MS },
          signal,
        )
        if (result.step.kind === 'ran') return { ...result, step: { ...result.step, keys } }
        return result.step.kind === 'running' ? { ...result, step: { kind: 'sent-keys', keys } } : result
      },
    }),
    defineTool({
      name: 'interrupt',
      description: 'Ends your command that is still running, or a background job.',
      schema: z.object({ id }),
      async run({ id: given }, signal) {
        const execution = executions.getRunning(given)
        const command = revealInvisible(execution.command)
        supervisor.show({ kind: 'running', id: randomUUID(), command })
        await Promise.race([execution.interrupt(), untilEnd(execution, { signal })])
        const result = await executions.report(execution, signal)
        return execution.end ? { ...result, step: { kind: 'interrupted', command } } : result
      },
    }),
    defineTool({
      name: 'read_output',
      description: "Reads a command's output a page at a time, including any part that was left out.",
      schema: z.object({ id, ...PAGE_ARGUMENTS }),
      run({ id: given, from_line, from_column }) {
        const text = readPage(executions.get(given).readOutput(), bench, from_line, from_column)
        return { text, step: { kind: 'looked', at: 'more of the output' } }
      },
    }),
  ]
}
