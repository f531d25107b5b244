# Optional, for --config-path. Of Prow's config.yaml, Bowsprit reads only what is shown here.

# OWNERS files in directories that match these patterns have no say. See docs/owners.md.
owners_dir_denylist:
  default:
    - ^vendor/
  repos:
    acme/widgets:
      - ^third_party/

# Merges what is reviewed, green and not on hold. See docs/merging.md.
tide:
  queries:
    - repos: [acme/widgets]
      labels: [lgtm, approved]
      missingLabels: [do-not-merge/hold]
  squash_label: tide/merge-method-squash
  blocker_label: tide/merge-blocker
