name: faultcast
description: Reviews a change, marks its riskiest functions and what it may have missed, and writes a job summary.
inputs:
  path:
    description: The repository's folder in the workspace. Other paths start there.
    default: .
  since:
    description: The branch or commit to compare with. By default, the pull request's base, or the commit before the push.
  coverage:
    description: Coverage reports, one on each line.
  top:
    description: How many functions to list.
  fail-on:
    description: The kinds of finding that fail the step, with commas between them.
  fail-above:
    description: The step fails if the change's percentile is above this.
  sarif-file:
    description: Also write SARIF to this file.
outputs:
  markdown-file:
    description: The path of the review as Markdown, for a comment.
    value: ${{ steps.review.outputs.markdown-file }}
runs:
  using: composite
  steps:
    - id: review
      shell: bash
      working-directory: ${{ inputs.path }}
      # No expression stands in the script, so no input or branch name can become code.
      run: bash "$GITHUB_ACTION_PATH/integrations/github-review"
      env:
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_TOP: ${{ inputs.top }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ABOVE: ${{ inputs.fail-above }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        BASE_BRANCH: ${{ github.base_ref }}
        BASE_COMMIT: ${{ github.event.merge_group.base_sha || github.event.before }}
        HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
