import { posix } from 'node:path'
import { isInside } from '../base/paths'
import type { Invocation } from './invocations'
import { resolve } from './paths'
import type { Situation } from './situation'

const SYSTEM_FOLDER =
  /^(?:\/private)?\/(?:bin|boot|dev|etc|home|lib\w*|media|mnt|nix|opt|private|proc|root|run|sbin|snap|srv|sys|usr(?:\/(?:s?bin|include|lib\w*|local|share))?|var(?:\/lib)?|Applications|Library|System|Users|Volumes|[^/]*[*?[][^/]*)$/
const WINDOWS_FOLDER = /^\/[a-z]:(?:\/(?:windows(?:\/system32)?|program files[^/]*|programdata))?$/
const DISK = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d)/
const FORMATS = /^(?:mkfs(?:\..*)?|mke2fs|mkswap|newfs(?:_.*)?|wipefs|blkdiscard)$/
const POWER = /^(?:shutdown|reboot|halt|poweroff)$/
const WRITES_TO_OPERANDS = /^(?:tee|shred|fdisk|sfdisk|sgdisk|parted)$/
const UNKNOWN_VARIABLE = /^\$(?!\{?(?:HOME|PWD)\b)(?:\w+|\{\w+\})$/
const RECURSIVE_VERBS = new Map([
  ['rm', 'deletes'],
  ['chmod', 'changes the permissions of'],
  ['chown', 'changes the owner of'],
  ['chgrp', 'changes the group of'],
])

// A script of ten thousand `cd`s must cost no more for each word than a script of one.
const MAX_FOLDERS = 6
const MAX_PATH = 512

/** Why the text could do harm that nothing undoes, if it could. */
export function findCatastrophe(invocations: Invocation[], situation: Situation): string | undefined {
  const locate = createLocator(situation)
  let visited = [situation.cwd]
  let folders = visited
  for (const [index, invocation] of invocations.entries()) {
    const { words, programs, outputs, operator } = invocation
    const paths = (args: string[]) => args.flatMap((word) => folders.flatMap((folder) => locate(word, folder)))
    if (isForkBomb(invocation, invocations[index + 1])) return 'It looks like a fork bomb.'
    let reason = objectToDisks(paths(outputs))
    for (const [name, start] of programs) reason ??= objectToProgram(name, () => words.slice(start), paths, situation)
    if (reason) return reason

    const start = programs.get('cd') ?? programs.get('pushd')
    if (start !== undefined) {
      const target = words.slice(start).find((word) => !/^-./.test(word)) ?? '~'
      // With D unset, `cd "$D"` stays where it is and `cd $D` goes home, and both succeed.
      const targets = UNKNOWN_VARIABLE.test(target) ? ['.', '~', target] : [target]
      folders = target === '-' ? visited : [...new Set(paths(targets))].slice(0, MAX_FOLDERS)
      visited = [...new Set([situation.cwd, ...folders, ...visited])].slice(0, MAX_FOLDERS)
    }
    // Only `&&` proves that a cd worked: `cd build; rm -rf *` may well run where it started.
    if ((operator !== '&&' && operator !== '|') || folders.length === 0) folders = visited
  }
  return undefined
}

function objectToProgram(
  name: string,
  args: () => string[],
  paths: (args: string[]) => string[],
  situation: Situation,
): string | undefined {
  const has = (pattern: RegExp) => args().some((word) => pattern.test(word))
  const operands = () => args().filter((word) => word !== '' && !word.startsWith('-'))
  const harms = (verb: string, targets: string[]) => {
    const victim = paths(targets)
      .map((path) => describeVital(path, situation))
      .find(Boolean)
    return victim && `It ${verb} ${victim}.`
  }

  const verb = RECURSIVE_VERBS.get(name)
  if (verb) return has(name === 'rm' ? /^-[a-z]*r|^--r/i : /^-[a-zA-Z]*R|^--rec/) ? harms(verb, operands()) : undefined
  if (
    name === 'find' &&
    has(/^(?:-delete|rm)$/) &&
    !has(/^-(?:i?name|i?path|i?regex|empty|size|newer\w*|[acm](?:time|min))$/)
  ) {
    const words = args().filter((word) => !/^-[HLP]$/.test(word))
    const roots = words.slice(
      0,
      words.findIndex((word) => word.startsWith('-')),
    )
    return harms('deletes', roots.length > 0 ? roots : ['.'])
  }
  if (FORMATS.test(name) || (name === 'diskutil' && has(/^(?:erase|zero|partition|secureErase)/i)))
    return 'It erases a disk.'
  if (name === 'dd')
    return objectToDisks(paths(args().flatMap((word) => (word.startsWith('of=') ? word.slice(3) : []))))
  if (name === 'cp') return objectToDisks(paths(operands().slice(-1)))
  if (WRITES_TO_OPERANDS.test(name) && !has(/^(?:-l|--list)$/)) return objectToDisks(paths(operands()))
  if (POWER.test(name) || (name === 'systemctl' && has(POWER)) || (/^(?:tel)?init$/.test(name) && has(/^[06]$/)))
    return 'It shuts down or restarts the computer.'
  if (name === 'kill' && args().length > 1 && args().at(-1) === '-1') return 'It ends all of your processes.'
  return undefined
}

function objectToDisks(paths: string[]): string | undefined {
  const disk = paths.find((path) => DISK.test(path))
  return disk && `It writes straight to the disk ${disk}.`
}

function describeVital(path: string, { home, project }: Situation): string | undefined {
  // Everything in a folder is as bad as the folder.
  const names = path.split('/')
  while (/^(?:\.?\*+|\*\.\*|\.\[[!^]\.\]\*|\.\?+\*)$/.test(names.at(-1) ?? '')) names.pop()
  const folder = names.join('/') || '/'
  if (folder === '/') return 'everything on this computer'
  if (folder === home) return 'your home folder'
  if (folder === project) return 'the whole project'
  if (project !== undefined && folder === `${project}/.git`) return "the project's whole history"
  if (SYSTEM_FOLDER.test(folder) || WINDOWS_FOLDER.test(folder)) return `the system folder ${folder}`
  if (isInside(home, folder)) return `${folder}, which holds your home folder`
  return project !== undefined && isInside(project, folder) ? `${folder}, which holds the whole project` : undefined
}

/** A name piped into itself in the background, as in `:(){ :|:& };:`. */
function isForkBomb({ words, operator }: Invocation, next: Invocation | undefined): boolean {
  return operator === '|' && next?.operator === '&' && next.words.length === 1 && next.words[0] === words.at(-1)
}

/** The absolute paths that a word may stand for, both as written and with links resolved. */
function createLocator(situation: Situation): (word: string, folder: string) => string[] {
  const known = new Map<string, string[]>()
  return (word, folder) => {
    if (word.length + folder.length > MAX_PATH) return []
    const key = `${folder}\0${word}`
    const paths =
      known.get(key) ??
      expandBraces(word).flatMap((each) => {
        const path = each
          .replace(/^(?:~\+|\$PWD\b|\$\{PWD\})/, () => folder)
          .replace(/^(?:~[\w-]*|\$HOME\b|\$\{HOME(?::?[?-][^}]*)?\})/, () => situation.home)
          .replace(/\$USER\b|\$\{USER\}/, () => posix.basename(situation.home))
          // The classic accident: `rm -rf "$DIR"/*` with DIR unset.
          .replace(/^(?:\$\w+|\$\{\w+\})(?=\/)/, '')
        return [...new Set([posix.resolve(folder, path), resolve(path, folder, situation)])]
      })
    known.set(key, paths)
    return paths
  }
}

function expandBraces(word: string): string[] {
  const match = /\{([^{},]*,[^{}]*)\}/.exec(word)
  if (!match?.[1]) return [word]
  return [...new Set(match[1].split(','))].map((choice) => word.replace(match[0], () => choice))
}
