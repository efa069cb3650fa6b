import { execFileSync } from 'node:child_process'
import { expect, onTestFinished } from 'vitest'
import { readInputMode } from '../../main/terminal/processes'
import { Workspace } from '../../main/workspace/workspace'
import { createHome, RC_FILE } from './home'
import { APP_ROOT, NEEDS } from './machine'
import { startModelServer } from './model-server'

export const dialectOf = (shell) => shell.split(' ')[0]

/** A real workspace in a temporary home, with a scripted model. It is closed when the test ends. */
export async function openWorkspace({
  shell = 'bash',
  rc = '',
  files = {},
  env = {},
  settings = {},
  cwd = '',
  size = { cols: 80, rows: 24 },
} = {}) {
  const home = createHome(files)
  if (rc) home.append(RC_FILE[dialectOf(shell)], `${rc}\n`)
  const model = await startModelServer()
  const host = {
    appRoot: APP_ROOT,
    env: { ...home.env, ...model.env, ...env },
    home: home.folder,
    platform: process.platform,
  }
  const workspace = new Workspace(host, { cwd: home.at(cwd), shell: NEEDS[shell]?.found ?? shell, size })
  workspace.configuration.update(settings)
  onTestFinished(async () => {
    await workspace.close()
    await model.close()
    home.remove()
  })
  return { home, model, host, workspace }
}

/** One pane at its first prompt, and the ways in which a user acts on it. */
export async function openPane(options = {}) {
  const context = await openWorkspace(options)
  const driver = drive(context.workspace, context.workspace.openTab())
  await driver.atPrompt()
  return { ...context, ...driver }
}

export function drive(workspace, tab) {
  const pane = workspace.pane(tab.paneId)
  const { terminal, assistant } = pane
  const { tracker } = terminal
  const { supervisor } = assistant
  const waitForActivity = async (kind) => {
    await expect.poll(() => supervisor.activity.kind).toBe(kind)
    return supervisor.activity
  }
  const atPrompt = (after = 0) =>
    expect
      .poll(
        () =>
          (tracker.promptId > after && tracker.isEditing) ||
          (pane.info.state.kind === 'unintegrated' && after === 0) ||
          terminal.readScreen(),
      )
      .toBe(true)
  return {
    tab,
    pane,
    terminal,
    assistant,
    supervisor,
    atPrompt,
    /** Waits until a command has the terminal. fish announces one before it leaves raw mode, where keys are not echoed. */
    untilRunning: () =>
      expect
        .poll(async () => pane.info.state.kind === 'running' && readInputMode(terminal.shell.ttyPath))
        .toEqual({ echoes: true, readsLines: true }),
    /** Waits until the shell is blocked, as it is when it has drawn everything and waits for a key. */
    untilAsleep: () =>
      expect
        .poll(() => execFileSync('ps', ['-o', 'stat=', '-p', String(terminal.shell.pid)]).toString())
        .toMatch(/^[SI]/),
    type: (keys) => pane.type(keys),
    screen: () => terminal.readScreen(),
    state: () => pane.info.state.kind,
    typed: () => tracker.readTypedLine()?.text,
    /** Types a line, waits for the next prompt, and returns the newest entry of the command log. */
    async run(line) {
      const { promptId } = tracker
      pane.type(`${line}\r`)
      await atPrompt(promptId)
      return terminal.log.finished.at(-1)
    },
    ask: async (text) => (await assistant.submit({ intent: 'question', text })).outcome,
    async pursue(text, level = 'auto') {
      assistant.level = level
      return (await assistant.submit({ intent: 'goal', text })).outcome
    },
    /** Waits for a proposal, decides on it, and returns it. */
    async decide(decision) {
      const { id, proposal } = await waitForActivity('approving')
      supervisor.decide(id, decision)
      return proposal
    },
    /** Waits until the last answer is this text, and is over. */
    answered: (text) =>
      expect
        .poll(() => [assistant.conversation.messages.at(-1)?.text, supervisor.activity.kind])
        .toEqual([text, 'idle']),
    steps: () => assistant.conversation.messages.flatMap(({ step }) => step ?? []),
    waitForActivity,
  }
}
