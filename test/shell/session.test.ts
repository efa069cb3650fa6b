import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isRunning } from '../../main/base/liveness'
import { waitFor } from '../../main/base/wait'
import { placeWindow } from '../../main/desktop/placement'
import { Launcher } from '../../main/workspace/launcher'
import { SessionKeeper } from '../../main/workspace/session-keeper'
import { Workspace } from '../../main/workspace/workspace'
import { paneIdsIn } from '../../preload/contract/layout'
import { say } from '../support/model-server'
import { drive, openPane } from '../support/pane'
import { readTree } from '../support/tree'
import { attachView } from '../support/view'

const scrollbackOf = ({ terminal }) => {
  const { normal } = terminal.screen.mirror
  return Array.from({ length: normal.length }, (_, row) => normal.getLine(row).translateToString(true))
}

async function driveNew(workspace, pane) {
  const driver = drive(workspace, { paneId: pane.id })
  await driver.atPrompt()
  return driver
}

/** Another run on the same data. */
async function startAgain(host) {
  const workspace = new Workspace(host, { cwd: host.home })
  const keeper = new SessionKeeper(workspace)
  const quit = () => keeper.close().then(() => workspace.close())
  onTestFinished(quit)
  await keeper.start()
  return workspace
}

test('a split takes the folder and the keyboard, and gives both room and keyboard back when its shell ends', async () => {
  const { workspace, pane, run, home } = await openPane({ files: { 'sub/a': '' } })
  const { request } = attachView(workspace, pane.id)
  await run('cd sub')
  await request('pane.split', { direction: 'row' })
  const right = await driveNew(workspace, workspace.panes[1])
  await request('pane.split', { paneId: right.pane.id, direction: 'column' })
  const below = await driveNew(workspace, workspace.panes[2])
  await request('pane.toggleZoom', { paneId: below.pane.id })
  expect(below.terminal.tracker.cwd).toBe(home.at('sub'))
  expect(workspace.tabs.all).toMatchObject([{ paneId: below.pane.id, isZoomed: true }])

  below.type('exit\r')
  await expect.poll(() => workspace.panes.length).toBe(2)
  const [{ layout, paneId, isZoomed }] = workspace.tabs.all
  expect([paneIdsIn(layout), paneId, isZoomed]).toEqual([[pane.id, right.pane.id], right.pane.id, false])
})

test('tabs move between windows, each of which has one current tab, and a closed one reopens in its place', async () => {
  const { workspace, pane, tab, run } = await openPane()
  const { request } = attachView(workspace, pane.id)
  const windows = () =>
    [...new Set(workspace.tabs.all.map(({ windowId }) => windowId))].map((id) =>
      workspace.tabs.inWindow(id).map(({ name, isCurrent }) => name + (isCurrent ? '*' : '')),
    )
  const open = async (name, opening) => {
    const { tabId } = await request('tab.open', opening)
    await request('tab.rename', { tabId, name })
    return tabId
  }
  await request('tab.rename', { tabId: tab.id, name: 'a' })
  const b = await open('b', { beside: tab.id })
  const c = await open('c', { beside: tab.id })
  await request('tab.detach', { tabId: c })
  expect(windows()).toEqual([['a', 'b*'], ['c*']])
  await request('tab.move', { tabId: c, index: 1, windowId: tab.windowId })
  expect(windows()).toEqual([['a', 'c*', 'b']])

  await run('echo before closing')
  await workspace.closeTab(tab.id)
  await request('tab.reopen', { beside: b })
  expect(windows()).toEqual([['a*', 'c', 'b']])
  expect(scrollbackOf(workspace.panes.at(-1))).toContain('before closing')
  await expect(request('tab.reopen')).rejects.toThrow('no closed tab')
})

test('a profile sets the program, the folder and the variables', async () => {
  const profiles = [{ name: 'Work', program: 'bash', cwd: '~/sub', env: { STAGE: 'test', ELECTRON_MIRROR: 'ours' } }]
  const { workspace, pane, home } = await openPane({
    files: { 'sub/a': '' },
    settings: { 'terminal.profiles': profiles },
  })
  const { request } = attachView(workspace, pane.id)
  expect((await request('profile.list'))[0]).toBe('Work')
  await request('tab.open', { profile: 'Work' })
  const { run } = await driveNew(workspace, workspace.panes[1])
  expect((await run('echo $STAGE $ELECTRON_MIRROR $PWD')).output).toBe(`test ours ${home.at('sub')}`)
  await expect(request('tab.open', { profile: 'Play' })).rejects.toThrow('There is no profile "Play"')
})

test('a goal gets a shell in its own folder, whatever the default profile runs', async () => {
  const profiles = [{ name: 'Deploy', program: 'bash', args: ['-c', 'echo ran >> ~/ran; read'], cwd: '~/sub' }]
  const { workspace, home } = await openPane({ files: { 'sub/a': '' }, settings: { 'terminal.profiles': profiles } })
  workspace.configuration.update({ 'terminal.profile': 'Deploy' })
  const launcher = new Launcher(workspace.services)
  expect(launcher.launchFor(undefined, home.folder)).toMatchObject({ args: profiles[0].args })
  expect(launcher.shellFor(home.folder)).toEqual({
    program: workspace.configuration.shell(),
    cwd: home.folder,
  })
})

