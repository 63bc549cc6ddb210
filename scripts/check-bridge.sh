#!/usr/bin/env bash
# Checks the bridge's types. Claude Code holds the types of its API and checks only a plugin, so the source is made one.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/source/{.claude-plugin,hooks,plugin,src}
cp -r src/bridge "$scratch/source/src"
cp plugin/api.d.ts "$scratch/source/plugin"
sed 's|./api.d.ts|./plugin/api.d.ts|' plugin/.claude-plugin/plugin.json >"$scratch/source/.claude-plugin/plugin.json"
echo '{"modules": ["../src/bridge/register.ts"]}' >"$scratch/source/hooks/hooks.json"
test/rig/offline "$scratch/home" claude plugin validate --strict "$scratch/source"
