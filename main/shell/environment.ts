import path from 'node:path'
import type { Environment, Host } from '../base/host'

/** Set by us, by Electron and Chromium, or by an AppImage. */
const FROM_THE_APP =
  /^(PILOTFISH_|ELECTRON_|CHROME_(DESKTOP|CRASHPAD_PIPE_NAME)$|(ORIGINAL_XDG_CURRENT_DESKTOP|APPIMAGE|APPDIR|ARGV0|OWD)$)/

/** These describe the terminal that launched us, and would mislead programs about this one. Settings for one stay. */
const FROM_ANOTHER_TERMINAL =
  /^(?!TMUX_TMPDIR$|\w+_CONFIG_)((TMUX|KITTY|WEZTERM|GHOSTTY|ALACRITTY|ITERM|KONSOLE|ZELLIJ|WT|GNOME_TERMINAL|LC_TERMINAL|TERM)(_|$)|(STY|WINDOW|WINDOWID|TERMCAP|VTE_VERSION|COLUMNS|LINES|OLDPWD|SHLVL|_)$)/

const FROM_NPM = /^(npm_|(NODE|INIT_CWD|COLOR)$)/

/** Windows ignores the case of a variable's name, and a copy of its environment does not. */
export function readVariable({ env, platform }: Pick<Host, 'env' | 'platform'>, name: string): string | undefined {
  if (platform !== 'win32') return env[name]
  return Object.entries(env).findLast(([key, value]) => value && key.toUpperCase() === name.toUpperCase())?.[1]
}

/** The user's own environment, as a shell should get it, with `given` on top. */
export function shellEnvironment(host: Host, given: Record<string, string> = {}): Record<string, string> {
  const { platform } = host
  const env = platform === 'win32' ? withOneSpelling(host.env) : host.env
  const own = withoutAppImage(withoutChromium(withoutNpm(env, platform)))
  const kept = Object.entries(own).flatMap(([name, value]): [string, string][] =>
    value === undefined || FROM_THE_APP.test(name) || FROM_ANOTHER_TERMINAL.test(name) ? [] : [[name, value]],
  )
  const whole = {
    ...Object.fromEntries(kept),
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: 'pilotfish',
    ...given,
    ...utf8Locale({ ...env, ...given }, platform),
  }
  return platform === 'win32' ? withOneSpelling(whole) : whole
}

/** On Windows `Path` and `PATH` are one variable, so the later value counts. Those that we read get our spelling. */
function withOneSpelling<Value>(env: Record<string, Value>): Record<string, Value> {
  const spelt = Object.entries(env).map(([name, value]) => ({ name, value, key: name.toUpperCase() }))
  const last = new Map(spelt.map((variable) => [variable.key, variable]))
  return Object.fromEntries(
    [...last].map(([key, { name, value }]) => [/^(PATH|WSLENV)$/.test(key) ? key : name, value]),
  )
}

/** Undoes what `npm start` and `npx` add. Without them, an `npm_config_` variable is the user's own and stays. */
function withoutNpm(env: Environment, platform: NodeJS.Platform): Environment {
  if (!env.npm_execpath) return env
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => !FROM_NPM.test(name)))
  const paths = platform === 'win32' ? path.win32 : path.posix
  // npm puts every node_modules/.bin above the project first, and then its node-gyp-bin.
  const folders = env.PATH?.split(paths.delimiter)
  const lastAdded = folders?.findLastIndex((folder) => paths.basename(folder) === 'node-gyp-bin') ?? -1
  // npm also exports its default editor, which the user's profile sets again if it really is their choice.
  const EDITOR = /^(vi|.*\bnotepad\.exe)$/.test(env.EDITOR ?? '') ? undefined : env.EDITOR
  return { ...own, EDITOR, PATH: folders?.slice(lastAdded + 1).join(paths.delimiter) }
}

function withoutChromium(env: Environment): Environment {
  // Electron poses as Unity on some desktops, and keeps the real name here, or the word "undefined" for none.
  const desktop = env.ORIGINAL_XDG_CURRENT_DESKTOP ?? env.XDG_CURRENT_DESKTOP
  // Chromium's way of saying that there is no session bus, which other programs take for a broken address.
  const bus = env.DBUS_SESSION_BUS_ADDRESS
  return {
    ...env,
    XDG_CURRENT_DESKTOP: desktop === 'undefined' ? undefined : desktop,
    DBUS_SESSION_BUS_ADDRESS: bus === 'disabled:' ? undefined : bus,
  }
}

function withoutAppImage(env: Environment): Environment {
  const { APPDIR } = env
  if (!APPDIR) return env
  const outside = (list?: string) =>
    list
      ?.split(':')
      .filter((folder) => folder && !folder.startsWith(APPDIR))
      .join(':') || undefined
  const lists = ['PATH', 'LD_LIBRARY_PATH', 'XDG_DATA_DIRS', 'GSETTINGS_SCHEMA_DIR']
  return { ...env, ...Object.fromEntries(lists.map((name) => [name, outside(env[name])])) }
}

/** The screen speaks only UTF-8. Whichever variable decides the encoding is corrected if it says otherwise. */
function utf8Locale(env: Environment, platform: NodeJS.Platform): Record<string, string> {
  const name = ['LC_ALL', 'LC_CTYPE'].find((candidate) => env[candidate]) ?? 'LANG'
  if (platform === 'win32' || /utf-?8/i.test(env[name] ?? '')) return {}
  return { [name]: platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' }
}
