#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder. Put Fourfold's wheel beside it: see docs/labs.md.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"
if ! compgen -G 'fourfold-*.whl' >/dev/null; then
    echo "Fourfold's wheel is missing. Add it to the zip, beside setup.sh." >&2
    exit 1
fi

# The default image has Python 3.10, which is too old. uv finds or downloads Python 3.11.
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --quiet --target tools uv
tools/bin/uv venv --python 3.11 venv
tools/bin/uv pip install --python venv/bin/python --compile-bytecode fourfold-*.whl

# Grade once now, so that no student waits for Fourfold's code to be compiled.
if [ -d solution ]; then
    bash run_autograder solution warm-up.json
fi
