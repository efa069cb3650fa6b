import path from 'node:path'
import type { Command } from 'commander'
import {
  BUILT_IN,
  BUILT_IN_MODELS,
  formatBytes,
  namesFile,
  SMALL_MODELS_CAVEAT,
  titleOf,
  type DownloadState,
} from '../../preload/contract/built-in-models'
import type { Host } from '../base/host'
import { onRequestToEnd } from '../base/signals'
import { toWorkspaceOptions } from './launch-options'
import { deleteWeights, testModel } from '../workspace/model-setup'
import { withServices, type Services } from '../workspace/services'
import { EXIT_INTERRUPTED } from './exit-status'
import { refuseStrayWord } from './stray-word'

const PROGRESS_MS = { terminal: 250, log: 10_000 }

/** `finish` takes the exit status. */
export function addModelCommands(command: Command, host: Host, finish: (status: number) => void): void {
  const add = (
    usage: string,
    description: string,
    act: (services: Services, name: string) => Promise<number> | number,
  ) =>
    command
      .command(usage)
      .description(description)
      .action(async (name: string) => finish(await withServices(host, async (services) => act(services, name))))
  add('list', 'list the built-in models', list)
  add('pull <name>', 'download one from huggingface.co, and use it if no model is set up', pull)
  add('use <name-or-file>', 'try one, or a GGUF file, and make it the main model', use)
  add('delete <name>', 'delete a download', async (services, name) => {
    await deleteWeights(name, services)
    console.log(`${services.shelf.find(name).title} is not on the disk any more.`)
    return 0
  })
  // Last, or the subcommands would inherit the allowance.
  command
    .helpCommand(true)
    .allowExcessArguments()
    .action(async () => {
      refuseStrayWord(command, 'pilotfish model --help lists them.')
      finish(await withServices(host, (services) => Promise.resolve(list(services))))
    })
}

function list({ shelf }: Services): number {
  const describe = (state: DownloadState) =>
    state.kind === 'ready'
      ? 'downloaded'
      : state.bytes > 0
        ? `${formatBytes(state.bytes)} downloaded`
        : 'not downloaded'
  for (const { name, bytes, memoryBytes, licence, about } of BUILT_IN_MODELS) {
    const facts = [
      formatBytes(bytes),
      `needs ${formatBytes(memoryBytes)} of memory`,
      licence,
      describe(shelf.stateOf(name)),
    ]
    console.log(`${name.padEnd(20)}${facts.join(', ')}\n${''.padEnd(20)}${about}`)
  }
  console.log(`\n${SMALL_MODELS_CAVEAT}`)
  return 0
}

async function pull(services: Services, name: string): Promise<number> {
  const { shelf, configuration } = services
  const { title, bytes } = shelf.find(name)
  const { isTTY } = process.stderr
  const showProgress = () => {
    const state = shelf.stateOf(name)
    if (state.kind !== 'downloading') return
    const line = state.bytes < bytes ? `${formatBytes(state.bytes)} of ${formatBytes(bytes)}` : 'verifying'
    process.stderr.write(isTTY ? `\r\x1b[K${title}: ${line}` : `${title}: ${line}\n`)
  }
  const timer = setInterval(showProgress, isTTY ? PROGRESS_MS.terminal : PROGRESS_MS.log)
  const stopListening = onRequestToEnd(() => void shelf.cancel(name))
  const isWhole = await shelf.pull(name).finally(() => {
    clearInterval(timer)
    stopListening()
    if (isTTY) process.stderr.write('\r\x1b[K')
  })
  if (!isWhole) {
    console.error('Stopped. Run this again, and it resumes.')
    return EXIT_INTERRUPTED
  }
  console.log(`${title} is downloaded and verified.`)
  if (!configuration.read().models.chat) return use(services, name)
  console.log(`To make it the main model, run: pilotfish model use ${name}`)
  return 0
}

async function use(services: Services, given: string): Promise<number> {
  const { configuration, host } = services
  const isFile = namesFile(given)
  const model = { baseUrl: BUILT_IN, name: isFile ? path.resolve(toWorkspaceOptions({}, host).cwd, given) : given }
  console.log(await testModel(model, services))
  configuration.update({ 'model.baseUrl': BUILT_IN, 'model.name': model.name })
  const { overrides } = configuration.read()
  console.log(
    `${titleOf(model)} is now the main model${overrides.length > 0 ? `, once you unset ${overrides.join(' and ')}` : ''}.`,
  )
  return 0
}
