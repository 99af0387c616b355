#!/usr/bin/env bash
# Installs Windows Python and psioncrib's dependencies in a folder, for Wine to run.
# Usage: install.sh FOLDER PYTHON, where PYTHON is this system's. It needs micromamba.
set -euo pipefail
folder=$1
python=$2

for program in wine micromamba; do
  command -v $program >/dev/null || { echo "make test-windows needs $program" >&2; exit 1; }
done

rm -rf "$folder"
micromamba create --quiet --yes --prefix "$folder" --platform win-64 --channel conda-forge python=3.12
# Wine 8 lacks what this module calls, and Python does without it.
rm "$folder/DLLs/_wmi.pyd"

"$python" - > "$folder/requirements.txt" <<'END'
import tomllib
with open("pyproject.toml", "rb") as file:
    print(*tomllib.load(file)["project"]["dependencies"], sep="\n")
END
# pip reads markers for this system, so the packages that only Windows needs are named here.
"$python" -m pip install --quiet --disable-pip-version-check --target "$folder/Lib/site-packages" \
  --platform win_amd64 --python-version 3.12 --only-binary :all: \
  --requirement "$folder/requirements.txt" ansicon colorama tzdata
