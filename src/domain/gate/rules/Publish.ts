/** Uploads to package and container registries. */
import * as CommandPattern from "../CommandPattern.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import type { Rule } from "../Rule.ts"

const LOCAL_REGISTRY = /^(--[\w-]+=)?(\w+:\/\/)?(localhost|127\.0\.0\.1)[:/]/

const leavesTheMachine: NonNullable<Rule["when"]> = (command) =>
  CommandPattern.isForReal(command) && !command.args.some(({ text }) => LOCAL_REGISTRY.test(text))

export const rules: ReadonlyArray<Rule> = [
  {
    id: "outward.publish",
    class: "outward",
    kind: "publish",
    advice: OutwardMessages.publish,
    commands: `npm|pnpm|yarn|bun|cnpm publish|pub|unpublish|deprecate; npm|pnpm dist-tag|dist-tags add|rm; npm access set|public|grant
      npm owner add|rm; yarn npm publish; yarn npm tag add|remove; yarn workspace|workspaces ... publish; pnpm recursive publish
      deno|jsr|lerna|changeset|changesets|rush|beachball|clean-publish|pkg-pr-new|vsce|ovsx|apm|elm|spago|expo publish
      vsce unpublish; web-ext sign; chrome-webstore-upload upload|publish; clasp deploy; eas submit|update
      electron-builder --publish=always|-p=always; electron-forge publish; tfx extension publish
      cargo publish|yank !-n; cargo workspaces|ws publish; wasm-pack publish; twine upload; setup.py ... upload
      poetry|uv|hatch|flit|pdm|rye|maturin|pixi publish; maturin|anaconda|devpi|conan|cabal|stack|luarocks upload
      gem push|yank; nuget|choco|cloudsmith|package_cloud|fury|buf|cachix|attic push; nuget delete; dotnet nuget push|delete
      mvn|mvnw ... deploy|*:deploy|*:deploy-file|nexus-staging:release; lein|clojars deploy
      gradle|gradlew ... publish*|*:publish*|uploadarchives|closeandrelease*|artifactorypublish !*mavenlocal|-m
      sbt|mill ... publish|+publish|publishsigned|ci-release|sonatype*release; mix hex.publish|hex.retire; rebar3 hex publish
      wasmer|forc|scarb|wally|gleam|opam|dune-release|nimble|vagrant|snapcraft|comfy publish; dart|flutter pub publish !-n; pub publish !-n
      pod trunk|repo push; swift package-registry publish; cpan-upload|dput *; snapcraft upload|release; vagrant cloud publish
      ansible-galaxy collection publish; huggingface-cli|hf upload; jf|jfrog rt upload|u; wingetcreate submit
      fastlane ... deliver|supply|pilot|release|beta|deploy|upload_to_*; xcrun altool --upload-app
      aws codeartifact publish-package-version; az artifacts universal publish; gcloud artifacts * upload; npm stage publish
      haxelib submit; butler push
      publish-module|publish-script|publish-psresource`,
    when: leavesTheMachine,
    docs: {
      about: "Publishing a package, an extension or an app, or withdrawing one.",
      matches: [
        "npm -w app publish",
        "yarn npm publish",
        "python -m twine upload dist/*",
        "./mvnw clean deploy",
        "./gradlew :lib:publish",
        "cargo +stable publish",
        "dotnet nuget push a.nupkg",
      ],
      ignores: [
        "npm publish --dry-run",
        "npm pack",
        "./gradlew publishToMavenLocal",
        "npm publish --registry http://localhost:4873",
        "npm -s view publish",
      ],
    },
  },
  {
    id: "outward.image",
    class: "outward",
    kind: "publish",
    advice: OutwardMessages.image,
    commands: `docker|podman|buildah|nerdctl|finch|docker-compose|podman-compose|oras|helm|crane|ko|imgpkg|apptainer|singularity|cog|ollama push
      docker|podman|nerdctl|buildah image|manifest|compose|plugin push; docker buildx imagetools create; docker compose publish
      docker|docker-compose|podman|depot|skaffold ... build|bake --push|--output=*type=registry*|--output=*push=true*|-o=*type=registry*
      skopeo copy|sync * docker://*; skopeo delete; crane copy|cp|tag|delete|append|mutate; oras cp|copy|attach
      regctl image copy; ko build|publish !--local|-L|--push=false; pack build --publish; helm cm-push; helm s3|gcs push
      flux push; earthly --push; az acr build|import; gcloud builds submit; gcloud ... images add-tag; aws ecr put-image
      mvn|mvnw ... jib:build; gradle|gradlew ... jib; dotnet publish -p:containerregistry`,
    when: leavesTheMachine,
    docs: {
      about: "Pushing an image or a chart.",
      matches: [
        "podman push a/b",
        "docker compose -f c.yml push",
        "docker buildx build -o type=registry .",
        "skopeo copy oci:a docker://r/a",
      ],
      ignores: [
        "docker build -t a/b .",
        "docker push localhost:5000/a",
        "skopeo copy docker://r/a oci:a",
        "docker run a push",
      ],
    },
  },
]
