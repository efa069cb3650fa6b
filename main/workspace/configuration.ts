import type { Feature } from '../../preload/contract/models'
import type { Configuration, SettingKey, Settings } from '../../preload/contract/settings'
import { Emitter, type Event } from '../base/event'
import { explain, Failure } from '../base/failure'
import type { Environment, Host } from '../base/host'
import { chooseModel, environmentKey, environmentOverrides, type ModelChoice } from '../llm/endpoint'
import { defaultShell, findProgram } from '../shell/locate'
import { configFolder } from '../storage/folders'
import { KeyStore, type KeyPlace } from '../storage/key-store'
import { SettingsFile } from '../storage/settings-file'

const NO_MODEL =
  'No model is set up. Connect one in Settings, run "pilotfish model", or set OPENAI_BASE_URL, PILOTFISH_MODEL and OPENAI_API_KEY.'

/** A watcher would have to follow editors that rename over the file, links that move, and folders yet to be made. */
const POLL_MS = 500

/** Settings, keys and environment, combined. The files are read at each use, so an edit needs no restart. */
export class ConfigurationStore {
  readonly #host: Host
  readonly #settingsFile: SettingsFile
  readonly #keys: KeyStore
  readonly #otherProblems: () => string[]
  readonly #changed = new Emitter<Configuration>()
  #published = ''

  readonly onChange: Event<Configuration> = this.#changed.event

  /** `otherProblems` are those of stored files that are read elsewhere. */
  constructor(host: Host, otherProblems: () => string[] = () => []) {
    this.#host = host
    this.#settingsFile = new SettingsFile(configFolder(host))
    this.#keys = new KeyStore(configFolder(host), host)
    this.#otherProblems = otherProblems
  }

  read(): Configuration {
    return this.#load().configuration
  }

  settings(): Settings {
    return this.#settingsFile.read().settings
  }

  /** Until the result is called, any edit of the settings file comes through `onChange`. */
  watch(): () => void {
    let seen = this.#settingsFile.read()
    const timer = setInterval(() => {
      const reading = this.#settingsFile.read()
      if (reading !== seen) this.#load()
      seen = reading
    }, POLL_MS).unref()
    return () => clearInterval(timer)
  }

  /** The path of the settings file, which is made if there is none. */
  ensureFile(): string {
    this.#settingsFile.ensure()
    return this.#settingsFile.path
  }

  /** False if its value is wrong, or the whole file is broken. */
  canRead(key: SettingKey): boolean {
    return !this.#settingsFile.read().unreadable.includes(key)
  }

  shell(): string {
    return this.settings()['terminal.shell'] || defaultShell(this.#host)
  }

  /** Throws a Failure if there is none. */
  model(feature: Feature): ModelChoice {
    const { choices, ownProblems } = this.#load()
    const choice = choices[feature]
    if (!choice) throw new Failure(ownProblems[0] ?? NO_MODEL)
    return choice
  }

  /** A key that the user has entered for this very server is their later word, and comes before the environment's. */
  async keyFor(baseUrl: string): Promise<string | undefined> {
    const fromEnvironment = environmentKey(baseUrl, this.#host.env)
    const stored = await this.#keys.read(baseUrl).catch((error: unknown) => {
      if (!fromEnvironment) throw error
    })
    return stored ?? fromEnvironment
  }

  /** Says where the key is kept. An empty one removes it. */
  async setKey(baseUrl: string, key: string): Promise<KeyPlace | undefined> {
    try {
      return await this.#keys.write(baseUrl, key)
    } finally {
      this.#load()
    }
  }

  allow(project: string, rule: string): void {
    const rules = this.settings()['agent.allow']
    this.update({ 'agent.allow': { ...rules, [project]: [...new Set([...(rules[project] ?? []), rule])] } })
  }

  update(changes: Partial<Settings>): void {
    const shell = changes['terminal.shell']
    if (shell && !findProgram(shell, this.#host))
      throw new Failure(`Could not find the shell ${shell}. Check its name.`)
    this.#settingsFile.write(changes)
    this.#load()
  }

  #load() {
    const { env } = this.#host
    const { settings, problems: faults, unreadable } = this.#settingsFile.read()
    const problems = [...faults]
    const attempt = <T>(action: () => T): T | undefined => {
      try {
        return action()
      } catch (error) {
        problems.push(explain(error))
        return undefined
      }
    }
    const placeOfKey = (baseUrl: string) => attempt(() => this.#keys.place(baseUrl))
    const choices = byFeature((feature) =>
      isServerInDoubt(feature, unreadable, env)
        ? undefined
        : attempt(() => chooseModel(feature, settings, env, (baseUrl) => placeOfKey(baseUrl) !== undefined)),
    )
    const keys: Configuration['keys'] = {}
    for (const choice of Object.values(choices)) {
      const place = choice && placeOfKey(choice.baseUrl)
      if (place) keys[new URL(choice.baseUrl).origin] = place
    }
    const configuration: Configuration = {
      settings,
      file: this.#settingsFile.path,
      models: byFeature((feature) => {
        const choice = choices[feature]
        return choice ? { name: choice.model, baseUrl: choice.baseUrl } : null
      }),
      keys,
      keyFile: this.#keys.file,
      overrides: environmentOverrides(env),
      problems: [...new Set([...problems, ...this.#otherProblems()])],
    }

    const serialised = JSON.stringify(configuration)
    if (serialised !== this.#published) {
      this.#published = serialised
      this.#changed.emit(configuration)
    }
    return { configuration, choices, ownProblems: problems }
  }
}

/** A slip in the settings must not send to a default provider what was meant for a server at home. */
function isServerInDoubt(feature: Feature, unreadable: string[], env: Environment): boolean {
  const overrides = environmentOverrides(env)
  return (
    (unreadable.includes('model.baseUrl') && !overrides.includes('OPENAI_BASE_URL')) ||
    (unreadable.includes(`model.${feature}`) && !overrides.includes('PILOTFISH_MODEL'))
  )
}

function byFeature<T>(value: (feature: Feature) => T): Record<Feature, T> {
  return { chat: value('chat'), goals: value('goals'), suggestions: value('suggestions') }
}
