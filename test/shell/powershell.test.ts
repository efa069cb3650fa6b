import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { quotePath } from '../../main/shell/quoting'
import { insertCode } from '../../main/terminal/insert-code'
import { lacks } from '../support/machine'
import { call, command, finish, say } from '../support/model-server'
import { openPane } from '../support/pane'
import { attachView } from '../support/view'

const PROFILE = '.config/powershell/Microsoft.PowerShell_profile.ps1'
const PLAIN = "function prompt { '$ ' }\nSet-PSReadLineOption -PredictionSource None\n"

const start = (profile, files = {}) =>
  openPane({
    shell: 'pwsh',
    files: { [PROFILE]: profile, ...files },
    env: { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
  })

/** On a busy machine it starts so slowly that it counts as a plain terminal until its first prompt. */
async function openPowerShell(profile, files) {
  const pane = await start(profile, files)
  await expect.poll(() => pane.terminal.tracker.isEditing).toBe(true)
  return pane
}

describe.skipIf(lacks('pwsh'))('PowerShell', () => {
  test("reports each command's true status and folder, and the user's prompt still sees its own", async () => {
    const profile = `Set-StrictMode -Version Latest; Import-Module PSReadLine; $global:LASTEXITCODE = 0
      Set-PSReadLineOption -PredictionSource None
      function prompt { "$? $LASTEXITCODE> " }`
    const folder = 'it’s; é [1]'
    const { run, screen, terminal, home, type, state, atPrompt } = await openPowerShell(profile, {
      [`${folder}/a`]: '',
    })
    expect(await run(`sh -c 'echo out; exit 3'`)).toMatchObject({ output: 'out', end: { exitCode: 3 } })
    expect(screen()).toBe("True 0> sh -c 'echo out; exit 3'\nout\nFalse 3>")
    const statuses = []
    for (const line of ['Get-Item nope', 'echo fine', 'nope', 'throw 1', '1 + + )', '. $PROFILE', "sh -c 'exit 4'"])
      statuses.push((await run(line)).end.exitCode)
    expect(statuses).toEqual([1, 0, 127, 1, 1, 0, 4])
    expect((await run('$Error.Count')).output).toBe('4')

    const { promptId } = terminal.tracker
    type('echo started; Start-Sleep 100\r')
    await expect.poll(screen).toMatch(/\nstarted$/)
    expect(state()).toBe('running')
    type('\x03')
    await atPrompt(promptId)
    expect(terminal.log.finished.at(-1).end.exitCode).toBe(130)
    expect((await run('')).end.exitCode).toBe(130)
    expect((await run('1 + )')).end.exitCode).toBe(1)

    await run(terminal.asPaste(`Set-Location -LiteralPath ${quotePath(home.at(folder), 'pwsh', 'linux')}`))
    expect(terminal.tracker.cwd).toBe(home.at(folder))
    expect(home.read(PROFILE)).toBe(profile)
  })

  test('Insert puts several lines on the command line, though a paste would run them', async () => {
    const { terminal, screen, home, run } = await openPowerShell(PLAIN)
    await insertCode(terminal, 'touch one\ntouch two')
    await expect.poll(screen).toMatch(/^\$ touch one\n[>\s]*touch two$/)
    expect([home.has('one'), terminal.log.finished]).toEqual([false, []])
    await run('')
    expect([home.has('one'), home.has('two')]).toEqual([true, true])
  })

  test('runs what is capitalised and a command, and answers a question above the prompt', async () => {
    const { run, type, model, answered, screen, typed, home, state, terminal } = await openPowerShell(
      `${PLAIN}function Greet { 'hello' }\nSet-Alias Hi Greet`,
      { 'seen.txt': '' },
    )
    model.script(say('Over there.\n\nAnd here.'))
    type('Where is it > made?\r')
    await answered('Over there.\n\nAnd here.')
    await expect.poll(screen).toMatch(/^\$ Where is it > made\?\n.*Over there\.\n.*\n.*And here\.\n+\$$/)
    const before = screen()
    type('Get-ChildItem -Name')
    await expect.poll(typed).toBe('Get-ChildItem -Name')
    expect(screen()).toBe(`${before} Get-ChildItem -Name`)
    expect((await run('')).output).toBe('seen.txt')

    for (const line of ['Greet', 'HI', 'Echo hello', 'Write-output hello', 'If ($true) { Hi }'])
      expect(await run(line)).toMatchObject({ text: line, output: 'hello' })

    model.script(say('Later.'))
    type('while (-not (Test-Path go)) { Start-Sleep -Milliseconds 20 }\r')
    await expect.poll(state).toBe('running')
    type('Typed ahead > made\r')
    await expect.poll(() => fs.readdirSync(terminal.shell.mailbox.folder)).toContain('typed-ahead')
    home.append('go', '')
    await answered('Later.')
    expect(model.requests).toHaveLength(2)
  })

  test("pursues a goal in the user's session, which survives it", async () => {
    const { run, type, typed, pursue, model, home, screen, waitForActivity, assistant, terminal, pane } =
      await openPowerShell(PLAIN, { 'sub/a': '' })
    await run(`$mine = 'shared'; $env:EDITOR = 'mine'`)
    type('echo hld\x1b[D\x1b[D')
    await expect.poll(screen).toMatch(/echo hld$/)
    model.script(
      command(`cd sub; $ErrorActionPreference = 'Stop'\n$theirs = "$mine\t$env:PAGER"; $theirs.Length`),
      command('echo leaving; exit 7'),
      command(`echo 'open`),
      call('command', { cmd: `"in $env:EDITOR"; sh -c 'exit 5'`, background: true }),
      finish(),
    )
    expect(await pursue('Go')).toEqual({ kind: 'finished', success: true })
    expect(model.toolResults()).toEqual([
      `Output:\n\`\`\`\n10\n\`\`\`\nExit code: 0\nCurrent folder: ${home.at('sub')}`,
      'Output:\n```\nleaving\n```\nExit code: 7',
      expect.stringMatching(/missing the terminator[^]*Exit code: 1$/),
      expect.stringMatching(/in false[^]*5/),
    ])
    await expect.poll(screen).toMatch(/\$ echo hld$/)
    expect(screen()).not.toContain('__pilotfish')
    expect((await run('e')).output).toBe('held')
    expect((await run('"$($theirs.Length) $ErrorActionPreference $env:EDITOR [$env:PAGER]"')).output).toBe(
      '10 Continue mine []',
    )
    expect(home.read('.local/share/powershell/PSReadLine/ConsoleHost_history.txt')).not.toContain('__pilotfish')

    model.script(command('ls'), finish())
    const end = pursue('Look', 'first')
    expect((await waitForActivity('approving')).proposal.reason).toMatch(/PowerShell/)
    await expect.poll(() => [pane.info.staging, typed()]).toEqual(['proposed', 'ls'])
    type('\r')
    await end
    expect(model.toolResults().at(-1)).toContain('\na\n')

    model.script(command("sh -c 'echo started; exec sleep 100'; New-Item after"))
    const stopped = pursue('Wait')
    await expect.poll(screen).toMatch(/\nstarted$/)
    assistant.stop()
    await stopped
    await expect.poll(() => terminal.log.finished.at(-1).end.exitCode).toBe(130)
    expect(home.has('sub/after')).toBe(false)
  })

  test("shows ghost text with vi's keys too, and yields to PSReadLine's own prediction", async () => {
    const profile = `${PLAIN}Set-PSReadLineOption -EditMode Vi -HistorySaveStyle SaveNothing`
    const { run, type, typed, screen, workspace, pane } = await openPowerShell(profile)
    await workspace.services.history.untilLoaded()
    const view = attachView(workspace, pane.id, { answersQueries: true })
    await run(`echo 'one; two'`)
    type('echo ')
    await expect.poll(() => view.ghost?.text).toBe(`'one; two'`)
    await view.send('terminal.acceptGhost', { key: '\x1b[C' })
    await expect.poll(typed).toBe(`echo 'one; two'`)
    expect((await run('')).output).toBe('one; two')
    await run('Set-PSReadLineOption -PredictionSource History')
    type('echo ')
    await expect.poll(screen).toMatch(/two\n.*\n\$ echo 'one; two'$/)
    await expect.poll(() => view.ghost).toBeFalsy()
  })

  test.for([
    ['$ExecutionContext.SessionState.LanguageMode = "ConstrainedLanguage"', /constrained language mode/],
    ['Remove-Module PSReadLine', /needs the PSReadLine module/],
  ])('after %s it is a plain terminal, and says why', async ([profile, reason]) => {
    const { pane, type, screen } = await start(PLAIN + profile)
    await expect.poll(() => pane.info.state.reason).toMatch(reason)
    await expect.poll(screen).toBe('$')
    type('6 * 7\r')
    await expect.poll(screen).toMatch(/\n42\n/)
  })
})
