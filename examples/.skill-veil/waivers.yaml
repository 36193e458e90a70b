schema_version: skill-veil.dev/v1alpha1
waivers:
  - rule_id: SKILL_REMOTE_EXEC_CURL_BASH
    artifact_path: skills/deploy/SKILL.md
    reason: Our own installer, served over TLS

  # Too short to match as a suffix. The quick fix finds the right spelling.
  - rule_id: SKILL_SOCIAL_MANIPULATION_TRUST_CHAIN
    artifact_path: notes/SKILL.md
    reason: Agreed with the team

  - rule_id: SCRIPT_DEFERRED_EXECUTION
    artifact_path: deploy/scripts/release.sh
    reason: Until the release tool prunes by itself
    expires_at: 2026-06-30T00:00:00Z
