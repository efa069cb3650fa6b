import { z } from 'zod'
import { APPROVAL_LEVELS, type Decision } from './approval'
import { BUILT_IN, type ModelShelf } from './built-in-models'
import { changeSource, fileId, lineComment, restoreChoice, restoreScope, restoreWay, revision } from './changes'
import type { ChangeSet, FileDiff, ProjectInfo, RestoreOutcome, RestorePreview, WaitingClone } from './changes'
import type { ContextReport } from './context'
import type { ConversationSummary, Message } from './conversation'
import { MAX_PROFILE_SECONDS, type DebugReport } from './debug'
import type { HistoryMatch } from './history'
import type { LocalServer } from './models'
import { deviceAccess, type Invitation } from './remote'
import { settingsSchema } from './settings'
import { MAX_SIZE } from './pane'
import { VIEW_ROLES } from './stream'

const MAX_INPUT_CHARS = 4_000_000
/** The model's budget usually refuses a message long before this does. */
const MAX_MESSAGE_CHARS = 1_000_000

export const id = z.string().min(1).max(64)
export const size = z.object({ cols: z.int().min(2).max(MAX_SIZE.cols), rows: z.int().min(1).max(MAX_SIZE.rows) })
const cellPixels = z.number().min(1).max(1000)
const filePath = z.string().min(1).max(4096)
const keys = z.string().max(MAX_INPUT_CHARS, 'That is too much to paste at once. The limit is 4 million characters.')
export const message = z
  .string()
  .trim()
  .min(1, 'The message is empty.')
  .max(MAX_MESSAGE_CHARS, 'That message is too long. The limit is a million characters.')
const decision = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('run'), command: keys.regex(/\S/, 'The command is empty.').optional() }),
  z.object({ kind: z.literal('always') }),
  z.object({ kind: z.literal('decline'), reason: message.optional() }),
]) satisfies z.ZodType<Decision>
const pane = z.object({ paneId: id })
const tab = z.object({ tabId: id })
const profileName = z.string().min(1).max(200)
/** With no id, the last command. */
const command = pane.extend({ commandId: z.int().optional() })
const fileIds = z.array(fileId).min(1, 'Choose a file to commit.')
const apiKey = z
  .string()
  .trim()
  .max(8192)
  .regex(/^[!-~]*$/, 'That key holds a space or an unusual character. Copy it again.')
const baseUrl = z.url({ protocol: /^https?$/, error: 'The address must start with http:// or https://.' }).max(2048)
/** With no key, the one that is kept for the server is used. */
const server = z.object({ baseUrl, apiKey: apiKey.optional() })

/** The user's own words, which the model is told. */
const reason = z.string().trim().max(20_000).optional()

/** `stagedId` is the pane's, as the view had it when the keys were pressed. */
const typing = pane.extend({ stagedId: z.int().optional() })

