import { PROVIDERS } from '../../preload/contract/models'
import type { Access } from '../../preload/contract/remote'
import type { StreamBatch } from '../../preload/contract/stream'
import { tildeFolder } from '../base/text'
import { exportConversation } from '../conversation/export'
import { findLocalServers } from '../llm/catalogue'
import { readLog } from '../storage/log-file'
import { enableIntegration } from '../terminal/enable-integration'
import { insertCode } from '../terminal/insert-code'
import { completeLine } from '../terminal/line-editor'
import type { Attachment } from '../terminal/pump'
import type { Typist } from '../terminal/stage'
import { reportDebug } from './debug-report'
import { openInEditor } from './editor'
import type { Handlers } from './handler-types'
import { createLayoutHandlers, type NativeWindow } from './layout-handlers'
import { deleteWeights, modelsAt, testModel } from './model-setup'
import type { Pane } from './pane'
import { createReviewHandlers } from './review-handlers'
import { createTerminalHandlers } from './terminal-handlers'
import type { Workspace } from './workspace'

const JOB_TAIL_LINES = 12

/** The view that a request came from. */
interface Requester {
  access: Access
  /** By pane. */
  attachments: Map<string, Attachment>
  hasPanel: boolean
  /** Aborts when the view has gone. */
  signal: AbortSignal
  /** Absent in a browser. */
  window?: NativeWindow
  stream(paneId: string, batch: StreamBatch): void
}

interface Typing {
  paneId: string
  stagedId?: number
}

