import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import fs from 'node:fs/promises'
import { promisify } from 'node:util'

// Linux is asked through /proc, which costs no process. Other systems are asked through ps and lsof.
const HAS_PROC = process.platform === 'linux'
const TCP_LISTEN = '0A'

export interface Foreground {
  /** The process group that has the terminal, which is also the id of its leader. */
  group: number
  commandLine: string
}

/** What runs in front on the terminal that `pid` belongs to. */
export async function foregroundOf(pid: number): Promise<Foreground | undefined> {
  const fields = HAS_PROC ? statFields(await read(`/proc/${pid}/stat`)) : undefined
  const group = Number(fields ? fields[5] : await ps('tpgid', pid))
  if (!(group > 0) || isOwnSession(Number(fields?.[3]))) return undefined
  const commandLine = HAS_PROC ? (await read(`/proc/${group}/cmdline`)).replaceAll('\0', ' ') : await ps('args', group)
  return { group, commandLine: commandLine.trim() }
}

export async function folderOf(pid: number): Promise<string | undefined> {
  if (HAS_PROC) return fs.readlink(`/proc/${pid}/cwd`).then((link) => link.replace(/ \(deleted\)$/, ''), nothing)
  return /^n(.+)$/m.exec(await run('lsof', ['-a', '-p', String(pid), '-d', 'cwd', '-Fn']))?.[1]
}

export async function childrenOf(pid: number): Promise<number[]> {
  const list = HAS_PROC ? await read(`/proc/${pid}/task/${pid}/children`) : await run('pgrep', ['-P', String(pid)])
  return list.split(/\s+/).filter(Boolean).map(Number)
}

/** The first child of the first child, and so on, if there is one yet. Only Linux can tell beyond a depth of 0. */
export function eldestDescendant(pid: number, depth: number): number | undefined {
  if (depth === 0) return pid
  try {
    const child = Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'), 10)
    return child > 0 ? eldestDescendant(child, depth - 1) : undefined
  } catch {
    return undefined
  }
}

interface Member {
  pid: number
  parent: number
  group: number
}

/** The live process groups on the terminal that the shell `leader` heads, other than its own. */
export async function groupsInSession(leader: number): Promise<number[]> {
  return groupsSince({ leader, groups: [] })
}

/** What was on a terminal at a prompt. `front` is the group of the shell that showed it, which may be a nested one. */
export interface Census {
  leader: number
  groups: number[]
  front?: number
}

export async function takeCensus(leader: number): Promise<Census> {
  const [groups, front] = await Promise.all([groupsInSession(leader), foregroundOf(leader)])
  return { leader, groups, front: front?.group }
}

/** Like `groupsInSession`, without the groups of the census, and without those that its jobs have started. */
export async function groupsSince({ leader, groups, front }: Census): Promise<number[]> {
  const members = HAS_PROC ? await membersFromProc(leader) : await membersFromPs(leader)
  const jobs = members.filter(({ group }) => group > 0 && group !== leader)
  const groupOf = new Map(jobs.map(({ pid, group }) => [pid, group]))
  const old = new Set(groups)
  // A Set's loop also visits what is added meanwhile.
  for (const elder of old) {
    if (elder === front) continue
    for (const { parent, group } of jobs) if (groupOf.get(parent) === elder) old.add(group)
  }
  return [...new Set(groupOf.values())].filter((group) => !old.has(group))
}

async function membersFromProc(shell: number): Promise<Member[]> {
  const entries = await listFromProc()
  // A confined shell is in its sandbox's session, where the sandbox has a group of its own.
  const session = entries.find(({ pid }) => pid === shell)?.session ?? shell
  if (isOwnSession(session)) return []
  return entries.filter((entry) => entry.session === session && entry.group !== session)
}

/** For a moment after it is forked, a shell is still in the session that we were started from, which is the user's. */
function isOwnSession(session: number): boolean {
  return HAS_PROC && session === Number(statFields(readFileSync('/proc/self/stat', 'utf8'))[3])
}

async function listFromProc(): Promise<(Member & { session: number })[]> {
  const pids = (await fs.readdir('/proc')).filter((name) => /^\d+$/.test(name))
  const entries = pids.map(async (pid) => {
    const [state, parent, group, session] = statFields(await read(`/proc/${pid}/stat`))
    return state === 'Z'
      ? []
      : { pid: Number(pid), parent: Number(parent), group: Number(group), session: Number(session) }
  })
  return (await Promise.all(entries)).flat()
}

/** Whether any process in the group listens on a TCP port. */
export async function isListening(group: number): Promise<boolean> {
  if (!HAS_PROC) return (await run('lsof', ['-a', '-g', String(group), '-iTCP', '-sTCP:LISTEN', '-t'])) !== ''
  for (const { pid } of (await listFromProc()).filter((entry) => entry.group === group)) {
    const listening = await listeningSockets(pid)
    for (const descriptor of (await fs.readdir(`/proc/${pid}/fd`).catch(nothing)) ?? []) {
      if (listening.has((await fs.readlink(`/proc/${pid}/fd/${descriptor}`).catch(nothing)) ?? '')) return true
    }
  }
  return false
}

/** Those of the network that the process is on, which in a sandbox is not ours. */
async function listeningSockets(pid: number): Promise<Set<string>> {
  const rows = `${await read(`/proc/${pid}/net/tcp`)}${await read(`/proc/${pid}/net/tcp6`)}`
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
  return new Set(rows.flatMap((fields) => (fields[3] === TCP_LISTEN ? `socket:[${fields[9] ?? ''}]` : [])))
}

async function membersFromPs(leader: number): Promise<Member[]> {
  const tty = (await ps('tty', leader)).trim()
  const table = tty ? await run('ps', ['-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=', '-t', tty]) : ''
  return Array.from(table.matchAll(/(\d+) +(\d+) +(\d+)/g), ([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }))
}

/** How the program in front has set the terminal to take input. */
export async function readInputMode(tty?: string): Promise<{ echoes: boolean; readsLines: boolean } | undefined> {
  const flags = tty ? (await run('stty', [HAS_PROC ? '-F' : '-f', tty, '-a'])).split(/\s+/) : []
  return flags.length > 1 ? { echoes: flags.includes('echo'), readsLines: flags.includes('icanon') } : undefined
}

/** Signals a process, or a group for a negative id. False if there is none. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    // To the system, 0 is our own group, -1 is every process, and 1 is init.
    return Math.abs(pid) > 1 && process.kill(pid, signal)
  } catch {
    return false
  }
}

/** The fields after the program's name, which may itself hold spaces and parentheses. */
function statFields(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ')
}

function ps(column: string, pid: number): Promise<string> {
  return run('ps', ['-o', `${column}=`, '-p', String(pid)])
}

// A process may end at any moment, so every failure here just means that there is nothing to tell.
function nothing(): undefined {
  return undefined
}

async function read(file: string): Promise<string> {
  return (await fs.readFile(file, 'utf8').catch(nothing)) ?? ''
}

async function run(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { timeout: 2000 }).catch(nothing))?.stdout ?? ''
}
