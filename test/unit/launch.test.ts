import { describe, expect, test } from 'vitest'
import { shellEnvironment } from '../../main/shell/environment'
import { planLaunch } from '../../main/shell/launch-plan'

const host = (env = {}, platform = 'linux', appRoot = '/app') => ({ appRoot, env, home: '/home/u', platform })
const OURS = { TERM: 'xterm-256color', COLORTERM: 'truecolor', TERM_PROGRAM: 'pilotfish' }

describe("a shell's environment", () => {
  test('loses what npm, Electron, Pilotfish and another terminal added', () => {
    const own = {
      HOME: '/home/u',
      LANG: 'de_DE.UTF-8',
      OPENAI_API_KEY: 'theirs',
      TERMINFO: '/t',
      TMUX_TMPDIR: '/sockets',
      KITTY_CONFIG_DIRECTORY: '/k',
      NPM_CONFIG_PREFIX: '/p',
    }
    const added = {
      npm_execpath: '/npm-cli.js',
      npm_config_cache: '/c',
      INIT_CWD: '/',
      NODE: '/node',
      EDITOR: 'vi',
      ELECTRON_RUN_AS_NODE: '1',
      PILOTFISH_TOKEN: 'secret',
      TMUX: '/socket',
      TERM_PROGRAM_VERSION: '3',
      PATH: '/app/node_modules/.bin:/node_modules/.bin:/npm/lib/node-gyp-bin:./node_modules/.bin:/bin',
    }
    expect(shellEnvironment(host({ ...own, ...added }))).toEqual({ ...own, ...OURS, PATH: './node_modules/.bin:/bin' })
  })

  test("keeps the user's npm settings when npm did not start us", () => {
    expect(shellEnvironment(host({ npm_config_prefix: '/p', EDITOR: 'vi' }))).toMatchObject({
      npm_config_prefix: '/p',
      EDITOR: 'vi',
    })
  })

  test("loses an AppImage's folders", () => {
    const env = { APPDIR: '/mnt/x', PATH: '/mnt/x/usr/bin:/bin', LD_LIBRARY_PATH: '/mnt/x/usr/lib:', LANG: 'C.utf8' }
    expect(shellEnvironment(host(env))).toEqual({ ...OURS, PATH: '/bin', LANG: 'C.utf8' })
  })

  test.for([
    [{}, 'linux', { LANG: 'C.UTF-8' }],
    [{}, 'darwin', { LANG: 'en_US.UTF-8' }],
    [{ LANG: 'fr_FR.UTF-8', LC_ALL: 'C' }, 'linux', { LANG: 'fr_FR.UTF-8', LC_ALL: 'C.UTF-8' }],
    [{ LC_CTYPE: 'UTF-8' }, 'darwin', { LC_CTYPE: 'UTF-8' }],
  ])('has a UTF-8 locale, given %j on %s', ([env, platform, locale]) => {
    expect(shellEnvironment(host(env, platform))).toEqual({ ...OURS, ...locale })
  })
})

describe('a launch plan', () => {
  test.for([
    ['/bin/bash', 'darwin', ['-l'], /bash 4\.4/],
    ['/bin/ksh', 'linux', ['-l'], /this is ksh/],
  ])('runs %s on %s as a plain terminal, and says why', ([file, platform, args, reason]) => {
    expect(planLaunch({ file, mailbox: '/m' }, host({}, platform))).toMatchObject({
      args,
      integration: { kind: 'none', reason: expect.stringMatching(reason) },
    })
  })

  test("finds a package's scripts outside its archive", () => {
    const { env } = planLaunch({ file: '/bin/zsh-5.9', mailbox: '/m' }, host({}, 'linux', '/opt/app.asar'))
    expect(env.ZDOTDIR).toBe('/opt/app.asar.unpacked/assets/shell/zsh')
  })
})