/** Everything that a view can ask of main, and the shape that main holds it to. */
export const requestSchemas = {
  /** While this view's panel does not show the chat, what is asked in it is answered in the terminal. */
  'view.setPanel': z.object({ isOpen: z.boolean() }),

  /** These act on the desktop window that the view is in, and fail in a browser. */
  'window.perform': z.object({ action: z.enum(['close', 'quit', 'fullScreen', 'focus', 'copy', 'paste']) }),
  /** Opens the native menus at a point of the page, where the platform has no bar for them. */
  'window.showMenu': z.object({ x: z.int(), y: z.int() }),

  /** Opens a tab after `beside`, in that tab's folder, and in its window or a new one. */
  'tab.open': z.object({
    beside: id.optional(),
    profile: profileName.optional(),
    isInNewWindow: z.boolean().optional(),
  }),
  /** Brings back the tab or pane that was closed last, with new shells. */
  'tab.reopen': z.object({ beside: id.optional() }),
  'tab.close': tab,
  'tab.select': tab,
  /** An empty name gives the tab its pane's title again. */
  'tab.rename': tab.extend({ name: z.string().trim().max(200) }),
  /** `index` counts among the tabs of the window, which is the tab's own unless one is named. */
  'tab.move': tab.extend({ index: z.int().min(0), windowId: id.optional() }),
  'tab.detach': tab,
  'tab.resizeSplit': tab.extend({ splitId: id, ratio: z.number().min(0).max(1) }),
  'profile.list': z.object({}),

  /** Opens a tab behind the current one. With a revision it is an isolated tab, on a clone at that commit. */
  'pane.open': z.object({
    cwd: filePath.optional(),
    shell: filePath.optional(),
    revision: revision.optional(),
    hasNetwork: z.boolean().optional(),
  }),
  'pane.split': pane.extend({ direction: z.enum(['row', 'column']) }),
  'pane.focus': pane,
  'pane.toggleZoom': pane,
  /** With the last pane goes its tab. */
  'pane.close': pane,
  /** Brings the hooks into the shell that is in front, as inside ssh. */
  'shell.enable': pane,
  /** Starts a new shell in a pane whose shell has ended. */
  'pane.restart': pane,
  'pane.dismissNotice': pane,
  'pane.setPrivate': pane.extend({ isPrivate: z.boolean() }),

  'terminal.attach': pane.extend({ attachment: id, role: z.enum(VIEW_ROLES).optional() }),
  'terminal.acknowledge': pane.extend({ attachment: id, offset: z.int().min(0) }),
  /** What the user typed. With `binary`, each character is one byte, as in old-style mouse reports. */
  'terminal.input': typing.extend({ data: keys, binary: z.boolean().optional() }),
  'terminal.paste': typing.extend({ text: keys }),
  /** Forgets all that is above the prompt. */
  'terminal.clear': pane,
  /** Changes where Enter sends the command line. */
  'terminal.flip': pane,
  /** The terminal's own answer to a program's query. */
  'terminal.reply': pane.extend({ data: keys }),
  /** Sets the size, and makes this view the one that controls the pane. An offer waits while another view is in use. */
  'terminal.resize': pane.extend({ size, isOffer: z.boolean().optional() }),
  /** A character's cell in the controlling view, which decides how many rows an image takes. */
  'terminal.setCell': pane.extend({ cell: z.object({ width: cellPixels, height: cellPixels }) }),
  /** Types the paths of dropped files, quoted for the shell. */
  'terminal.drop': pane.extend({ paths: z.array(filePath).min(1).max(10_000) }),
  /** Puts text on the command line without running it. */
  'terminal.insert': pane.extend({ text: keys }),
  /** A key that may take the ghost text. If it does not, as when that no longer fits the line, the shell gets it. */
  'terminal.acceptGhost': typing.extend({ key: z.string().max(16) }),

  'command.read': command,
  'command.readOutput': command,
  'command.rerun': command,

  /** Looks words or `file:` links up in the folder that a command ran in, or with no id in the current one. */
  'file.find': pane.extend({ commandId: z.int().optional(), names: z.array(filePath).max(200) }),
  /** In the user's editor. */
  'file.open': pane.extend({ file: filePath, line: z.int().min(0).optional(), column: z.int().min(0).optional() }),

  /** During a goal, this steers it. */
  'chat.ask': pane.extend({ text: message }),
  /** Ends the answer or the goal under way. */
  'chat.stop': pane.extend({ reason }),
  'chat.attachText': pane.extend({ text: keys.regex(/\S/, 'Nothing is selected.') }),
  'chat.attachCommand': command,
  'chat.detach': pane.extend({ index: z.int().min(0) }),
  /** Puts the last answer's last code block on the command line. */
  'chat.insert': pane,
  /** `ask` takes the command's own text for a question. */
  'chat.aboutCommand': command.extend({ offer: z.enum(['explain', 'fix', 'ask']) }),
  'context.read': pane,

  'history.search': z.object({ query: z.string().max(1000) }),
  /** Puts a line on the command line, in place of a start of it. */
  'history.use': pane.extend({ text: keys }),
  'history.delete': z.object({ text: keys }),

  'conversation.new': pane,
  'conversation.search': z.object({ query: z.string().max(1000) }),
  'conversation.open': pane.extend({ id }),
  'conversation.delete': z.object({ id }),
  'conversation.export': z.object({ id, format: z.enum(['markdown', 'json']) }),
  'conversation.rename': z.object({ id, title: z.string().trim().min(1, 'The title is empty.').max(200) }),
  /** Goes back to just before a message, or with none to the start. What came after stays readable. */
  'conversation.rewind': pane.extend({ messageId: id.optional() }),
  /** The messages that a rewind left behind, given the last of them. */
  'conversation.readBranch': pane.extend({ lastId: id }),
  /** A better prompt, drafted from what went wrong from that message on. `hint` is the user's own view of that. */
  'conversation.suggestPrompt': pane.extend({ messageId: id.optional(), hint: z.string().max(20_000).optional() }),

  'changes.project': pane,
  'changes.list': pane.extend({ source: changeSource }),
  'changes.read': pane.extend({ source: changeSource, fileId }),
  'changes.readPatch': pane.extend({ source: changeSource }),
  /** They go as one message, which steers the goal or starts the next. */
  'changes.comment': pane.extend({ comments: z.array(lineComment).min(1).max(200) }),
  /** The files are among those of the working tree. */
  'commit.draft': pane.extend({ fileIds }),
  'commit.create': pane.extend({ fileIds, message }),

  'restore.preview': pane.extend({ scope: restoreScope }),
  /** From the file as it is to the file as it would be. */
  'restore.read': pane.extend({ scope: restoreScope, fileId, way: restoreWay }),
  'restore.run': pane.extend({ scope: restoreScope, choices: z.array(restoreChoice) }),

  /** Opens a tab beside this pane's, on a clone of its project, and starts the goal there. */
  'isolation.start': pane.extend({ text: message, hasNetwork: z.boolean() }),
  /** Makes the clone's branch one of the project's, and then finishes. */
  'isolation.keep': pane,
  /** Deletes the clone and closes the tab, unless something would be lost. The result is a sentence for each such thing. */
  'isolation.finish': pane,
  /** Deletes the clone, and closes the tab. */
  'isolation.discard': pane,
  'isolation.list': z.object({}),
  'isolation.reopen': z.object({ id }),

  /** What to know before a goal starts here. */
  'goal.foresee': pane,
  'goal.confirm': pane.extend({ id }),
  /** `isAuto` is for this goal only, and is not confirmed again. */
  'goal.start': pane.extend({ text: message, isAuto: z.boolean().optional() }),
  'goal.approve': pane.extend({ id, decision }),
  /** Ends one tool call, and the goal goes on. */
  'goal.cancelCall': pane.extend({ id, reason }),
  'goal.retry': pane.extend({ id }),
  'goal.setLevel': pane.extend({ level: z.enum(APPROVAL_LEVELS) }),
  'goal.answer': pane.extend({ id, text: message }),

  'job.stop': pane.extend({ jobId: z.int() }),
  'job.read': pane.extend({ jobId: z.int() }),

  'model.findLocal': z.object({}),
  'model.list': server,
  'model.test': server.extend({
    baseUrl: baseUrl.or(z.literal(BUILT_IN)),
    name: z.string().trim().min(1, 'Name a model first.').max(512),
  }),
  /** An empty key removes the one that is kept for the server. */
  'model.setKey': z.object({ baseUrl, apiKey }),

  'weights.list': z.object({}),
  /** Answers when the download ends. */
  'weights.pull': z.object({ name: id }),
  /** What has come so far stays. */
  'weights.cancel': z.object({ name: id }),
  'weights.delete': z.object({ name: id }),

  /** Withdraws any earlier invitation. */
  'remote.invite': z.object({ access: deviceAccess }),
  'remote.withdraw': z.object({ code: id }),
  'remote.setAccess': z.object({ id, access: deviceAccess }),
  'remote.revoke': z.object({ id }),
  'remote.readToken': z.object({}),

  'debug.readLog': z.object({}),
  'debug.read': z.object({ profileSeconds: z.int().min(1).max(MAX_PROFILE_SECONDS).optional() }),

  /** Opens the settings file in the user's editor, in a tab if that needs one. */
  'settings.edit': z.object({ beside: id.optional() }),
  'settings.update': z.object({ changes: settingsSchema.partial() }),
}

