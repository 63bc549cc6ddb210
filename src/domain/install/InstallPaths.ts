/** The paths of an installation's files. */
import type { Folders } from "../base/System.ts"

export interface InstallPaths {
  /** A folder marketplace that holds the stable copy of the plugin. */
  readonly marketplace: string
  readonly plugin: string
  /** Holds the path of the Node that `install` ran on, and any option for it on a second line. The bridge and the hooks read it. */
  readonly node: string
  readonly record: string
  /** Exists while the copy stays only for sessions that were running when watchdeck was uninstalled. */
  readonly uninstalled: string
  /** The launcher that the status line uses, which is there even if the name on the PATH is taken. */
  readonly ownLauncher: string
  readonly launcher: string
  /** Claude Code's own lists of installed plugins and of marketplaces. */
  readonly registry: string
  readonly marketplaces: string
  /** Claude Code's own copies of the two plugins. */
  readonly hostCopies: string
}

export const from = ({ data, home, claude }: Folders): InstallPaths => ({
  marketplace: `${data}/marketplace`,
  plugin: `${data}/marketplace/plugin`,
  node: `${data}/node`,
  uninstalled: `${data}/uninstalled`,
  record: `${data}/install.json`,
  ownLauncher: `${data}/watchdeck`,
  launcher: `${home}/.local/bin/watchdeck`,
  registry: `${claude}/plugins/installed_plugins.json`,
  marketplaces: `${claude}/plugins/known_marketplaces.json`,
  hostCopies: `${claude}/plugins/cache/watchdeck`,
})
