import { programName } from '../shell/dialect'
import { simpleCommands, type Word } from './simple-commands'

/** How a program treats the words that are not flags. */
const PROGRAMS = {
  /** All are paths, even right after a flag. */
  paths: 'cd pushd rmdir rm cat ls wc unlink',
  /** All are paths, but a flag may take a value. */
  reads:
    'less more bat head tail stat file du tree diff cmp sort open xdg-open vi vim nvim nano emacs hx micro code subl',
  /** The first is a path, and the others are for that script. */
  runs: 'source . python python2 python3 node ruby perl php bash sh zsh fish tsx',
  copies: 'cp mv ln rsync scp install',
  /** The first is a pattern or a mode. */
  filters: 'grep egrep fgrep rg ag sed awk jq chmod chown chgrp',
  /** A bare word is a subcommand, a task or a package, whatever folder has the same name. */
  tasks:
    'npm npx pnpm yarn bun deno cargo go pip pip3 uv poetry gradle gradlew mvn just rake gh brew apt apt-get systemctl',
  /** They create what they name, or mean another machine, or no path at all. */
  none: `mkdir touch tee mkfifo mktemp zip ssh mosh docker podman docker-compose kubectl adb echo printf export alias
    unset set which type man make gmake curl wget test [`,
}
const HABITS = new Map(
  Object.entries(PROGRAMS).flatMap(([habit, names]) => names.split(/\s+/).map((name) => [name, habit] as const)),
)
const MOVERS = new Set(['cd', 'pushd', 'popd', 'z'])

/** How likely a word is to be a path that must exist, given only its place. */
type Place = 'path' | 'likely' | 'open' | 'name' | 'never'
/** What such a word must look like where nothing says whether it existed. */
const SHAPED = /\/|\.[A-Za-z]\w*$|^\.\w/
const CLEARLY_PATH = /^(?:\.\.?|~)\/|^[^@].*\/.*\.[A-Za-z]\w{0,4}$/

const PLAIN = /^(?:~\/|[\w./@\u00a1-\uffff])[\w.,/@+\u00a1-\uffff-]*$/
/** Numbers, folders that are always there, ranges of commits and Go's `./...`. */
const NO_PATH = /^[\d./]*$|[^/]\.\.|\.\.[^/]/
const OUTPUT_FLAG = /^(?:-[oO]|--?out(?:put)?(?:-?(?:dir|file))?|--target-dir(?:ectory)?)$/i
const FILTER_FLAG_WITH_VALUE = /^(?:-[ABCmtTg]|--(?:type|glob|include|exclude|exclude-dir|context))$/
/** Past a substitution, a group, a comment or a here-document, words are not what they seem. */
const UNREADABLE = /^(?:#|[^'"]*[(`])/

/**
 * The words of a command that name paths which must exist for it to work. When in doubt a word is left out, because a
 * wrong one hides a good line. `existed` tells what was there just before the command ran.
 */
export function pathWords(words: string[], existed?: (word: string) => boolean): string[] {
  const line = words.join(' ')
  const found: string[] = []
  const consider = ({ text, start }: Word, place: Place) => {
    if (place === 'never' || !PLAIN.test(withoutSpacing(text)) || NO_PATH.test(text)) return
    const isWhole = (line[start - 1] ?? ' ') === ' ' && (line[start + text.length] ?? ' ') === ' '
    if (isWhole && !found.includes(text) && isNeeded(text, place, existed)) found.push(text)
  }
  let mayHaveCreated = false
  for (const { words: all, isPiped } of simpleCommands(line)) {
    // As in `make && ./app`.
    if (mayHaveCreated && !isPiped && !existed) break
    const end = all.findIndex(({ text, redirection }) => UNREADABLE.test(text) || redirection?.startsWith('<<'))
    const command = end < 0 ? all : all.slice(0, end)
    const [program, ...args] = command.filter(({ redirection }) => !redirection)
    const name = programName(program?.text ?? '')
    if (program?.text.includes('/')) consider(program, 'path')
    const texts = args.map(({ text }) => text)
    const places = name === 'git' ? gitPlaces(texts) : placesOf(name, texts)
    args.forEach((word, index) => consider(word, places[index] ?? 'never'))
    for (const word of command) if (word.redirection === '<') consider(word, 'path')
    if (end >= 0 || MOVERS.has(name)) break
    const onlyReads = HABITS.get(name) === 'paths' || (name === 'git' && texts[0] === 'add')
    mayHaveCreated ||= !onlyReads || command.length > args.length + 1
  }
  return found
}

/** A name that is quoted, or escaped, only for its spaces is as plain as any other. */
function withoutSpacing(word: string): string {
  return word.replace(/^(["'])(.*\.\w+|.*\/.*)\1$/, '$2').replace(/\\? /g, '_')
}

function isNeeded(word: string, place: Place, existed?: (word: string) => boolean): boolean {
  if (existed) return (place !== 'name' || SHAPED.test(word)) && existed(word)
  return place === 'path' || (place === 'likely' ? SHAPED.test(word) : place === 'open' && CLEARLY_PATH.test(word))
}

function placesOf(program: string, args: string[]): Place[] {
  const habit = HABITS.get(program)
  if (habit === 'none') return []
  if (habit === 'filters') return filterPlaces(args)
  // With -t the destination comes first.
  const last = args.includes('-t') ? args.indexOf('-t') + 1 : args.findLastIndex((arg) => !arg.startsWith('-'))
  const script = args.findIndex((arg) => !arg.startsWith('-'))
  return args.map((arg, index) => {
    const previous = args[index - 1] ?? ''
    const followsFlag = previous.startsWith('-') && previous !== '--'
    if (OUTPUT_FLAG.test(previous)) return 'never'
    switch (habit) {
      case 'paths':
        return 'path'
      case 'reads':
        return followsFlag ? 'likely' : 'path'
      case 'copies':
        if (index === last) return 'never'
        return program === 'cp' || program === 'mv' ? 'path' : 'name'
      case 'runs':
        if (/^-[mce]$/.test(previous)) return 'never'
        if (index !== script) return 'name'
        return followsFlag ? 'likely' : 'path'
      case 'tasks':
        if (/^(?:new|init|create|venv|run|get|install|add)$/.test(previous) && !arg.startsWith('.')) return 'name'
        return !followsFlag && SHAPED.test(arg) ? 'open' : 'name'
      default:
        return followsFlag ? 'name' : 'open'
    }
  })
}

function filterPlaces(args: string[]): Place[] {
  let hasPattern = args.includes('-e')
  return args.map((arg, index) => {
    const previous = args[index - 1] ?? ''
    const isEmptySuffix = arg === "''" && previous === '-i'
    if (arg.startsWith('-') || isEmptySuffix || previous === '-e' || FILTER_FLAG_WITH_VALUE.test(previous))
      return 'never'
    const place = hasPattern ? 'likely' : 'never'
    hasPattern = true
    return place
  })
}

function gitPlaces(args: string[]): Place[] {
  return args.map((_, index) => {
    if (index === 0) return 'never'
    switch (args[0]) {
      case 'add':
      case 'apply':
        return 'path'
      case 'mv':
        return index < args.length - 1 ? 'path' : 'never'
      case 'rm':
      case 'blame':
      case 'diff':
      case 'log':
        // A ref looks like a path, so only having existed tells them apart.
        return 'name'
      default:
        // Checkout and restore are how a file that is gone comes back.
        return 'never'
    }
  })
}