/** The contract's one implementation. Terminal traffic that crosses a tab's closing on its way is dropped quietly. */
export function createHandlers(workspace: Workspace, view: Requester): Handlers {
  const { attachments } = view
  const { configuration, services, reach } = workspace
  const assistant = (paneId: string) => workspace.pane(paneId).assistant
  const job = (paneId: string, jobId: number) => workspace.findPane(paneId)?.terminal.jobs.find(jobId)
  /** Whatever is asked next is answered where this view shows it. */
  const desk = (paneId: string) => Object.assign(workspace.pane(paneId).desk, { hasPanel: view.hasPanel })
  const typist = ({ paneId, stagedId }: Typing): Typist => {
    if (attachments.get(paneId)?.role === 'plain') return 'plain'
    return stagedId === assistant(paneId).agent.stage.id ? 'aware' : 'unaware'
  }
  const type = (typing: Typing, keys: (pane: Pane) => string | Buffer) => {
    const pane = workspace.findPane(typing.paneId)
    if (!pane) return
    attachments.get(pane.id)?.takeControl()
    pane.desk.hasPanel = view.hasPanel
    pane.type(keys(pane), typist(typing))
  }
  let search: AbortController | undefined

  return {
    ...createLayoutHandlers(workspace, view.window),
    ...createReviewHandlers(workspace, view.signal),
    ...createTerminalHandlers(workspace),

    'view.setPanel': ({ isOpen }) => void (view.hasPanel = isOpen),

    'pane.dismissNotice': ({ paneId }) => workspace.pane(paneId).dismissNotice(),
    'shell.enable': ({ paneId }) => enableIntegration(workspace.pane(paneId).terminal),
    'pane.setPrivate': ({ paneId, isPrivate }) => workspace.pane(paneId).setPrivate(isPrivate),

    'terminal.attach': ({ paneId, attachment, role }) => {
      const screen = workspace.findPane(paneId)?.terminal.screen
      if (!screen) return
      attachments.get(paneId)?.detach()
      attachments.set(
        paneId,
        screen.attach(attachment, (batch) => view.stream(paneId, batch), view.access === 'view' ? 'passive' : role),
      )
    },
    'terminal.acknowledge': ({ paneId, attachment, offset }) => {
      const current = attachments.get(paneId)
      if (current?.id === attachment) current.acknowledge(offset)
    },
    'terminal.input': ({ data, binary, ...typing }) =>
      type(typing, () => (binary ? Buffer.from(data, 'latin1') : data)),
    'terminal.paste': ({ text, ...typing }) => type(typing, ({ terminal }) => terminal.asPaste(text)),
    'terminal.flip': ({ paneId }) => desk(paneId).router.flip(),
    'terminal.reply': ({ paneId, data }) => attachments.get(paneId)?.reply(data),
    'terminal.resize': ({ paneId, size, isOffer }) => {
      const attachment = attachments.get(paneId)
      if (isOffer) attachment?.offerSize(size)
      else if (attachment) attachment.takeControl(size)
      else workspace.findPane(paneId)?.terminal.resize(size)
    },
    'terminal.insert': ({ paneId, text }) => insertCode(workspace.pane(paneId).terminal, text),
    'terminal.acceptGhost': ({ key, ...typing }) => workspace.findPane(typing.paneId)?.acceptGhost(key, typist(typing)),

    'chat.ask': ({ paneId, text }) => desk(paneId).ask(text),
    'chat.stop': ({ paneId, reason }) => assistant(paneId).stop(reason),
    'chat.attachText': ({ paneId, text }) => assistant(paneId).briefing.attachText(text),
    'chat.attachCommand': ({ paneId, commandId }) => desk(paneId).attachCommand(commandId),
    'chat.detach': ({ paneId, index }) => assistant(paneId).briefing.detach(index),
    'chat.insert': ({ paneId }) => desk(paneId).insertLastCode(),
    'chat.aboutCommand': ({ paneId, offer, commandId }) => desk(paneId).takeOffer(offer, commandId),
    'context.read': async ({ paneId }) => ({
      ...(await assistant(paneId).briefing.report(assistant(paneId).hasGoal)),
      lastSuggestion: await workspace.pane(paneId).suggestions?.viewLastRequest(),
    }),

    'history.search': async ({ query }) => {
      search?.abort()
      const matches = await services.history.search(query, (search = new AbortController()).signal)
      return matches.map((match) => ({
        ...match,
        folder: match.folder && tildeFolder(match.folder, services.host.home),
      }))
    },
    'history.use': ({ paneId, text }) => completeLine(workspace.pane(paneId).terminal, text),
    'history.delete': ({ text }) => services.history.delete(text),

    'conversation.new': ({ paneId }) => assistant(paneId).switchTo(),
    'conversation.search': ({ query }) => services.archive.search(query),
    'conversation.open': ({ paneId, id }) => workspace.openConversation(paneId, id),
    'conversation.delete': ({ id }) => workspace.deleteConversation(id),
    'conversation.rename': ({ id, title }) => services.archive.rename(id, title),
    'conversation.export': ({ id, format }) => exportConversation(services.archive.read(id), format),

    'goal.start': async ({ paneId, text, isAuto }) =>
      void (await assistant(paneId).submit({ intent: 'goal', text, isAuto, isConfirmed: true })),
    'goal.confirm': ({ paneId, id }) => assistant(paneId).supervisor.confirm(id),
    'goal.approve': ({ paneId, id, decision }) => assistant(paneId).supervisor.decide(id, decision),
    'goal.answer': ({ paneId, id, text }) => assistant(paneId).supervisor.answer(id, text),
    'goal.retry': ({ paneId, id }) => assistant(paneId).supervisor.resume(id, true),
    'goal.cancelCall': ({ paneId, id, reason }) => assistant(paneId).cancelCall(id, reason),
    'goal.setLevel': ({ paneId, level }) => void (assistant(paneId).level = level),

    'job.stop': ({ paneId, jobId }) => void job(paneId, jobId)?.interrupt(),
    'job.read': ({ paneId, jobId }) => ({
      output: job(paneId, jobId)?.readOutput().split('\n').slice(-JOB_TAIL_LINES).join('\n') ?? '',
    }),

    'model.findLocal': () => findLocalServers(PROVIDERS),
    'model.list': (server) => modelsAt(server, services),
    'model.test': (model) => testModel(model, services),
    'model.setKey': async ({ baseUrl, apiKey }) => ({ keptIn: await configuration.setKey(baseUrl, apiKey) }),

    'weights.list': () => services.shelf.describe(),
    'weights.pull': ({ name }) => services.shelf.pull(name),
    'weights.cancel': ({ name }) => services.shelf.cancel(name),
    'weights.delete': ({ name }) => deleteWeights(name, services),

    'remote.invite': ({ access }) => reach.invite(access),
    'remote.withdraw': ({ code }) => void (reach.credentials.isInvited(code) && reach.credentials.withdraw()),
    'remote.setAccess': ({ id, access }) => reach.credentials.setAccess(id, access),
    'remote.revoke': ({ id }) => reach.credentials.revoke(id),
    'remote.readToken': () => ({ token: reach.credentials.ownerToken, url: reach.ownerUrl }),

    'debug.readLog': () => readLog(services.host),
    'debug.read': ({ profileSeconds }) => reportDebug(workspace, profileSeconds),

    'settings.edit': ({ beside }) => openInEditor(workspace, { file: configuration.ensureFile(), beside }),
    'settings.update': ({ changes }) => configuration.update(changes),
  }
}
