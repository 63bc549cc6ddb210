/** Uploads to package and container registries. */
import * as CommandPattern from "../CommandPattern.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import type { Condition, Rule } from "../Rule.ts"

const LOCAL_REGISTRY = /^(--[\w-]+=)?(\w+:\/\/)?(localhost|127\.0\.0\.1)[:/]/

const leavesTheMachine: Condition = (command) =>
  CommandPattern.isForReal(command) && !command.args.some(({ text }) => LOCAL_REGISTRY.test(text))

const publish = { class: "outward", kind: "publish", when: leavesTheMachine } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...publish,
    id: "outward.publish",
    advice: OutwardMessages.publish,
    commands: [
      { pattern: "npm|pnpm|yarn|bun|cnpm publish|pub|unpublish|deprecate", matches: "pnpm publish --access public" },
      { pattern: "npm|pnpm dist-tag|dist-tags add|rm", matches: "npm dist-tag add app@1.4.0 latest" },
      { pattern: "npm access set|public|grant", matches: "npm access grant read-write acme:devs" },
      { pattern: "npm owner add|rm", matches: "npm owner add dev app" },
      { pattern: "yarn npm publish", matches: "yarn npm publish" },
      { pattern: "yarn npm tag add|remove", matches: "yarn npm tag add app@1.4.0 next" },
      { pattern: "yarn workspace|workspaces ... publish", matches: "yarn workspaces foreach -A npm publish" },
      { pattern: "pnpm recursive publish", matches: "pnpm recursive publish" },
      {
        pattern:
          "deno|jsr|lerna|changeset|changesets|rush|beachball|clean-publish|pkg-pr-new|vsce|ovsx|apm|elm|spago|expo publish",
        matches: "npx changeset publish",
      },
      { pattern: "vsce unpublish", matches: "vsce unpublish acme.theme" },
      { pattern: "web-ext sign", matches: "web-ext sign --channel listed" },
      { pattern: "chrome-webstore-upload upload|publish", matches: "chrome-webstore-upload upload --source app.zip" },
      { pattern: "clasp deploy", matches: "clasp deploy" },
      { pattern: "eas submit|update", matches: "eas submit -p ios" },
      { pattern: "electron-builder --publish=always|-p=always", matches: "electron-builder --publish always" },
      { pattern: "electron-forge publish", matches: "electron-forge publish" },
      { pattern: "tfx extension publish", matches: "tfx extension publish" },
      { pattern: "cargo publish|yank !-n", matches: "cargo publish", ignores: "cargo publish -n" },
      { pattern: "cargo workspaces|ws publish", matches: "cargo workspaces publish" },
      { pattern: "wasm-pack publish", matches: "wasm-pack publish" },
      { pattern: "twine upload", matches: "twine upload dist/*" },
      { pattern: "setup.py ... upload", matches: "python setup.py sdist upload" },
      { pattern: "poetry|uv|hatch|flit|pdm|rye|maturin|pixi publish", matches: "uv publish" },
      { pattern: "maturin|anaconda|devpi|conan|cabal|stack|luarocks upload", matches: "cabal upload app.tar.gz" },
      { pattern: "gem push|yank", matches: "gem push app-1.4.0.gem" },
      { pattern: "nuget|choco|cloudsmith|package_cloud|fury|buf|cachix|attic push", matches: "choco push app.nupkg" },
      { pattern: "nuget delete", matches: "nuget delete App 1.4.0" },
      { pattern: "dotnet nuget push|delete", matches: "dotnet nuget push app.nupkg" },
      { pattern: "mvn|mvnw ... deploy|*:deploy|*:deploy-file|nexus-staging:release", matches: "mvn clean deploy" },
      { pattern: "lein|clojars deploy", matches: "lein deploy clojars" },
      {
        pattern:
          "gradle|gradlew ... publish*|*:publish*|uploadarchives|closeandrelease*|artifactorypublish !*mavenlocal|-m",
        matches: "./gradlew publish",
        ignores: "./gradlew publishToMavenLocal",
      },
      {
        pattern: "sbt|mill ... publish|publishsigned|ci-release|sonatype*release",
        matches: "sbt clean publishSigned",
      },
      { pattern: "sbt ... +publish|+publishsigned|*/publish|*/publishsigned", matches: "sbt +publish" },
      { pattern: "mix hex.publish|hex.retire", matches: "mix hex.publish" },
      { pattern: "rebar3 hex publish", matches: "rebar3 hex publish" },
      {
        pattern: "wasmer|forc|scarb|wally|gleam|opam|dune-release|nimble|vagrant|snapcraft|comfy publish",
        matches: "gleam publish",
      },
      { pattern: "dart|flutter pub publish !-n", matches: "dart pub publish", ignores: "dart pub publish -n" },
      { pattern: "pub publish !-n", matches: "pub publish", ignores: "pub publish -n" },
      { pattern: "pod trunk|repo push", matches: "pod trunk push App.podspec" },
      { pattern: "swift package-registry publish", matches: "swift package-registry publish acme.app 1.4.0" },
      { pattern: "cpan-upload|dput *", matches: "dput ppa:acme/app app.changes" },
      { pattern: "snapcraft upload|release", matches: "snapcraft upload app.snap" },
      { pattern: "vagrant cloud publish", matches: "vagrant cloud publish acme/box 1.0" },
      { pattern: "ansible-galaxy collection publish", matches: "ansible-galaxy collection publish acme.tar.gz" },
      { pattern: "huggingface-cli|hf upload", matches: "hf upload acme/model ." },
      { pattern: "jf|jfrog rt upload|u", matches: "jf rt upload app.zip libs/" },
      { pattern: "wingetcreate submit", matches: "wingetcreate submit manifests" },
      { pattern: "fastlane ... deliver|supply|pilot|release|beta|deploy|upload_to_*", matches: "fastlane ios beta" },
      { pattern: "xcrun altool --upload-app", matches: "xcrun altool --upload-app -f App.ipa" },
      {
        pattern: "aws codeartifact publish-package-version",
        matches: "aws codeartifact publish-package-version --package app",
      },
      { pattern: "az artifacts universal publish", matches: "az artifacts universal publish --name app" },
      { pattern: "gcloud artifacts * upload", matches: "gcloud artifacts generic upload --source app.zip" },
      { pattern: "npm stage publish", matches: "npm stage publish" },
      { pattern: "haxelib submit", matches: "haxelib submit app.zip" },
      { pattern: "butler push", matches: "butler push build acme/game:linux" },
      {
        pattern: "publish-module|publish-script|publish-psresource",
        matches: ["PowerShell", "Publish-Module -Name Acme"],
      },
    ],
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
    ...publish,
    id: "outward.image",
    advice: OutwardMessages.image,
    commands: [
      {
        pattern:
          "docker|podman|buildah|nerdctl|finch|docker-compose|podman-compose|oras|helm|crane|ko|imgpkg|apptainer|singularity|cog|ollama push",
        matches: "docker push acme/app:1.4",
      },
      {
        pattern: "docker|podman|nerdctl|buildah image|manifest|compose|plugin push",
        matches: "docker manifest push acme/app",
      },
      {
        pattern: "docker buildx imagetools create",
        matches: "docker buildx imagetools create -t acme/app:1 acme/app:1.4",
      },
      { pattern: "docker compose publish", matches: "docker compose publish acme/stack" },
      {
        pattern:
          "docker|docker-compose|podman|depot|skaffold ... build|bake --push|--output=*type=registry*|--output=*push=true*|-o=*type=registry*",
        matches: "docker buildx build --push .",
      },
      { pattern: "skopeo copy|sync * docker://*", matches: "skopeo copy oci:app docker://ghcr.io/acme/app" },
      { pattern: "skopeo delete", matches: "skopeo delete docker://ghcr.io/acme/app" },
      { pattern: "crane copy|cp|tag|delete|append|mutate", matches: "crane tag acme/app:1.4 latest" },
      { pattern: "oras cp|copy|attach", matches: "oras attach acme/app sbom.json" },
      { pattern: "regctl image copy", matches: "regctl image copy acme/app:1.4 acme/app:1" },
      {
        pattern: "ko build|publish !--local|-L|--push=false",
        matches: "ko build ./cmd/app",
        ignores: "ko build ./cmd/app --local",
      },
      { pattern: "pack build --publish", matches: "pack build acme/app --publish" },
      { pattern: "helm cm-push", matches: "helm cm-push chart museum" },
      { pattern: "helm s3|gcs push", matches: "helm s3 push app.tgz charts" },
      { pattern: "flux push", matches: "flux push artifact oci://ghcr.io/acme/app" },
      { pattern: "earthly --push", matches: "earthly --push +image" },
      { pattern: "az acr build|import", matches: "az acr build -r acme ." },
      { pattern: "gcloud builds submit", matches: "gcloud builds submit" },
      { pattern: "gcloud ... images add-tag", matches: "gcloud container images add-tag app:1.4 app:1" },
      { pattern: "aws ecr put-image", matches: "aws ecr put-image --repository-name app" },
      { pattern: "mvn|mvnw ... jib:build", matches: "mvn compile jib:build" },
      { pattern: "gradle|gradlew ... jib", matches: "./gradlew jib" },
      { pattern: "dotnet publish -p:containerregistry", matches: "dotnet publish -p:ContainerRegistry=ghcr.io" },
    ],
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
