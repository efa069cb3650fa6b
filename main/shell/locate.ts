import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Host } from '../base/host'
import { expandHome } from '../base/text'
import { readVariable } from './environment'

/** A program from the Microsoft Store is on PATH as a kind of link that stat cannot follow. */
const IN_WINDOWS_APPS = /\\Microsoft\\WindowsApps\\/i
const USUAL_ENDINGS = '.COM;.EXE;.BAT;.CMD'

export function defaultShell(host: Host, exists = isProgram): string {
  if (host.platform !== 'win32') return host.env.SHELL || accountShell() || '/bin/sh'
  const found = ['pwsh', 'powershell'].flatMap((name) => programCandidates(name, host)).find(exists)
  return found ?? readVariable(host, 'ComSpec') ?? 'cmd.exe'
}

/** The full path of a program that can be run, given a path, a `~/` path or a name on PATH. */
export function findProgram(program: string, host: Host): string | undefined {
  return programCandidates(program, host).find(isProgram)
}

/** The files that a program's name may stand for, in the order in which the system tries them. */
export function programCandidates(program: string, host: Host): string[] {
  const isWindows = host.platform === 'win32'
  const paths = isWindows ? path.win32 : path.posix
  const expanded = expandHome(program, host.home)
  const onPath = (readVariable(host, 'PATH') ?? '').split(paths.delimiter).filter(Boolean)
  const folders = /[\\/]/.test(expanded) ? [''] : isWindows ? onPath.map((each) => each.replaceAll('"', '')) : onPath
  const endings = isWindows ? windowsEndings(expanded, host) : ['']
  return folders.flatMap((folder) => endings.map((ending) => paths.resolve(folder, expanded + ending)))
}

/** A bare name is never tried as it is: beside `npm.cmd` lies an `npm` for Git Bash, which Windows cannot run. */
function windowsEndings(program: string, host: Host): string[] {
  const endings = (readVariable(host, 'PATHEXT') ?? USUAL_ENDINGS).toLowerCase().split(';').filter(Boolean)
  return [...(path.win32.extname(program) ? [''] : []), ...endings]
}

function isProgram(file: string): boolean {
  if (!IN_WINDOWS_APPS.test(file)) return isEnterable(file, 'isFile')
  try {
    return !fs.lstatSync(file).isDirectory()
  } catch {
    return false
  }
}

export function isUsableFolder(folder: string): boolean {
  return isEnterable(folder, 'isDirectory')
}

/** The folder itself, or else the closest one above it that still exists. */
export function nearestFolder(folder: string): string {
  const parent = path.dirname(folder)
  return isUsableFolder(folder) || parent === folder ? folder : nearestFolder(parent)
}

function isEnterable(file: string, kind: 'isFile' | 'isDirectory'): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    return fs.statSync(file)[kind]()
  } catch {
    return false
  }
}

function accountShell(): string | null {
  try {
    return os.userInfo().shell
  } catch {
    // A container may run under a user id that has no account.
    return null
  }
}
