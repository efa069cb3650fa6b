import { z } from 'zod'
import type { ConversationSummary, Message, ToolCall } from '../../preload/contract/conversation'
import { Failure } from '../base/failure'
import { parseJson } from '../base/json'
import { revealInvisible } from '../base/text'
import { branchEndingAt } from '../storage/branches'
import type { ConversationStore, StoredConversation } from '../storage/conversation-store'
import { missingMessage, type Conversation } from './conversation'
import type { Hide, Secrets } from './secrets'
import { oneLine, titleOf } from './title'

/** A crash loses at most this much of an answer. */
const SAVE_DRAFT_MS = 500
/** Ids, kinds and what a provider wants back unchanged. */
const NOT_TEXT = new Set(['id', 'parentId', 'callId', 'stepId', 'earlierBranch', 'role', 'replay', 'extras'])

const CUT_BY_QUIT = 'Pilotfish closed before this call had a result. It may or may not have taken effect.'

const targetSchema = z.object({ cmd: z.string().optional(), path: z.string().optional() })

/** Keeps conversations in the store as they grow, with the same secrets hidden as from a model. */
export class Archive {
  readonly #store: ConversationStore
  readonly #secrets: Secrets
  /** Held weakly, so that a closed pane's conversation can go. */
  #live: WeakRef<Conversation>[] = []

  constructor(store: ConversationStore, secrets: Secrets) {
    this.#store = store
    this.#secrets = secrets
  }

  record(conversation: Conversation, folder: () => string): void {
    let timer: NodeJS.Timeout | undefined
    this.#live = [...this.#live.filter((each) => each.deref()), new WeakRef(conversation)]
    conversation.onMessage((message) => {
      const concealed = this.#concealed(message)
      const isOpening = conversation.messages.find(({ role }) => role === 'user') === message
      if (concealed.role === 'user' && isOpening && !conversation.title?.isChosen)
        conversation.retitle({ text: titleOf(concealed), isChosen: false })
      this.#store.append({ id: conversation.id, folder: folder(), title: conversation.title }, concealed)
    })
    conversation.onDraft(() => {
      timer ??= setTimeout(() => {
        timer = undefined
        if (conversation.draft) this.#store.saveDraft(conversation.id, this.#secrets.hider()(conversation.draft))
      }, SAVE_DRAFT_MS).unref()
    })
  }

  /** Loads a stored conversation into a live one, and closes whatever a crash left open, so that it can go on. */
  reopen(id: string, conversation: Conversation): void {
    const { summary, isRenamed, messages, draft } = this.#store.load(id)
    conversation.replace(id, messages, { text: summary.title, isChosen: isRenamed })
    for (const call of conversation.openCalls) {
      const step = { kind: 'cut-off', subject: subjectOf(call) } as const
      conversation.append({ role: 'tool', callId: call.id, text: CUT_BY_QUIT, step })
    }
    if (!draft) return
    conversation.append({ role: 'assistant', text: draft, calls: [] })
    conversation.append({ role: 'notice', tone: 'info', text: 'Pilotfish closed before this answer had ended.' })
  }

  read(id: string): StoredConversation {
    return this.#store.load(id)
  }

  /** The branch that ends at `lastId`, from where it left the current one. */
  readBranch(conversationId: string, lastId: string): Message[] {
    const all = this.#store.allMessages(conversationId)
    const last = all.findIndex(({ id }) => id === lastId)
    if (last < 0) throw new Failure('That earlier branch is no longer stored. Go on with the current one.')
    const current = new Set(branchEndingAt(all, all.length - 1).map(({ id }) => id))
    return branchEndingAt(all, last).filter(({ id }) => !current.has(id))
  }

  /** That message and all that were stored after it, on any branch, in that order. With no id, all of them. */
  storedFrom(conversation: Conversation, messageId?: string): Message[] {
    const stored = this.#store.allMessages(conversation.id)
    const storedIds = new Set(stored.map(({ id }) => id))
    // What the store lacks went with a file that it had to give up, so it is older than what the store has.
    const all = [...conversation.messages.filter(({ id, role }) => role !== 'report' && !storedIds.has(id)), ...stored]
    if (messageId === undefined) return all
    const report = conversation.messages.find(({ id, role }) => id === messageId && role === 'report')
    // A report is not stored, but its parent was the newest message that was.
    if (report) return all.slice(all.findIndex(({ id }) => id === report.parentId) + 1)
    const index = all.findIndex(({ id }) => id === messageId)
    if (index < 0) throw missingMessage()
    return all.slice(index)
  }

  /** The title then stays, whatever becomes of the first message. */
  rename(id: string, title: string): void {
    const text = oneLine(this.#secrets.hider()(title))
    if (!text) throw new Failure('The title is empty. Type a few words.')
    const live = this.#live.map((each) => each.deref()).find((conversation) => conversation?.id === id)
    // Fails for one that has been deleted. A live one may have nothing stored yet.
    if (!live) this.#store.load(id)
    this.#store.rename(id, text)
    live?.retitle({ text, isChosen: true })
  }

  search(query: string): ConversationSummary[] {
    return this.#store.search(query)
  }

  delete(id: string): void {
    this.#store.delete(id)
  }

  #concealed(message: Message): Message {
    const copy = structuredClone(message)
    hideIn(copy, this.#secrets.hider())
    return copy
  }
}

function hideIn(holder: object, hide: Hide): void {
  const entries: [string, unknown][] = Object.entries(holder)
  for (const [key, value] of entries) {
    if (NOT_TEXT.has(key)) continue
    if (typeof value === 'object' && value !== null) hideIn(value, hide)
    else if (typeof value === 'string')
      Reflect.set(holder, key, key === 'arguments' ? hideInJson(value, hide) : hide(value))
  }
}

/** Secrets are told by the lines that they stand on, which JSON's escapes would disguise. */
function hideInJson(json: string, hide: Hide): string {
  const parsed = parseJson(json)
  if (parsed === undefined) return hide(json)
  const hidden = JSON.stringify(parsed, (_, value: unknown) => (typeof value === 'string' ? hide(value) : value))
  return hidden === JSON.stringify(parsed) ? json : hidden
}

/** What the user would have to check. */
function subjectOf({ name, arguments: json }: ToolCall): string {
  const { cmd, path } = targetSchema.safeParse(parseJson(json)).data ?? {}
  return revealInvisible(cmd ?? (path ? `${name} ${path}` : name))
}
