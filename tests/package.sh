#!/usr/bin/env bash
# Packs the crates as for publishing, installs the command from those packages alone, and runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD target=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --quiet --workspace --exclude partwise --exclude=partwise-{bindgen,needs,workers} \
  --no-verify --no-metadata --exclude-lockfile --allow-dirty --target-dir "$scratch"

# The packages stand in for those that a registry would serve. Other crates keep the versions that are tested.
cd "$scratch"
patches=()
for package in package/*.crate; do
  tar -xzf "$package"
  folder=$(basename "$package" .crate)
  patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
cd partwise-cli-*
cp "$root/Cargo.lock" .
cargo install --quiet --debug --locked --path . --root "$scratch" --target-dir "$target/packaged" "${patches[@]}"

# A link to an example shows that the examples and the messages are inside the command.
cd "$scratch"
bin/partwise open '#example=triangle' >triangle.toml
diff <(bin/partwise generate triangle.toml --values) <("$target/debug/partwise" generate "$root/examples/triangle.toml" --values)
bin/partwise check triangle.toml | grep complete
echo "The packaged command installs and runs."