export type RequestName = keyof typeof requestSchemas
export type Params<Name extends RequestName> = z.infer<(typeof requestSchemas)[Name]>

/** Most requests return nothing: their effects reach every view as events. */
interface Results {
  'tab.open': { tabId: string }
  'tab.reopen': { tabId: string }
  /** The names of those in the settings, and then of those found on the machine. */
  'profile.list': string[]
  'pane.open': { paneId: string }
  'command.read': string
  'command.readOutput': string
  /** For each name its absolute path, or null if it is no file. Empty while the shell is another machine's. */
  'file.find': (string | null)[]
  'file.open': { tabId?: string }
  /** The last lines. */
  'job.read': { output: string }
  'context.read': ContextReport
  'history.search': HistoryMatch[]
  'conversation.search': ConversationSummary[]
  'conversation.export': { fileName: string; text: string }
  'conversation.readBranch': Message[]
  'conversation.suggestPrompt': string
  'changes.project': ProjectInfo
  'changes.list': ChangeSet
  'changes.read': FileDiff
  /** For `git apply`, with one character for each byte. */
  'changes.readPatch': string
  'commit.draft': string
  'commit.create': { id: string }
  'restore.preview': RestorePreview
  'restore.read': FileDiff
  'restore.run': RestoreOutcome
  'isolation.start': { tabId: string }
  'isolation.keep': { branch: string; leftovers: string[] }
  'isolation.finish': string[]
  'isolation.list': WaitingClone[]
  'isolation.reopen': { tabId: string }
  /** Each is a sentence or two: what undo would not cover, and why the goal cannot be isolated. */
  'goal.foresee': { uncovered?: string; noIsolation?: string }
  'remote.invite': Invitation
  /** The owner's, and the page's address with it. */
  'remote.readToken': { token: string; url: string }
  /** Its newest lines. */
  'debug.readLog': string
  'debug.read': DebugReport
  'settings.edit': { tabId?: string }
  'model.findLocal': LocalServer[]
  'model.list': string[]
  'weights.list': ModelShelf
  /** False if it was cancelled. */
  'weights.pull': boolean
  /** A sentence on how it went. A failure is one of the request. */
  'model.test': string
  'model.setKey': { keptIn?: 'keychain' | 'file' }
}
export type Result<Name extends RequestName> = Name extends keyof Results ? Results[Name] : undefined
