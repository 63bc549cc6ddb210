import type { EngineInterface } from "claude-code"

/** The host hands out a variable only for a literal name. */
export async function readVariables($: EngineInterface): Promise<Record<string, string | undefined>> {
  const pending = {
    HOME: $.env.get("HOME"),
    USERPROFILE: $.env.get("USERPROFILE"),
    USER: $.env.get("USER"),
    XDG_CONFIG_HOME: $.env.get("XDG_CONFIG_HOME"),
    XDG_STATE_HOME: $.env.get("XDG_STATE_HOME"),
    XDG_DATA_HOME: $.env.get("XDG_DATA_HOME"),
    CLAUDE_CONFIG_DIR: $.env.get("CLAUDE_CONFIG_DIR"),
    TMPDIR: $.env.get("TMPDIR"),
    TEMP: $.env.get("TEMP"),
    LC_ALL: $.env.get("LC_ALL"),
    LC_MESSAGES: $.env.get("LC_MESSAGES"),
    LANG: $.env.get("LANG"),
    TERM: $.env.get("TERM"),
    COLORTERM: $.env.get("COLORTERM"),
    NO_COLOR: $.env.get("NO_COLOR"),
    FORCE_COLOR: $.env.get("FORCE_COLOR"),
    COLUMNS: $.env.get("COLUMNS"),
    TMUX: $.env.get("TMUX"),
    TMUX_PANE: $.env.get("TMUX_PANE"),
    TERM_PROGRAM: $.env.get("TERM_PROGRAM"),
    TERM_SESSION_ID: $.env.get("TERM_SESSION_ID"),
    ITERM_SESSION_ID: $.env.get("ITERM_SESSION_ID"),
    WEZTERM_PANE: $.env.get("WEZTERM_PANE"),
    WEZTERM_UNIX_SOCKET: $.env.get("WEZTERM_UNIX_SOCKET"),
    KITTY_WINDOW_ID: $.env.get("KITTY_WINDOW_ID"),
    KITTY_LISTEN_ON: $.env.get("KITTY_LISTEN_ON"),
    WT_SESSION: $.env.get("WT_SESSION"),
    WSL_DISTRO_NAME: $.env.get("WSL_DISTRO_NAME"),
    COMPUTERNAME: $.env.get("COMPUTERNAME"),
    KUBECONFIG: $.env.get("KUBECONFIG"),
    CDPATH: $.env.get("CDPATH"),
    CLAUDE_HUD_CTX_LIMIT: $.env.get("CLAUDE_HUD_CTX_LIMIT"),
    CLAUDE_HUD_SOFT: $.env.get("CLAUDE_HUD_SOFT"),
    CLAUDE_HUD_HARD: $.env.get("CLAUDE_HUD_HARD"),
    CLAUDE_HUD_NO_VERIFY: $.env.get("CLAUDE_HUD_NO_VERIFY"),
    WATCHDECK_PROFILE: $.env.get("WATCHDECK_PROFILE"),
    WATCHDECK_OUTWARD_HEADLESS: $.env.get("WATCHDECK_OUTWARD_HEADLESS"),
    WATCHDECK_LANGUAGE: $.env.get("WATCHDECK_LANGUAGE"),
    WATCHDECK_THEME: $.env.get("WATCHDECK_THEME"),
    WATCHDECK_SUPERVISOR: $.env.get("WATCHDECK_SUPERVISOR"),
  }
  const entries = Object.entries(pending).map(async ([name, value]) => [name, await value] as const)
  const [own, host] = await Promise.all([Promise.all(entries), $.process.hookEnv().catch(() => ({}))])
  return { ...Object.fromEntries(own), ...host }
}
