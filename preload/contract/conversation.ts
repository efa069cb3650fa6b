import type { Proposal } from './approval'

export interface ToolCall {
  id: string
  name: string
  /** JSON text exactly as the model wrote it, so possibly malformed. */
  arguments: string
  /** Fields that the provider added to the call and wants back with it. */
  extras?: Record<string, unknown>
}

/** What became of a tool call, as the user is shown it. */
export type Step =
  /** `exitCode` is unknown for a job that the user's shell ran in the background. */
  | {
      kind: 'ran'
      command: string
      exitCode?: number
      durationMs: number
      isReadOnly?: boolean
      isBackground?: boolean
      /** What the agent typed into it just before it ended. */
      keys?: string
    }
  | { kind: 'running'; command: string; isBackground: boolean }
  | { kind: 'interrupted'; command: string }
  | { kind: 'edited'; path: string; isNew: boolean; added: number; removed: number }
  | { kind: 'looked'; at: string }
  | { kind: 'sent-keys'; keys: string }
  | { kind: 'declined'; subject: string; reason?: string }
  /** A sound call that could not be carried out. */
  | { kind: 'failed'; subject: string; reason: string }
  /** Pilotfish closed during the call. */
  | { kind: 'cut-off'; subject: string }
  /** A call that made no sense. */
  | { kind: 'rejected'; reason: string }
  | { kind: 'skipped' }
  | { kind: 'asked'; question: string; answer: string }
  | { kind: 'finished'; success: boolean; summary: string; checked?: string }

/** What the user wants of a message. `command` asks for one command, to be put on the command line. */
export type Intent = 'question' | 'command' | 'goal' | 'steer'

/** A command, a selection or piped input that the user chose to send. */
export interface Attachment {
  label: string
  text: string
}

/** What a provider wants back with its reply, such as encrypted reasoning. Only the `source` that made it is sent it. */
export interface Replay {
  source: string
  data: unknown
}

export type MessageBody =
  /**
   * `context` is what the terminal had to tell when the message was sent, in blocks, the oldest first.
   * `prompt` is what the model gets in place of `text`.
   */
  | { role: 'user'; intent: Intent; text: string; prompt?: string; context: string[]; attachments?: Attachment[] }
  | { role: 'assistant'; text: string; calls: ToolCall[]; replay?: Replay }
  /** `text` is for the model and `step` for the user. `stepId` names the snapshots around a call that may change files. */
  | { role: 'tool'; callId: string; text: string; step: Step; stepId?: string }
  /** From Pilotfish to the model. Never shown to the user. */
  | { role: 'reminder'; text: string }
  /** From Pilotfish to the user. Never sent to a model. At a rewind, `earlierBranch` is the last message left behind. */
  | { role: 'notice'; tone: 'error' | 'info'; text: string; earlierBranch?: string }
  /** Help, Status or History, in Markdown. Never sent to a model, and never stored. */
  | { role: 'report'; text: string }

export type Message = MessageBody & { id: string; parentId: string | null }

export type UserMessage = Extract<MessageBody, { role: 'user' }>

export interface ConversationState {
  id: string
  /** Empty until there is a user message. */
  title: string
  messages: Message[]
  /** The part of an answer that has streamed in so far. */
  draft: string
}

/** What the AI is doing in a pane. All but the first two are stages of a goal. */
export type Activity =
  | { kind: 'idle' }
  | { kind: 'answering' }
  | { kind: 'thinking' }
  /** A goal is about to start at the Auto level for the first time. */
  | { kind: 'confirming'; id: string; goal: string }
  | { kind: 'running'; id: string; command: string }
  | { kind: 'approving'; id: string; proposal: Proposal }
  | { kind: 'asking'; id: string; question: string }
  /** The agent's command wants a password, which the user types in the terminal. */
  | { kind: 'password'; id: string; prompt: string }
  /** The provider failed, and the goal waits for Retry. */
  | { kind: 'paused'; id: string; reason: string }

export function isGoal({ kind }: Activity): boolean {
  return kind !== 'idle' && kind !== 'answering'
}

export function needsUser({ kind }: Activity): boolean {
  return kind === 'confirming' || kind === 'approving' || kind === 'asking' || kind === 'password' || kind === 'paused'
}

/** A stored conversation, as it is listed. */
export interface ConversationSummary {
  id: string
  /** Made from its first message, unless the user chose it. */
  title: string
  folder: string
  /** Milliseconds since 1970. */
  updatedAt: number
  /** On all its branches. */
  messageCount: number
  /** The text around the match, in the results of a search. */
  excerpt?: string
}
