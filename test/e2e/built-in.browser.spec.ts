import { writeTinyModel } from '../support/tiny-model'
import { expect, test } from './app'

// Electron 25 has too old a Node for the runtime, so this is run from `pilotfish serve` alone.
test('a user with no key and no server names a model on this computer, and gets an answer', async ({ launch }) => {
  const { page, home, button } = await launch({ hasModel: false, env: { HF_ENDPOINT: 'nowhere' } })
  await button('Run a model on this computer').click()
  const card = page.getByRole('listitem', { name: 'Qwen3.5 2B' })
  await expect(card).toContainText('1.3 GB · needs about 3 GB of memory · Apache 2.0')
  await expect(page.getByText('Small models suit questions and single commands')).toBeVisible()
  await card.getByRole('button', { name: 'Download and use' }).click()
  await expect(card.getByRole('alert')).toContainText('HF_ENDPOINT must be an http')

  await page.getByLabel('Or a GGUF file of your own').fill('tiny.gguf')
  await button('Use this file').click()
  await expect(page.getByText("Give the file's whole path.")).toBeVisible()
  await page.getByLabel('Or a GGUF file of your own').fill('~/tiny.gguf')
  await button('Use this file').click()
  await expect(page.getByText('tiny.gguf does not exist')).toBeVisible()
  writeTinyModel(home.at('tiny.gguf'))
  await button('Use this file').click()
  await expect(page.getByText(/^tiny\.gguf loaded and answered/)).toBeVisible()
  await expect(button('tiny.gguf')).toBeVisible()
  await page.keyboard.type('Who are you?\n')
  await expect(page.getByText('Hi, wörld.').first()).toBeVisible()
})
