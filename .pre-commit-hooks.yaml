- id: plumbline
  name: plumbline
  description: Scans the agent files that a commit changes with skill-veil, and fails where the gate would.
  entry: plumbline pre-commit
  language: node
  # Without this, it would also run for each commit message and checkout.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  # A commit that only deletes a waiver passes no file, and a link is no "file" to pre-commit.
  always_run: true
  types: []
  # The scan uses every core by itself.
  require_serial: true
