import { expect, onTestFinished, test } from 'vitest'
import { startCli } from '../support/cli'
import { createHome } from '../support/home'
import { lacks, NEEDS } from '../support/machine'
import { httpError, say, startModelServer } from '../support/model-server'

async function pilotfish(args, { files, env, reply } = {}) {
  const home = createHome(files)
  const model = await startModelServer()
  onTestFinished(() => model.close().then(home.remove))
  if (reply) model.script(reply)
  return startCli(args, { env: { ...home.env, ...(reply && model.env), ...env }, cwd: home.folder }).done
}

test.skipIf(lacks('git', 'sandbox'))('doctor finds all well, in plain text', async () => {
  const { status, stdout } = await pilotfish(['doctor'], { reply: say('ready') })
  expect(stdout).toMatch(
    /^ok +Files .*\nok +Shell +bash reports.*\nok +Model +scripted answered.*\nok +git .*\nok +Sandbox .*\n$/,
  )
  expect([status, stdout.includes('\x1b')]).toEqual([0, false])
})

test.skipIf(lacks('dash') || process.platform !== 'linux')(
  'doctor names each thing that is missing, and how to get it',
  async () => {
    const { status, stdout } = await pilotfish(['doctor', '--shell', NEEDS.dash.found], {
      files: { '../pilotfish/settings.jsonc': '{ "font' },
      env: { PATH: '/nowhere' },
    })
    expect(status).toBe(1)
    expect(stdout.trim().split('\n')).toEqual(
      [
        /Files .*settings\.jsonc, line 1/,
        /Shell .*choose bash 4\.4/,
        /Model .*Connect one/,
        /git .*not installed.*Install it/,
        /Sandbox .*Install the package/,
      ].map((rest) => expect.stringMatching(new RegExp(`^mend +${rest.source}`))),
    )
  },
)

test('doctor tells of a start-up file that ends the shell, and of a key that is refused', async () => {
  const { stdout } = await pilotfish(['doctor'], { files: { '.bashrc': 'exit 4\n' }, reply: httpError(401, 'Bad key') })
  expect(stdout).toMatch(/mend +Shell +bash ended with status 4\..*\nmend +Model .*key/)
})

test('doctor tells how to switch the line editor back on', async () => {
  const { stdout } = await pilotfish(['doctor'], { files: { '.bashrc': 'set +o emacs\n' } })
  expect(stdout).toMatch(/mend +Shell +The line editor is off\. Run "set -o emacs"/)
})

test.for([
  [['docter'], 'Did you mean doctor?'],
  [['model', 'lst'], 'Did you mean list?'],
  [['--verison'], 'Did you mean --version?'],
  [['goal', '--jsno', 'x'], 'Did you mean --json?'],
  [['some/folder'], 'use --cwd'],
])('%j gets a suggestion', async ([args, advice]) => {
  expect(await pilotfish(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) })
})
