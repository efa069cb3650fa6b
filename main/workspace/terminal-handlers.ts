import fs from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Command } from '../../preload/contract/pane'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { expandHome, OMISSION, stripControls, tildeFolder } from '../base/text'
import { quotePath } from '../shell/quoting'
import { insertCode } from '../terminal/insert-code'
import { editUnseen, fillEmptyLine } from '../terminal/line-editor'
import type { Terminal } from '../terminal/terminal'
import { openInEditor } from './editor'
import type { Handlers } from './handler-types'
import type { Workspace } from './workspace'

/** Enough of an output's beginning to tell it from the command above it. */
const HEAD_CHARS = 2000

/** The requests that act on what a terminal shows: its commands, its paths and its scrollback. */
export function createTerminalHandlers(workspace: Workspace) {
  const { host } = workspace.services
  const terminal = (paneId: string) => workspace.pane(paneId).terminal

  return {
    'terminal.setCell': ({ paneId, cell }) => workspace.findPane(paneId)?.terminal.screen.setCell(cell),
    'terminal.clear': ({ paneId }) => {
      const { screen, tracker, mover } = terminal(paneId)
      return mover.move(() => screen.clearAbove(tracker.promptTop))
    },
    'terminal.drop': ({ paneId, paths }) => {
      if (paths.some((file) => /\p{Cc}/u.test(file)))
        throw new Failure('That name holds a control character, which cannot be typed safely. Rename the file.')
      const pane = workspace.pane(paneId)
      const words = paths.map((file) => quotePath(file, pane.terminal.shellName, host.platform))
      pane.type(pane.terminal.asPaste(`${words.join(' ')} `))
    },

    'command.read': ({ paneId, commandId }) => terminal(paneId).log.find(commandId).text,
    'command.readOutput': ({ paneId, commandId }) => readWholeOutput(terminal(paneId), commandId),
    'command.rerun': ({ paneId, commandId }) => rerun(terminal(paneId), terminal(paneId).log.find(commandId), host),

    'file.find': ({ paneId, commandId, names }) => {
      const pane = workspace.pane(paneId)
      if (pane.info.host) return []
      const { log, tracker } = pane.terminal
      const folder = log.finished.find(({ id }) => id === commandId)?.cwd ?? tracker.cwd
      return Promise.all(names.map((name) => findFile(name, folder, host)))
    },
    'file.open': ({ paneId, ...place }) =>
      openInEditor(workspace, { ...place, beside: workspace.tabs.holding(paneId)?.id }),
  } satisfies Partial<Handlers>
}

/** The log cuts the middle out of a long output, which the scrollback may still hold. */
function readWholeOutput(terminal: Terminal, commandId?: number): string {
  const { id, output } = terminal.log.find(commandId)
  const block = output.includes(OMISSION) && terminal.conceal(terminal.screen.readBlock(id))
  return block ? block.slice(Math.max(0, block.indexOf(output.slice(0, HEAD_CHARS)))) : output
}

async function rerun(terminal: Terminal, { text, cwd }: Command, { home }: Host): Promise<void> {
  const { tracker } = terminal
  if (!tracker.isEditing) throw new Failure('The shell is not at its prompt. Let the program end first.')
  if (terminal.shell?.plan.integration.kind !== 'hooks') {
    await insertCode(terminal, text)
    throw new Failure('This shell cannot say what is on its line. Check the command, and press Enter to run it.')
  }
  await editUnseen(terminal, async (write) => {
    if (!(await fillEmptyLine(terminal, write, stripControls(text))))
      throw new Failure('The command line is not empty. Clear it first.')
    if (cwd !== tracker.cwd)
      throw new Failure(`That command ran in ${tildeFolder(cwd, home)}. Press Enter to run it in this folder.`)
    write('\r')
  })
}

/** The regular file that a word or a `file:` link in the output stands for, or null. */
async function findFile(name: string, folder: string, { home }: Host): Promise<string | null> {
  const given = name.startsWith('file:') ? localPath(name) : expandHome(name, home)
  // Merely looking at a network share would send it the user's credentials.
  if (!given || /^[\\/]{2}/.test(given)) return null
  // A diff puts a/ and b/ before its paths.
  for (const candidate of new Set([given, given.replace(/^[ab]\//, '')])) {
    const file = path.resolve(folder, candidate)
    if ((await fs.stat(file).catch(() => undefined))?.isFile()) return file
  }
  return null
}

function localPath(link: string): string | undefined {
  try {
    const { hostname, pathname } = new URL(link)
    return ['', os.hostname().toLowerCase()].includes(hostname) ? fileURLToPath(`file://${pathname}`) : undefined
  } catch {
    return undefined
  }
}
