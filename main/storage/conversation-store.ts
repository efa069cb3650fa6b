import { z } from 'zod'
import type { ConversationSummary, Message } from '../../preload/contract/conversation'
import { Failure } from '../base/failure'
import { branchEndingAt, branchesBeside } from './branches'
import type { Backlog, Database } from './database'
import { wordsOf } from './history-match'
import { readMessages, storedBody } from './message-rows'
import { excerpt, fold, searchableText } from './message-search'
import { storedText, type Sql } from './sql'
import { detachSpending } from './usage-ledger'

const MAX_RESULTS = 100

const SUMMARY = `CAST(id AS BLOB) AS id, CAST(title AS BLOB) AS title, CAST(folder AS BLOB) AS folder,
  CAST(updated_at AS INTEGER) AS updatedAt,
  (SELECT count(*) FROM messages WHERE conversation_id = conversations.id) AS messageCount`

const summaryRow = z.object({
  id: storedText,
  title: storedText,
  folder: storedText,
  updatedAt: z.number(),
  messageCount: z.number(),
})

export interface Title {
  text: string
  /** By the user, so no message changes it. */
  isChosen: boolean
}

export interface StoredConversation {
  summary: ConversationSummary
  isRenamed: boolean
  /** The branch that ends at the newest message. */
  messages: Message[]
  earlierBranches: Message[][]
  draft: string
}

interface Addition {
  conversation: { id: string; folder: string; title?: Title }
  message: Message
  at: number
}

/** Every message is saved as it is added, so a crash loses none. One that the disk refuses is saved with a later one. */
export class ConversationStore {
  readonly #database: Database
  readonly #unsavedDrafts = new Map<string, string>()
  readonly #unsavedTitles = new Map<string, string>()
  #unsaved: Addition[] = []

  readonly #backlog: Backlog = {
    write: (sql) => {
      for (const addition of this.#unsaved) insert(sql, addition)
      for (const [id, draft] of this.#unsavedDrafts)
        sql.run('UPDATE conversations SET draft = ? WHERE id = ?', draft, id)
      for (const [id, text] of this.#unsavedTitles) setTitle(sql, id, { text, isChosen: true }, 'always')
    },
    clear: () => {
      this.#unsaved = []
      this.#unsavedDrafts.clear()
      this.#unsavedTitles.clear()
    },
  }

  constructor(database: Database) {
    this.#database = database
  }

  /** The first message creates the conversation, and an assistant's replaces the draft. A report is not stored. */
  append(conversation: Addition['conversation'], message: Message): void {
    if (message.role === 'report') return
    this.#unsaved.push({ conversation, message, at: Date.now() })
    if (message.role === 'assistant') this.#unsavedDrafts.set(conversation.id, '')
    this.#database.save(this.#backlog)
  }

  /** Keeps the part of an answer that has streamed in so far. */
  saveDraft(conversationId: string, text: string): void {
    this.#unsavedDrafts.set(conversationId, text)
    this.#database.save(this.#backlog)
  }

  rename(id: string, title: string): void {
    this.#unsavedTitles.set(id, title)
    this.#database.save(this.#backlog)
  }

  load(id: string): StoredConversation {
    const found = this.#database.read((sql) => {
      const [row] = sql.all(
        summaryRow.extend({ draft: storedText, isRenamed: z.number().transform(Boolean) }),
        `SELECT ${SUMMARY}, CAST(draft AS BLOB) AS draft, is_renamed AS isRenamed FROM conversations WHERE id = ?`,
        id,
      )
      return row && { ...row, all: readMessages(sql, id) }
    })
    if (!found) {
      const { problem } = this.#database
      throw new Failure(
        problem ? `Could not open that conversation. ${problem}` : 'That conversation has been deleted. Pick another.',
      )
    }
    const { draft, isRenamed, all, ...summary } = found
    const messages = branchEndingAt(all, all.length - 1)
    return { summary, isRenamed, messages, earlierBranches: branchesBeside(all, messages), draft }
  }

  /** Those of every branch in the order of storage, ending with any that the disk has yet to take. */
  allMessages(id: string): Message[] {
    const waiting = this.#unsaved.flatMap(({ conversation, message }) => (conversation.id === id ? message : []))
    return [...(this.#database.read((sql) => readMessages(sql, id)) ?? []), ...waiting]
  }

  /**
   * The newest conversations that hold every word of the query, in the title or on any branch. This scans the text, since a full-text index finds neither
   * a part of a word nor, with trigrams, the one or two characters that make a word in Chinese.
   */
  search(query: string): ConversationSummary[] {
    // The longest word is likely the rarest, so it rules out the most and makes the best excerpt.
    const words = wordsOf(query).map(({ text }) => text)
    const [longest] = words
    const results = this.#database.read((sql) =>
      sql
        .all(
          summaryRow,
          `SELECT ${SUMMARY} FROM conversations WHERE NOT EXISTS (
             SELECT 1 FROM json_each(?) AS word WHERE NOT instr(search_title, word.value) AND NOT EXISTS (
               SELECT 1 FROM messages WHERE conversation_id = conversations.id AND instr(search_text, word.value)))
           ORDER BY newest_message DESC LIMIT ${MAX_RESULTS}`,
          JSON.stringify(words),
        )
        .map((summary) => (longest ? { ...summary, excerpt: excerptOf(sql, summary.id, longest) } : summary)),
    )
    return results ?? []
  }

  /** Wipes the conversation from the disk. What it cost still counts toward its days. */
  delete(id: string): void {
    this.#database.erase('the conversation', (sql) => {
      sql.run('DELETE FROM conversations WHERE id = ?', id)
      detachSpending(sql, id)
      this.#unsaved = this.#unsaved.filter(({ conversation }) => conversation.id !== id)
      this.#unsavedDrafts.delete(id)
      this.#unsavedTitles.delete(id)
    })
  }
}

function insert(sql: Sql, { conversation, message, at }: Addition): void {
  const { id, parentId, ...body } = message
  sql.run(
    `INSERT INTO conversations (id, folder, updated_at) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at`,
    conversation.id,
    conversation.folder,
    at,
  )
  if (conversation.title) setTitle(sql, conversation.id, conversation.title, 'unless renamed')
  sql.run(
    'INSERT OR REPLACE INTO messages (conversation_id, id, parent_id, search_text, body) VALUES (?, ?, ?, ?, ?)',
    conversation.id,
    id,
    parentId,
    fold(searchableText(body)),
    JSON.stringify(body),
  )
  // Conversations are ordered by this, since clocks tie and go back.
  sql.run('UPDATE conversations SET newest_message = last_insert_rowid() WHERE id = ?', conversation.id)
}

/** A message must not undo a rename that another process made. */
function setTitle(sql: Sql, id: string, { text, isChosen }: Title, when: 'always' | 'unless renamed'): void {
  sql.run(
    'UPDATE conversations SET title = ?, search_title = ?, is_renamed = ? WHERE id = ? AND (? OR NOT is_renamed)',
    ...[text, fold(text), isChosen ? 1 : 0, id, when === 'always' ? 1 : 0],
  )
}

function excerptOf(sql: Sql, conversationId: string, word: string): string {
  const [row] = sql.all(
    z.object({ body: storedBody }),
    `SELECT CAST(body AS BLOB) AS body FROM messages WHERE position =
       (SELECT min(position) FROM messages WHERE conversation_id = ? AND instr(search_text, ?))`,
    conversationId,
    word,
  )
  return row ? excerpt(searchableText(row.body), word) : ''
}
