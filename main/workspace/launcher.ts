import type { Profile } from '../../preload/contract/settings'
import { Failure } from '../base/failure'
import { expandHome } from '../base/text'
import { detectProfiles } from '../shell/profiles'
import type { Launch } from '../terminal/shell-process'
import type { Services } from './services'

/** Decides what a new pane runs: a profile, the shell named on the command line, or the one in the settings. */
export class Launcher {
  readonly #services: Services
  readonly #shell?: string
  #detected?: Profile[]

  constructor(services: Services, shell?: string) {
    this.#services = services
    this.#shell = shell
  }

  async listProfiles(): Promise<string[]> {
    this.#detected = await detectProfiles(this.#services.host)
    return [...new Set(this.#profiles.map(({ name }) => name))]
  }

  /** Looks for the machine's shells if one of these profiles, or the default one, may be among them. */
  async prepare(...names: (string | undefined)[]): Promise<void> {
    const wanted = [...names, this.#settings['terminal.profile']]
    if (wanted.some((name) => name && !this.#find(name))) await this.listProfiles()
  }

  /** Throws a Failure for a profile that does not exist, unless it is only the default one. */
  launchFor(profileName: string | undefined, cwd: string): Launch {
    const profile = this.#find(profileName ?? this.#defaultProfile)
    if (profileName && !profile) throw new Failure(`There is no profile "${profileName}". Add it in Settings.`)
    if (!profile) return this.#plainShell(cwd)
    const { program, args, env } = profile
    return { program, args, env, cwd: profile.cwd ? expandHome(profile.cwd, this.#services.host.home) : cwd }
  }

  /** A shell in this very folder, as a goal needs: the default profile may name another, or run something else. */
  shellFor(cwd: string): Launch {
    const profile = this.restorable(this.#defaultProfile)
    return profile ? { ...this.launchFor(profile, cwd), cwd } : this.#plainShell(cwd)
  }

  /** A shell named on the command line that cannot start must not keep Settings from mending the pane. */
  relaunchFor(profileName: string | undefined, cwd: string): Launch {
    const profile = this.#find(profileName)?.name
    const chosen = profile ? undefined : this.#settings['terminal.shell']
    return chosen ? { program: chosen, cwd } : { ...this.launchFor(profile, cwd), cwd }
  }

  /** The name, if that profile may start without being asked for. One of the user's with arguments could do anything. */
  restorable(name: string | undefined): string | undefined {
    const own = this.#settings['terminal.profiles'].find((profile) => profile.name === name)
    return own?.args ? undefined : this.#find(name)?.name
  }

  #plainShell(cwd: string): Launch {
    return { program: this.#shell ?? this.#services.configuration.shell(), cwd }
  }

  get #defaultProfile(): string | undefined {
    return this.#shell ? undefined : this.#settings['terminal.profile']
  }

  get #settings() {
    return this.#services.configuration.settings()
  }

  get #profiles(): Profile[] {
    return [...this.#settings['terminal.profiles'], ...(this.#detected ?? [])]
  }

  #find(name: string | undefined): Profile | undefined {
    return this.#profiles.find((profile) => profile.name === name)
  }
}
