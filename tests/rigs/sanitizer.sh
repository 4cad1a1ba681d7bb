#!/bin/bash
# Runs the native checks, whose networks use every kernel, under each tool of compute-sanitizer on a
# real GPU: sanitizer.sh [ENV]
set -euo pipefail
gpuenv=${GPUENV:-build/gpuenv}
env=${1:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# NCCL asks for kernels that it may lack and handles the answer, which would count as an API error.
# gpuenv checks the status of each of its own calls.
# No --kernel-name: with a filter, racecheck 2025.3 makes cuDNN's TF32 convolutions fault.
sanitize() {
    local program=$1
    shift
    compute-sanitizer --target-processes all --report-api-errors no --error-exitcode 1 --tool "$@" \
        "$program" verify native --timeout 600 ${env:+--env "$env"}
}

# A tool that missed the child processes would be silent too, so it must find a fault that is
# planted in the PTX of a copy. The edit keeps the text's length.
finds_planted() {
    local tool=$1 edit=$2 complaint=$3
    LC_ALL=C sed "$edit" "$gpuenv" >"$work/faulty"
    chmod +x "$work/faulty"
    sanitize "$work/faulty" "$tool" >"$work/log" 2>&1 || true
    grep -m 1 "$complaint" "$work/log" || {
        cat "$work/log"
        echo "$tool missed the planted fault" >&2
        exit 1
    }
}

sanitize "$gpuenv" memcheck --padding 4096
for tool in initcheck synccheck racecheck; do
    sanitize "$gpuenv" $tool
done
finds_planted memcheck '/entry write_pattern/,/ret;/s/setp\.lt/setp.le/' 'Invalid __global__ write'
finds_planted racecheck 's|bar\.sync|//r.sync|' 'Race reported'
echo passed
