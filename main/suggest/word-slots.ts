import { programName } from '../shell/dialect'
import { simpleCommands } from './simple-commands'

/** Which branches make sense: those to move to, to compare or combine with, to delete, or to push and pull. */
export type BranchUse = 'switch' | 'revision' | 'delete' | 'transfer'

/** What kind of name a command takes next. */
export type Slot =
  | { kind: 'nothing' | 'program' | 'path' | 'folder' | 'script' | 'target' }
  | { kind: 'branch'; use: BranchUse; orPath?: boolean }

const STAND_IN = '_'
const TAKES_NO_PATH = /^(?:kill|pkill|killall|ssh|mosh|ping|man|which|type|export|unset|alias|sleep)$/

export function slotAfter(words: string[]): Slot {
  const line = [...words, STAND_IN].join(' ')
  const command = simpleCommands(line).at(-1)?.words ?? []
  const next = command.pop()
  // Otherwise an open quote or a backslash has made it a part of the word before.
  if (next?.text !== STAND_IN) return { kind: 'nothing' }
  if (next.redirection) return { kind: 'path' }
  const [program, ...args] = command.filter(({ redirection }) => !redirection).map(({ text }) => text)
  if (program === undefined) return { kind: 'program' }
  switch (programName(program)) {
    case 'cd':
    case 'pushd':
    case 'rmdir':
      return { kind: 'folder' }
    case 'git':
      return gitSlot(args)
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return { kind: /^run(?:-script)?(?: -s| --silent| --if-present)*$/.test(args.join(' ')) ? 'script' : 'path' }
    case 'make':
    case 'gmake':
      return makeSlot(args)
    default:
      return { kind: TAKES_NO_PATH.test(programName(program)) ? 'nothing' : 'path' }
  }
}

function makeSlot(args: string[]): Slot {
  if (args.at(-1) === '-C') return { kind: 'folder' }
  if (args.at(-1) === '-f') return { kind: 'path' }
  const usesAnotherMakefile = args.some((arg) => /^(?:-[Cf]|--(?:directory|file|makefile))/.test(arg))
  return { kind: usesAnotherMakefile ? 'nothing' : 'target' }
}

function gitSlot([subcommand, ...args]: string[]): Slot {
  if (subcommand === undefined) return { kind: 'nothing' }
  if (args.includes('--')) return { kind: 'path' }
  const operands = args.filter((arg) => !arg.startsWith('-')).length
  switch (subcommand) {
    case 'checkout':
    case 'switch':
      if (/^(?:-[bBcC]|--create|--orphan)$/.test(args.at(-1) ?? '')) return { kind: 'nothing' }
      return { kind: 'branch', use: operands === 0 ? 'switch' : 'revision', orPath: subcommand === 'checkout' }
    case 'merge':
    case 'rebase':
      return args.at(-1) === '-m' ? { kind: 'nothing' } : { kind: 'branch', use: 'revision' }
    case 'log':
    case 'diff':
      return { kind: 'branch', use: 'revision', orPath: true }
    case 'branch':
      return args.some((arg) => /^(?:-[dD]|--delete)$/.test(arg))
        ? { kind: 'branch', use: 'delete' }
        : { kind: 'nothing' }
    case 'push':
    case 'pull':
      return operands > 0 ? { kind: 'branch', use: 'transfer' } : { kind: 'nothing' }
    default:
      return { kind: 'path' }
  }
}
