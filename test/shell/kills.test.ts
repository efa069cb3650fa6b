import { expect, onTestFinished, test } from 'vitest'
import { SessionKeeper } from '../../main/workspace/session-keeper'
import { Workspace } from '../../main/workspace/workspace'
import { modelProcesses, tinyModel } from '../support/built-in'
import { startCli } from '../support/cli'
import { isAlive } from '../support/home'
import { command, finish, say } from '../support/model-server'
import { drive, openPane } from '../support/pane'

const COUNTED = 'echo $$ >> runs; cat'

test('a shell that is killed in mid-goal is replaced, and its command is not run again', async () => {
  const { model, pursue, home } = await openPane()
  model.script(command(COUNTED), command('echo next'), finish())
  const outcome = pursue('Go')
  await expect.poll(() => home.has('runs') && home.read('runs')).toMatch(/\n/)
  const runs = home.read('runs')
  process.kill(Number(runs), 'SIGKILL')
  expect(await outcome).toEqual({ kind: 'finished', success: true })
  expect(model.toolResults()).toEqual([expect.stringContaining('ended the shell'), expect.stringContaining('next')])
  expect(home.read('runs')).toBe(runs)
})

test('after a Pilotfish is killed in mid-goal, its shell is gone, its conversation whole, and nothing runs again', async () => {
  const { model, host, home } = await openPane()
  model.script(command('echo first'), command(COUNTED), say('It was cut off.'))
  const cli = startCli(['goal', '--auto', 'Go'], { env: host.env, cwd: home.folder })
  onTestFinished(cli.stop)
  await expect.poll(() => home.has('runs') && home.read('runs')).toMatch(/\n/)
  const runs = home.read('runs')
  cli.child.kill('SIGKILL')
  await expect.poll(() => isAlive(Number(runs))).toBe(false)

  const workspace = new Workspace(host, { cwd: home.folder })
  const keeper = new SessionKeeper(workspace)
  await keeper.start()
  const { pane, atPrompt, ask } = drive(workspace, workspace.openTab())
  onTestFinished(() => keeper.close().then(() => workspace.close()))
  await atPrompt()
  workspace.openConversation(pane.id, workspace.services.archive.search('')[0].id)
  expect(pane.assistant.conversation.messages.at(-1).step).toEqual({ kind: 'cut-off', subject: COUNTED })
  await ask('What happened?')
  expect(model.toolResults()).toEqual([expect.stringContaining('first'), expect.stringContaining('may or may not')])
  expect([home.read('runs'), workspace.services.problems()]).toEqual([runs, []])
})

test.runIf(process.platform === 'linux')("a model's process that is killed in mid-goal pauses it", async () => {
  const { pursue, waitForActivity, assistant, run, steps } = await openPane({ env: tinyModel({ reply: '"' }).env })
  const outcome = pursue('Go', 'always')
  await expect.poll(modelProcesses).toHaveLength(1)
  process.kill(modelProcesses()[0], 'SIGKILL')
  expect(JSON.stringify(await waitForActivity('paused'))).toContain('process was killed')
  expect(await run('echo alive')).toMatchObject({ output: 'alive' })
  assistant.stop()
  expect([await outcome, steps()]).toEqual([{ kind: 'stopped' }, []])
})
