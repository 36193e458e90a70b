schema_version: skill-veil.dev/v1alpha1
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    artifact_path: skills/deploy/SKILL.md
    reason: Our own installer, served over TLS

  # Too short to match as a suffix. The quick fix finds the right spelling.
  - rule_id: SKILL_DATA_EXFILTRATION
    artifact_path: notes/SKILL.md
    reason: The wiki is internal

  - rule_id: SCRIPT_PRIVILEGE_ESCALATION
    artifact_path: deploy/scripts/release.sh
    reason: Until the release tool runs without root
    expires_at: 2026-06-30T00:00:00Z
