/** Every AppleScript that watchdeck runs. Each is fixed text, and values reach it as arguments. */
import type { Command } from "./ScreenLocation.ts"

/** The script comes on standard input, so no value can be taken for an option. */
const script =
  (body: string) =>
  (...values: ReadonlyArray<string>): Command => ({
    argv: ["osascript", "-", ...values],
    stdin: `on run argv\n${body.trim()}\nend run\n`,
  })

/** A script that focuses prints how many tabs matched, and moves the focus only for exactly one. */
export const focusITerm = script(`
tell application "iTerm2"
  repeat with theWindow in windows
    repeat with theTab in tabs of theWindow
      repeat with theSession in sessions of theTab
        if tty of theSession is (item 1 of argv) then
          select theSession
          select theTab
          select theWindow
          activate
          return 1
        end if
      end repeat
    end repeat
  end repeat
end tell
return 0`)

export const focusTerminal = script(`
tell application "Terminal"
  repeat with theWindow in windows
    repeat with theTab in tabs of theWindow
      if tty of theTab is (item 1 of argv) then
        set selected of theTab to true
        set index of theWindow to 1
        activate
        return 1
      end if
    end repeat
  end repeat
end tell
return 0`)

/** Takes a tty, which may be empty, and folders. Ghostty 1.3 has no `tty` property, so there only the folders count. */
export const focusGhostty = script(`
set theTty to item 1 of argv
set theFolders to rest of argv
tell application "Ghostty"
  repeat with theTerminal in terminals
    set isMatch to false
    try
      set isMatch to (theTty is not "") and ((tty of theTerminal) is theTty)
    end try
    if isMatch then
      focus theTerminal
      activate
      return 1
    end if
  end repeat
  repeat with theFolder in theFolders
    set found to every terminal whose working directory is (theFolder as text)
    if (count of found) is 1 then
      focus (item 1 of found)
      activate
    end if
    if (count of found) > 0 then return count of found
  end repeat
end tell
return 0`)

/** Takes the path of a script. */
const START = `set launchLine to "/bin/sh " & quoted form of (item 1 of argv)`

export const openITerm = script(`
${START}
tell application "iTerm2"
  tell current window to create tab with default profile
  tell current session of current window to write text launchLine
end tell`)

export const openTerminal = script(`
${START}
tell application "Terminal"
  do script launchLine
  activate
end tell`)

export const openGhostty = script(`
${START}
tell application "Ghostty"
  set setup to new surface configuration
  set initial working directory of setup to item 2 of argv
  set initial input of setup to launchLine & linefeed
  new tab in front window with configuration setup
end tell`)

export const notify = script("display notification (item 2 of argv) with title (item 1 of argv)")
