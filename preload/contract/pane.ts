import type { ApprovalLevel } from './approval'
import type { IsolationInfo, ReviewState } from './changes'
import { isGoal, type Activity } from './conversation'
import type { Spending } from './spending'

export interface Size {
  cols: number
  rows: number
}

/** How many commands a pane remembers and marks. xterm visits every mark at each row that leaves its scrollback. */
export const MAX_COMMANDS = 1000

export const MAX_SIZE: Size = { cols: 2000, rows: 1000 }

/** What the shell is doing. Every feature is gated on this. */
export type ShellState =
  | { kind: 'starting' }
  | { kind: 'prompt' }
  | { kind: 'continuation' }
  | { kind: 'running'; command: string }
  /** No hooks report to us. `program` is whatever runs in front of the shell. */
  | { kind: 'unintegrated'; reason: string; program?: string }
  | { kind: 'exited'; reason: string }

export interface Command {
  id: number
  text: string
  cwd: string
  by: 'user' | 'agent'
  /** A few words on how the agent's command came to run. */
  note?: string
  /** It began with a space, or ran in a private pane, so it is neither sent nor stored. */
  isPrivate?: boolean
  /** Absent while it runs. */
  end?: { exitCode: number; durationMs: number }
}

/** Whether a proposed command is on the command line, where Enter runs it, and whether the user has typed there. */
export type Staging = 'none' | 'proposed' | 'edited'

export const COMMAND_NOT_FOUND = 127
/** Ctrl-C and Ctrl-Z. */
const STOPPED_BY_USER = [130, 146, 148]

/** Whether the AI is offered for a command. */
export function hasFailed({ by, end, isPrivate }: Command): boolean {
  return (
    by === 'user' && !isPrivate && end !== undefined && end.exitCode !== 0 && !STOPPED_BY_USER.includes(end.exitCode)
  )
}

export interface PaneInfo {
  id: string
  title: string
  /** The shell's name, such as `zsh`. */
  shell: string
  state: ShellState
  /** The current folder, with the home folder written as `~`. */
  folder: string
  /** Such as `ann@db1`, while the shell in front is another machine's or another user's. */
  host?: string
  /** Whether a shell with no hooks may be in front, so that "Enable Pilotfish in this shell" is on offer. */
  canEnable?: boolean
  branch?: string
  /** Stopped and background jobs, as of the last prompt. */
  jobs: number
  /** What the agent has running in the background. */
  agentJobs: { id: number; command: string }[]
  commandCount: number
  level: ApprovalLevel
  staging: Staging
  /** Of the command on the line. A view sends it back with its keys, which may then act on that command. */
  stagedId?: number
  activity: Activity
  review: ReviewState
  isolation?: IsolationInfo
  isPrivate: boolean
  /** The labels of what will go with the next message. */
  attachments: string[]
  /** Of the conversation. */
  spending: Spending
  /** How much of its budget the last request took. */
  lastRequest?: { tokens: number; budgetTokens: number }
  /** Something that the user should know about how this pane started. */
  notice?: string
}

/** The command or program that has the terminal, or undefined at a prompt. */
export function runningIn(state: ShellState): string | undefined {
  if (state.kind === 'running') return state.command || 'a command'
  return state.kind === 'unintegrated' ? state.program : undefined
}

/** What closing the pane would cut short, in words, or undefined if it is idle. */
export function workInProgress({ state, activity, jobs, agentJobs }: PaneInfo): string | undefined {
  const running = runningIn(state)
  if (running) return running
  if (isGoal(activity)) return 'a goal'
  if (agentJobs[0]) return agentJobs[0].command
  if (jobs > 0) return jobs === 1 ? 'a background job' : `${jobs} background jobs`
  return undefined
}
