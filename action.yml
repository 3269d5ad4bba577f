name: kafkalint
description: Tells what Kafka will really do with this repository, annotates the pull request, and sums it up.
branding:
  icon: check-circle
  color: gray-dark

inputs:
  path:
    description: The folder to check.
    default: .
  since:
    description: A git ref to compare with, such as HEAD^ in a pull request that is checked out with fetch-depth 2.
    default: ""
  args:
    description: More flags for `kafkalint check`, between blanks.
    default: ""
  sarif-file:
    description: Also write the findings to this file, for github/codeql-action/upload-sarif.
    default: ""
  clang:
    description: Whether to build kafkalint-clang too, which C and C++ need.
    default: "false"

# Inputs reach the scripts as variables, so that none can become a part of one.
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      env:
        CLANG: ${{ inputs.clang }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ "$CLANG" = true ]; then scripts/setup build clang; else scripts/setup build; fi
        sum=$(find . -name .git -prune -o -path './build*' -prune -o -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        echo "key=kafkalint-$RUNNER_ARCH-${ImageOS:-}-$CLANG-${sum%% *}" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/kafkalint
        key: ${{ steps.source.outputs.key }}

    - id: build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CLANG: ${{ inputs.clang }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        cmake -S . -B build-action -G Ninja -DKAFKALINT_TESTS=OFF -DKAFKALINT_CLANG="$CLANG"
        cmake --build build-action
        cmake --install build-action --prefix "$RUNNER_TEMP/kafkalint" --strip
        rm -r build-action

    # Saved before the check, as a job that has findings fails and would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/kafkalint
        key: ${{ steps.source.outputs.key }}

    - id: check
      shell: bash
      env:
        TARGET: ${{ inputs.path }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif-file }}
        SINCE: ${{ inputs.since }}
      run: |
        echo "$RUNNER_TEMP/kafkalint/bin" >>"$GITHUB_PATH"
        read -r -d '' -a flags <<<"$ARGS" || true
        "$RUNNER_TEMP/kafkalint/bin/kafkalint" check --format github --report "markdown=$GITHUB_STEP_SUMMARY" \
          ${SARIF:+--report "sarif=$SARIF"} ${SINCE:+"--since=$SINCE"} "${flags[@]}" -- "$TARGET"
