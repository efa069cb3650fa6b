import { z } from 'zod'
import { Failure } from '../base/failure'
import { refuseStandIns } from '../base/stand-ins'
import { fenced, summarise } from '../base/text'
import { mayStartJobs } from '../shell/command-traits'
import { scriptFor } from '../shell/invocation'
import type { Entry } from '../terminal/command-runner'
import { clear, type Cleared } from './clearance'
import type { Executions } from './executions'
import { defineTool, type Tool, type ToolResult } from './tool'
import { usualTimes, watch } from './watch'
import type { Workbench } from './workbench'

const MAX_COMMAND_CHARS = 1_000_000
/** Long enough for most servers to say that they are listening, or why they are not. */
const JOB_START = { quietMs: 2000, maxMs: 10_000 }

export function commandTool(bench: Workbench, executions: Executions): Tool {
  const { terminal, runner, jobStarter } = bench

  /** Frees the prompt of the agent's last command. Returns what to tell the model of that. */
  async function makeRoom(signal: AbortSignal): Promise<string | undefined> {
    await executions.foreground?.untilInterrupted(signal)
    signal.throwIfAborted()
    const running = executions.foreground
    if (running && !(await jobStarter.canMoveToBackground(running))) {
      throw new Failure(
        `"${summarise(running.command, 60)}" is still running. Use wait, send_keys or interrupt first. A watcher must be started with background.`,
      )
    }
    const job = running && (await jobStarter.moveToBackground(running, signal))
    await runner.untilSettled(signal)
    if (!job) return undefined
    executions.add(job)
    return (
      `The last command was a server, and is now background job ${job.id}. Its output may be mixed into later results, ` +
      'and any variables that it set may not have been kept. ' +
      'If it reads the keyboard the system suspends it: then interrupt it, and start it again with background.'
    )
  }

  async function execute({ command, run, note }: Cleared, background: boolean, signal: AbortSignal) {
    if (background) {
      const job = await jobStarter.start(command, run, signal)
      executions.add(job)
      return watch(bench, executions, job, JOB_START, signal)
    }
    const entry: Entry = { command, note, script: (dialect) => scriptFor(run, dialect) }
    const { running, leaves } = mayStartJobs(command)
      ? await jobStarter.startAndFollow(entry, signal)
      : { running: await runner.start(entry, signal) }
    executions.add(running, leaves)
    const result = await watch(bench, executions, running, usualTimes(bench), signal)
    // The folder that the command left comes with the next prompt.
    if (running.end) await runner.untilSettled(signal)
    return result
  }

  return defineTool({
    name: 'command',
    description:
      "Runs a command in the user's shell, and returns its output and exit code. One that goes on is reported as still running.",
    schema: z.object({
      cmd: z.string().regex(/\S/, 'must not be empty').max(MAX_COMMAND_CHARS).describe('It may have many lines.'),
      background: z.boolean().optional().describe('For a server or a watcher. It gets no input, and no aliases.'),
    }),
    subject: ({ cmd }) => cmd,
    async run({ cmd, background = false }, signal): Promise<ToolResult> {
      if (cmd.includes('\0')) throw new Failure('A command cannot hold a NUL character.')
      refuseStandIns(cmd)
      const moved = await makeRoom(signal)
      const folder = terminal.tracker.cwd
      const cleared = await clear(bench, cmd, background, signal)
      if ('step' in cleared) return { ...cleared, text: [moved, cleared.text].filter(Boolean).join('\n') }
      await runner.untilReady(signal)
      const start = () => {
        // An approval is for one folder, and the user may have moved while it waited.
        if (terminal.tracker.cwd !== folder) {
          throw new Failure(`The folder changed to ${terminal.tracker.cwd} after the command was proposed.`)
        }
        return execute(cleared, background, signal)
      }
      const { text, step, ...rest } = await (cleared.isReadOnly ? start() : bench.undoably(undefined, start))
      const { cwd } = terminal.tracker
      const edited =
        cleared.command !== cmd && `The user changed the command. This is what ran:\n${fenced(cleared.command)}`
      return {
        text: [moved, edited, text, cwd !== folder && `Current folder: ${cwd}`].filter(Boolean).join('\n'),
        step: step.kind === 'ran' && cleared.isReadOnly ? { ...step, isReadOnly: true } : step,
        ...rest,
      }
    },
  })
}
