import { randomUUID } from 'node:crypto'
import { revealInvisible, summarise } from '../base/text'
import { untilQuiet, type Execution } from '../terminal/execution'
import { ForegroundCommand } from '../terminal/foreground-command'
import { PtyJob } from '../terminal/pty-job'
import type { Executions } from './executions'
import { STEERED } from './steering'
import type { ToolResult } from './tool'
import type { Workbench } from './workbench'

export interface WatchTimes {
  quietMs: number
  maxMs: number
}

/** A command that never stops printing, such as `tail -f`, must come back to the model too. */
export const MAX_WATCH_MS = 60_000
/** A full-screen program has drawn itself by now, and will wait for keys for ever. */
const FULL_SCREEN_MS = 1500

export function usualTimes(bench: Workbench): WatchTimes {
  const quietMs = bench.settings()['agent.quietSeconds'] * 1000
  return { quietMs, maxMs: Math.max(quietMs, MAX_WATCH_MS) }
}

/**
 * Follows a command until there is something to tell the model. A password prompt is handed to the user, and the wait
 * starts afresh when they are done. Stop and Cancel interrupt a command in front, and steering leaves it running.
 */
export async function watch(
  { supervisor, terminal }: Workbench,
  executions: Executions,
  execution: Execution,
  times: WatchTimes,
  signal: AbortSignal,
): Promise<ToolResult> {
  const id = randomUUID()
  const command = revealInvisible(execution.command)
  const front = execution instanceof ForegroundCommand ? execution : undefined
  const isFullScreen = () => front?.isFullScreen === true
  for (;;) {
    supervisor.show({ kind: 'running', id, command })
    // Once the model knows, a wait is for the program to do something.
    const wasFullScreen = isFullScreen() && executions.hasReported(execution)
    const deadline = performance.now() + FULL_SCREEN_MS
    const hasGoneFullScreen = () => !wasFullScreen && isFullScreen() && performance.now() > deadline
    const needsAttention = async () => hasGoneFullScreen() || (await front?.isReadingPassword()) === true
    await untilQuiet(execution, { ...times, signal, needsAttention })
    if (signal.aborted || execution.end || !(await front?.isReadingPassword())) break

    terminal.input.stopSettingAside()
    supervisor.show({ kind: 'password', id, prompt: summarise(front?.prompt ?? '', 120) })
    const isOver = async () => !(await front?.isReadingPassword())
    await untilQuiet(execution, { quietMs: Infinity, maxMs: Infinity, signal, needsAttention: isOver })
  }
  if (execution instanceof PtyJob && (await execution.isReadingPassword())) {
    await execution.close()
    const { text, step } = await executions.report(execution, signal)
    return { text: `${text}\nIt asked for a password, which nobody can type in the background, so it was ended.`, step }
  }
  if (!front || front.end || !signal.aborted || signal.reason === STEERED) return executions.report(execution, signal)

  void front.interrupt()
  const output = executions.describeOutput(front)
  return {
    text: `The user interrupted the command while it ran, so it may have done part of its work.\n${output}`,
    step: { kind: 'interrupted', command },
  }
}