test('after a quit the splits, folders, scrollback and conversation come back, with no secret and nothing run again', async () => {
  const profiles = [{ name: 'Deploy', program: 'bash', args: ['-c', 'echo ran >> ~/ran; read'] }]
  const context = await openPane({ files: { 'sub/a': '' }, settings: { 'terminal.profiles': profiles } })
  const { workspace, host, home, run, ask, model, pane } = context
  const keeper = new SessionKeeper(workspace)
  await keeper.start()
  await run("cd sub; seq 1500; printf '\\e[31mred\\e[m\\n'; printf 'w%.0s' {1..100}; echo")
  await run('echo API_KEY=$(echo sk-proj-)abcdefghijklmnopqrstuvwxyz012345')
  await run(' echo my-diary')
  model.script(say('Noted.'))
  await ask('Remember this')
  const hidden = await driveNew(workspace, workspace.splitPane(pane.id, 'column'))
  hidden.pane.setPrivate(true)
  await hidden.run('echo my-letters')
  workspace.openTab({ profile: 'Deploy', isInNewWindow: true })
  await expect.poll(() => home.read('ran')).toBe('ran\n')
  await keeper.close()

  const stored = JSON.stringify(readTree(path.join(host.env.PILOTFISH_HOME, 'sessions')))
  expect(stored).not.toMatch(/sk-proj-abc|my-diary|my-letters/)
  const again = await startAgain(host)
  const [first, second, third] = await Promise.all(again.panes.map((each) => driveNew(again, each)))
  expect(again.tabs.all).toMatchObject([
    { layout: { direction: 'column' }, paneId: second.pane.id },
    { paneId: third.pane.id },
  ])
  expect(new Set(again.tabs.all.map(({ windowId }) => windowId)).size).toBe(2)
  expect([first.terminal.tracker.cwd, second.pane.info.isPrivate]).toEqual([home.at('sub'), true])
  expect(first.assistant.conversation.messages.map(({ text }) => text)).toEqual(['Remember this', 'Noted.'])
  const rows = scrollbackOf(first.pane)
  expect(rows.filter((row) => /^\d+$/.test(row))).toEqual(Array.from({ length: 1500 }, (_, index) => String(index + 1)))
  const { normal } = first.terminal.screen.mirror
  const red = rows.indexOf('red')
  expect([normal.getLine(red).getCell(0).getFgColor(), normal.getLine(red + 2).isWrapped]).toEqual([1, true])
  expect([home.read('ran'), first.terminal.log.finished]).toEqual(['ran\n', []])
})

test('a restored tab has its questions and their answers, and none of its private commands, however many', async () => {
  const { workspace, pane, tab, type, model, answered, screen } = await openPane()
  const { request } = attachView(workspace, pane.id)
  model.script(say('Noted.'))
  type('Remember this\r')
  await answered('Noted.')
  await expect.poll(screen).toMatch(/Noted\.\n\$$/)
  // Each at its own prompt, because the kernel echoes a line typed ahead into the output of whatever is running.
  const { tracker } = pane.terminal
  for (const line of Array.from({ length: 210 }, (_, n) => [` : diary ${n}`, `: open ${n}`]).flat()) {
    const { promptId } = tracker
    type(`${line}\r`)
    await waitFor(tracker.onChange, () => (tracker.promptId > promptId && tracker.isEditing) || undefined)
  }
  await request('tab.open', { beside: tab.id })
  await workspace.closeTab(tab.id)
  await request('tab.reopen')
  const rows = scrollbackOf(workspace.panes.at(-1))
  expect(rows.slice(0, 2)).toEqual(['$ Remember this', 'Noted.'])
  expect([rows.filter((row) => row.includes('diary')), rows.includes('$ : open 209')]).toEqual([[], true])
})

test("a live run's session, and one that cannot be read, are left alone", async () => {
  const { host, workspace } = await openPane()
  const keeper = new SessionKeeper(workspace)
  await keeper.start()
  await keeper.close()
  const sessions = path.join(host.env.PILOTFISH_HOME, 'sessions')
  const [name] = fs.readdirSync(sessions)
  fs.renameSync(path.join(sessions, name), path.join(sessions, `${Date.now()}-${process.ppid}-live`))
  fs.mkdirSync(path.join(sessions, '1-0-newer'))
  fs.writeFileSync(path.join(sessions, '1-0-newer/session.json'), '{"version":2}')
  const before = readTree(sessions)
  expect((await startAgain(host)).panes).toEqual([])
  expect(readTree(sessions)).toMatchObject(before)
})

test('a window comes back where it was, unless that screen is gone', () => {
  const screen = { x: 0, y: 0, width: 1440, height: 900 }
  const there = { x: 100, y: 50, width: 800, height: 600 }
  expect(placeWindow(there, [screen])).toEqual(there)
  expect(placeWindow({ x: 2000, y: 0, width: 2500, height: 600 }, [screen])).toEqual({ width: 1440, height: 600 })
})

test('after the clock leaps a year, a running session is soon known as running again', async () => {
  const { workspace, host } = await openPane()
  const keeper = new SessionKeeper(workspace)
  await keeper.start()
  onTestFinished(() => keeper.close())
  const sessions = () => fs.readdirSync(path.join(host.env.PILOTFISH_HOME, 'sessions'))
  const areTaken = () =>
    sessions()
      .map((name) => name.split('-').map(Number))
      .map(([at, pid]) => isRunning({ at, pid }))
  await expect.poll(areTaken).toEqual([true])
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 365 * 86_400_000, shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  expect(areTaken()).toEqual([false])
  await expect.poll(areTaken).toEqual([true])
})
