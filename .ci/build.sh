# shellcheck shell=bash
# Builds the site and the command, for `./dev serve`, `site` and `package`.

export SITE=$ROOT/site/dist

# Both programs in one build, so that their dependencies are compiled one time.
build_programs() {
  say "Building the dialogue command"
  cargo build --locked -p dialogue-cli -p dialogue-site
}

build_playground() {
  need_packages playground
  say "Building the playground"
  (cd playground && ../.ci/wasm trunk build --release --offline --locked --dist "$TARGET/playground")
}

assemble_site() {
  need_mdbook
  say "Assembling the site in site/dist"
  "$TARGET/debug/dialogue-site" build "$TARGET/playground" "$SITE"
}

build_site() {
  build_programs
  build_playground
  assemble_site
}

serve() {
  local port=(--port 8080)
  case " $* " in *" --port"*) port=() ;; esac
  need_rust
  build_site
  exec "$TARGET/debug/dialogue" serve --site "$SITE" ${port[@]+"${port[@]}"} "$@"
}

# archive dev|release: builds the command with site/dist inside, and prints the archive's path.
archive() {
  local profile=$1 binary name stage=$TARGET/package
  binary=$TARGET/${profile/dev/debug}/dialogue
  say "Building the dialogue command with the site inside"
  DIALOGUE_SITE=$SITE cargo build --locked -p dialogue-cli --profile "$profile"
  name=dialogue-$(version_of "$binary")-$(rustc --print host-tuple)
  rm -rf "${stage:?}/$name"
  mkdir -p "$stage/$name"
  cp "$binary" README.md LICENSE-APACHE LICENSE-MIT "$stage/$name"
  tar -czf "$stage/$name.tar.gz" -C "$stage" "$name"
  rm -r "${stage:?}/$name"
  echo "$stage/$name.tar.gz"
}

package() {
  local profile=release
  case $* in
    "") ;;
    --debug) profile=dev ;;
    *) wrong_usage "package takes only --debug" ;;
  esac
  need_rust
  build_site
  archive "$profile"
}
