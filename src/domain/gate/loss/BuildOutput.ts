/** Folders that a tool makes again. Such a folder is not saved if git also ignores it. */
import * as Names from "../../shell/Names.ts"

const isListed = Names.oneOf(`node_modules bower_components dist build .build out target obj coverage htmlcov
  .nyc_output .next .nuxt .output .svelte-kit .astro .turbo .parcel-cache .vite .angular .expo .docusaurus
  storybook-static playwright-report __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv venv .eggs
  .gradle .dart_tool .terraform .serverless cdk.out .stack-work dist-newstyle .zig-cache zig-out _build _site Pods
  DerivedData CMakeFiles`)

export const isFolderName = (name: string): boolean =>
  isListed(name) || name.endsWith(".egg-info") || name.startsWith("cmake-build-")
