- id: faultcast
  name: faultcast
  description: Lists the riskiest functions of the staged change, and what it may have missed.
  entry: integrations/faultcast review --staged
  language: script
  pass_filenames: false
  # A deleted file is a change too, and pre-commit would hide the review of a commit that passes.
  always_run: true
  verbose: true
