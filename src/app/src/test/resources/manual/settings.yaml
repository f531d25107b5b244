# The meaning of each configuration key. SettingsPageTest makes docs/reference/plugin-settings.md from this file, and
# fails if the code reads a key that is not here, or if a key here is read by nothing.

- title: All plugins
  keys:
    bowsprit:
      previous_logins[]: The accounts of bots that Bowsprit replaces. Their labels and comments count as its own.
    bowsprit.shadow.<scope>:
      settle: For how long an item must be quiet before a dry run compares it with what Prow did. By default `2m`.

- title: approve
  keys:
    approve[]:
      require_self_approval: The author must `/approve` like anyone else.
      lgtm_acts_as_approve: "`/lgtm` and `/lgtm cancel` also approve and withdraw."
      ignore_review_state: Only commands count, not GitHub's reviews.
      issue_required: The description needs `#123` or the address of an issue in the organization, unless an owner says `/approve no-issue`.
      commandHelpLink: The comment's link to the commands. By default the dashboard, or without `--public-url` the Kubernetes project's page.
      pr_process_link: Its link to your review process. By default the Kubernetes project's page.
    bowsprit.approve.<scope>:
      expire_on_push: An approval counts only for the head and base that it was given on, and the merge pool's updates of them. The author's implicit one stays.
      expire_on_change: An approval counts only for the files whose change is the same as at the head that it was given on. It replaces `expire_on_push`.
      by_file: "`/approve files PATTERN...` approves some files only. Otherwise those words are a remark."
      restrict_manual_label: A label added by hand stands only if whoever added it could approve every file alone. Otherwise write access is enough.

- title: blockade
  about: "An invalid pattern gets a warning. As an exception it excepts nothing. Otherwise it blocks what it might mean:
    `^vendor/(` blocks `vendor/`, and one without a fixed start blocks every path."
  keys:
    blockades[]:
      branchregexp: The base branches that this entry covers; all by default.
      blockregexps: Patterns of protected paths. Both ends of a rename count.
      exceptionregexps: Paths that this entry lets through.
      explanation: Text for the comment.

- title: blunderbuss
  about: Reviewers are drawn from those nearest to the changed files, then from those further up, then from the approvers. People who were
    already asked count, as do teams that GitHub asked because of CODEOWNERS. A `/cc` or `/uncc` in the description keeps the plugin out.
  keys:
    blunderbuss:
      request_count: How many reviewers to ask; 2 by default.
      max_request_count: The most to ask. `required_reviewers` come on top.
      exclude_approvers: Does not fall back on approvers.
      use_status_availability: Passes over people whose GitHub status says that they are busy.
      ignore_drafts: Skips drafts.
      ignore_authors: Skips these authors.
      wait_for_status: Waits for a status with this `context`, `state` and `description` pattern. The defaults match a pending `tide` that asks for reviews.

- title: branchcleaner
  keys:
    branch_cleaner:
      preserved_branches.<scope>[]: A name or pattern of branches to keep.

- title: bugzilla
  about: "Rules are given by branch name or `*`. The defaults apply first, then the organization's, then the repository's,
    with `*` before the name at each step. The later one wins key by key, and only `allowed_groups` adds up. A state is
    `{status, resolution}`, and a half that is left out matches anything."
  keys:
    bugzilla.default.<name>:
      exclude_defaults: Inherits nothing. On `*`, it also holds for the branches named beside it.
      validate_by_default: Also answers titles that name no bug.
      is_open: Whether the bug must be open or closed. Unset, either will do.
      target_release: The bug's first target release must be this. Clones get it.
      valid_states: The states that the bug may be in, besides `state_after_validation`.
      dependent_bug_states: The bug must depend on others, and each must be in one of these states.
      dependent_bug_target_releases: The same for their target releases.
      state_after_validation: Where a valid bug goes.
      add_external_link: Links the pull request from a valid bug.
      state_after_merge: Where the bug goes once all its pull requests have merged.
      state_after_close: Where it goes when its last link is removed.
      allowed_groups: The groups whose [private bugs](bugs.md#private-bugs) are treated like public ones.
      enable_backporting: Gives each backport a clone of the bug.
      statuses: Older form of `valid_states`.
      dependent_bug_statuses: Older form of `dependent_bug_states`.
      dependent_bug_target_release: Older form of `dependent_bug_target_releases`.
      status_after_validation: Older form of `state_after_validation`.
      status_after_merge: Older form of `state_after_merge`.
    bugzilla.orgs.<name>:
      default: The same rules by branch, for one organization or `*`.
      repos.<name>.branches: The same, for one repository or `*`.
    bowsprit.bugzilla.<scope>:
      trusted_only: On by default. With `false`, [any pull request](bugs.md#who-can-change-a-bug) can change its bug.
      refresh_every: How often to read the bugs of all open pull requests and correct their labels; never by default. A bug that is still valid is not moved again.
      link_invalid_bugs: Adds the link even if the bug is not valid.
      check_only_clones: The dependency rules skip bugs that are not clones of the same bug, such as trackers.
      severities: "Maps other severities to those that have labels, as in `{blocker: urgent}`."
      qa_contacts: Maps e-mail addresses to GitHub logins, for people whose profile does not show theirs.

- title: jira-lifecycle
  about: "The rules are inherited as [Bugzilla's](#bugzilla) are, and
    `allowed_security_levels` and `ignore_clone_labels` add up. States match in any letter case."
  keys:
    default.<name>:
      exclude_defaults: Inherits nothing. On `*`, it also holds for the branches named beside it.
      validate_by_default: Also answers titles that name no issue.
      is_open: Whether the bug must be open or closed. Any status but `Closed` is open.
      target_version: "The bug must have one target version, with the same first two parts: `4.6.z` and `openshift-4.6` satisfy
        `4.6.0`. In the project `DFBUGS`, all parts must match. Clones get it."
      skip_target_version_check: Issues that are not bugs get no warning about their target version.
      valid_states: The states that the bug may be in, besides `state_after_validation`.
      dependent_bug_states: The bug must depend on others of its project, and each must be in one of these states.
      dependent_bug_target_versions: The same for their target versions, which must match exactly.
      require_release_notes: The bug needs a release note, or the type `Release Note Not Required`.
      release_notes_default_text: The template, which does not count as a release note.
      state_after_validation: Where a valid bug goes, by whichever transition leads there.
      add_external_link: Links the pull request from the bug.
      state_after_merge: Where the bug goes once all its pull requests have merged.
      state_after_close: Where it goes when its last link is removed.
      allowed_security_levels: The only [levels](bugs.md#private-bugs) that an issue may have. `default` stands for none.
      ignore_clone_labels: Labels that a clone does not get.
      statuses: Older form of `valid_states`.
      dependent_bug_statuses: Older form of `dependent_bug_states`.
      status_after_validation: Older form of `state_after_validation`.
      status_after_merge: Older form of `state_after_merge`.
    orgs.<name>:
      default: The same rules by branch, for one organization or `*`.
      repos.<name>.branches: The same, for one repository or `*`.

- title: jira
  about: Both `jira` and `jira-lifecycle` read the settings under `bowsprit.jira`.
  keys:
    jira:
      disabled_jira_projects: Mentions of keys that start with one of these, in any letter case, are not linked.
    bowsprit.jira.<scope>:
      enabled: Without it, both plugins stay off, and an external plugin named `jira-lifecycle-plugin` gets the webhooks.
      bug_projects: The projects whose issues are bugs. By default `OCPBUGS`, `DFBUGS` and `PROJQUAY`.
      private_comment_group: A bug that is moved back gets a comment for this group alone. Unset, it gets none.
      fields.target_version: The field's name or id. By default `Target Version`.
      fields.severity: By default `Severity`. The last word of its value gives the label.
      fields.qa_contact: By default `QA Contact`.
      fields.release_note_text: By default `Release Note Text`.
      fields.release_note_type: By default `Release Note Type`.
      trusted_only: On by default. With `false`, [any pull request](bugs.md#who-can-change-a-bug) can change its bugs, and anyone's mention gets a link back.
      refresh_every: How often to search for the issues of all open pull requests and correct their labels; never by default.
      link_invalid_bugs: On by default. With `false`, only valid bugs are linked.
      check_only_clones: The dependency rules skip bugs that are not clones of the same bug.
      severities: "Maps other severities to those that have labels, as in `{Blocker: critical}`."
      qa_contacts: Maps account ids, user names or e-mail addresses to GitHub logins. Jira Cloud often hides addresses.

- title: cat, dog, goose, pony and yuks
  about: "Bowsprit calls no outside service until you name its `endpoint`. Each plugin speaks the API of the address shown."
  keys:
    cat:
      endpoint: "`https://api.thecatapi.com/v1/images/search`"
      key_path: A file with the API key, if you have one.
    dog:
      endpoint: "`https://random.dog/woof.json`"
      key_path: Not needed.
    goose:
      endpoint: "`https://api.unsplash.com/photos/random`"
      key_path: A file with the API key.
    pony:
      endpoint: "`https://theponyapi.com/api/v1/pony/random`"
      key_path: Not needed.
    yuks:
      endpoint: "`https://icanhazdadjoke.com/`"
      key_path: Not needed.
    bowsprit.this_is_fine.<scope>:
      images: The folder with `this_is_fine.png`, `this_is_not_fine.png` and `this_is_unbearable.jpg`.

- title: cherry-pick-approved and cherry-pick-unapproved
  about: "An approving review adds `cherry-pick-approved` once there are `lgtm` and `approved`, no failed check, and none of
    `cncf-cla: no`, `bugzilla/invalid-bug`, `needs-ok-to-test`, `needs-rebase`, or `do-not-merge/` with `blocked-paths`,
    `contains-merge-commits`, `hold`, `invalid-owners-file`, `release-note-label-needed` or `work-in-progress`. Until then
    it waits, and a comment says why. A push, a dismissal or its writer's request for changes ends the wait."
  keys:
    cherry_pick_approved[]:
      org: The organization.
      repo: The repository.
      branchregexp: The release branches; by default those that start with `release-`.
      approvers: The people whose review counts.
      allow_missing_lgtm_label: Does not wait for `lgtm`.
      allow_missing_approved_label: Does not wait for `approved`.
    cherry_pick_unapproved:
      branchregexp: The release branches, with the same default.
      comment: Text for the comment.
      expire_on_push: A push takes `cherry-pick-approved` off, as a new base branch always does.

- title: cherrypick
  keys:
    bowsprit.cherrypick.<scope>:
      allow_all: Anyone may ask. Only members may cancel for others.
      use_prow_assignments: Assigns the requester; on by default.
      label_prefix: The start of the labels that ask for a backport; `cherrypick/` by default.
      labels: Labels for every backport.
      on_conflict: "`comment` (the default), `issue`, `draft-pr` or `resolve`. See [conflicts](../guide/backports.md#when-it-conflicts)."
      create_issue_on_conflict: "Means `on_conflict: issue`, unless that key is set."
      retry_conflicts: Tries again when the target moves; on by default.
      push_to: "`fork` (the default) or `upstream`. An App always pushes upstream, as does a token where forking is not allowed."
      branches: Regular expressions for the whole names of the maintained branches. The board lists the fixes that they lack.
      candidate_labels: The labels of those fixes; `kind/bug` and `bug` by default.
      backport_alias: Makes `/backport` mean `/cherry-pick`. Otherwise it gets no reply.
      carry_review: A backport with its source's patch starts with the source's `lgtm` and approvals.
      sign_off: Adds the bot's own `Signed-off-by`.
      git_signing_key_path: An SSH key without a passphrase that signs the commits; by default that of `--git-signing-key-path`. Needs `ssh-keygen`.

- title: cla
  keys:
    bowsprit.cla.<scope>:
      context: The status to follow; `EasyCLA` by default.
      signed_label: "In place of `cncf-cla: yes`."
      unsigned_label: "In place of `cncf-cla: no`."

- title: config-updater
  about: Under `maps`, each name is a path or a glob, and the longest that matches wins.
  keys:
    config_updater:
      gzip: Compresses every file, unless its entry says otherwise.
      cluster_groups: Named sets, each with `clusters` and `namespaces`.
    config_updater.maps.<name>:
      name: The ConfigMap.
      partitioned_names: Several ConfigMaps to spread the files over, in place of `name`.
      key: The key; by default the file's name.
      use_full_path_as_key: The key is the path, with hyphens for slashes.
      gzip: Compresses these files.
      clusters: The namespaces for each cluster. By default, `prowjob_namespace` in the cluster `default`.
      cluster_groups: Names of groups, in place of `clusters`.
      allowed_repos: Only these organizations or repositories may update it.
      denied_repos: These may not.

- title: Dashboard
  keys:
    deck:
      hidden_repos[]: An organization or repository that anonymous readers do not see.
      rerun_auth_configs: Who may [rerun and abort](../operate/rerunning.md#who-may) jobs. The narrowest scope applies.
      default_rerun_auth_configs: The same as a list, each entry with `repo`, `cluster` and `rerun_auth_configs`. The last match applies.

- title: dco
  keys:
    dco.<scope>:
      skip_dco_check_for_members: Exempts commits by members.
      trusted_org: A second organization whose members count.
      skip_dco_check_for_collaborators: Exempts commits by collaborators.
      trusted_apps: Exempts commits by these Apps.
      contributing_repo: The repository of the guide that the comment links to; by default this one.
      contributing_branch: Its branch; by default the default branch.
      contributing_path: Its path; `CONTRIBUTING.md` by default.
    bowsprit.dco.<scope>:
      match_author: A sign-off must give the author's address.
      exempt_own_commits_only: Exempts only the pull request's author, since anyone can put any address in a commit.

- title: heart
  keys:
    heart:
      adorees: The people whose comments get a reaction.
      commentregexp: Which of their comments do.

- title: help
  keys:
    help:
      help_guidelines_url: The link in the notice.
      help_guidelines_summary: Text for the notice.

- title: hold
  keys:
    bowsprit.hold.<scope>:
      restrict_cancel: Who can lift somebody else's hold. Unset, the author and trusted users; with `true`, only trusted users; with `false`, anyone.

- title: invalidcommitmsg
  keys:
    invalid_commit_msg[].checks[]:
      name: "`issueClosingKeywords` or `fixupPrefix`."
      disabled: Turns that check off.

- title: Jobs
  about: "[Job files](job-files.md) has the keys of the jobs themselves."
  keys:
    "":
      pod_namespace: Where jobs run in a cluster; `default` by default.
      bowsprit.status_reconciler: Where open pull requests follow changed jobs.
      prowjob_namespace: Where `config-updater` writes, unless an entry names a namespace.
    plank:
      max_concurrency: The most runs at once; 0 is no limit.
      job_queue_capacities: The most runs at once for each `job_queue_name`.
      pod_unscheduled_timeout: How long a pod may wait for a node; `5m` by default, or if 0 or less.
      pod_pending_timeout: How long it may then take to start; `10m` by default, or if 0 or less.
      pod_running_timeout: How long it may run; `48h` by default, or if 0 or less.
      max_revivals: How often a pod that the cluster took away is made again; 3 by default.
      report_templates: Text at the end of the comment on failed jobs.
      report_template: The same for all repositories.
      job_url_prefix_config: Where [storage](../operate/storage.md#links) is on, the start of the link to a run in its bucket.
      job_url_template: Where storage is on, a Go template for the link to a run that has no bucket or no prefix.
      default_decoration_config_entries: Defaults for [decoration](job-files.md#decoration), each with `repo`, `cluster` and `config`. Later entries win.
      default_decoration_configs: The older form of those.
    sinker:
      max_prowjob_age: Keeps runs this long, if that is over 30 days and `max_run_age` is not set. It never shortens their life.
      max_pod_age: How long a finished Kubernetes Job is kept once Bowsprit has read it; `24h` by default.
      terminated_pod_ttl: The same. The shorter of the two applies.
    github_reporter:
      job_types_to_report: "`presubmit`, `postsubmit`, or by default both."
      no_comment_repos: Where failed jobs get no comment.
      summary_comment_repos: Where the comment waits for all runs, and comes even if they passed.
    bowsprit.status_reconciler.<scope>:
      enabled: Open pull requests [follow changes](../guide/jobs.md#when-jobs-change) to the central presubmits.
    horologium:
      tick_interval: How often to look for periodics that are due; `1m` by default.
    in_repo_config:
      enabled: Whether a repository may [define its own jobs](job-files.md#jobs-in-the-repository). The narrowest scope wins.
      allowed_clusters: The clusters that those jobs may use. Scopes add up, and `"*"` has `[default]` unless it is set.

- title: What jobs may use
  keys:
    bowsprit.jobs.<scope>:
      max_log_mib: The size of a run's log; 32 by default, and at least 1024 with a bucket. A longer one keeps its start and its end.
      max_artifacts_mib: The size of a run's artifacts; 256 by default, or 4096 on their way to a bucket.
      max_storage_mib: The output of all finished runs, under `"*"`; 10240 by default. The oldest goes first.
      max_run_age: How long a run is kept with its log and artifacts, under `"*"`; 30 days by default.
    bowsprit.storage.<scope>:
      enabled: Keeps the output of decorated jobs [in a bucket](../operate/storage.md).
      upload_timeout: How long a pod may upload after its job has ended; `30m` by default.
    bowsprit.in_repo_jobs.<scope>:
      allowed_secrets: The secrets that a repository's own jobs may read. In these four lists, `"*"` allows everything.
      allowed_service_accounts: Their service accounts. `default` allows `automountServiceAccountToken`.
      allowed_privileges: Their [privileges](job-files.md#jobs-in-the-repository), such as `privileged` or `hostPath`.
      allowed_repos: The organizations or repositories that they may name in `extra_refs`.

- title: label
  about: On a pull request, only the author and trusted users can remove a label that blocks
    merging. Removing the last `kind`, `priority`, `sig` or `triage` label adds `needs-kind` and so on, if the repository has it.
  keys:
    label:
      additional_labels: Labels that anyone may set with `/label` and `/remove-label`.
    label.restricted_labels.<scope>[]:
      label: A label that only some people may change with those commands.
      allowed_users: Those people.
      allowed_teams: Or the members of these teams.
      assign_on[].label: When this label lands on a pull request, the `allowed_users` are assigned.
    bowsprit.label.<scope>:
      extra_prefixes: More prefixes. `[team]` gives `/team` and `/remove-team`.
      restrict_all_commands: Restrictions also bind other plugins' commands, such as `/hold`.

- title: lgtm
  about: Whoever writes `/lgtm` is assigned to the pull request.
  keys:
    lgtm[]:
      review_acts_as_lgtm: An approving review is `/lgtm`, and a request for changes is `/lgtm cancel`. A command in the review overrules its state. Reviews by Apps are ignored.
      store_tree_hash: A push that leaves the same files, such as a squash, keeps the label. When the label goes, the assignees are asked to review again.
      trusted_team_for_sticky_lgtm: Pushes and a new base keep the label if the author is in this team.
    bowsprit.lgtm.<scope>:
      keep_on_rebase: The label stays if a push leaves the change of every file the same, as a clean rebase, a squash or a merge from the base does.
      sticky_checks_pusher: Whoever pushes must be in that team too. The label goes if Bowsprit has not yet heard of every push.

- title: lifecycle
  about: Setting any of these keys turns on the timer for idle issues.
  keys:
    bowsprit.stale.<scope>:
      enabled: "`true` takes all the defaults, and `false` exempts this scope."
      stale_after: Idle time before `lifecycle/stale`; `90d` by default.
      rotten_after: Further time before `lifecycle/rotten`; `30d` by default.
      close_after: Further time before the issue is closed; `30d` by default.
      exempt_labels: Issues to leave alone, besides those with `lifecycle/frozen`.
      exempt_assigned: Leaves assigned issues alone.
      check_every: How often to look; `1h` by default.
      max_per_check: The issues moved in one check of a repository, longest idle first; 100 by default, and at most 1,000.

- title: milestone, milestonestatus and milestoneapplier
  keys:
    repo_milestone.<scope>:
      maintainers_team: The team that may use `/milestone` and `/status`.
      maintainers_id: That team by its id.
      maintainers_friendly_name: What a refusal calls the team.
    bowsprit:
      milestone.<scope>: The same keys, also for a whole organization. It wins over `repo_milestone`.
      milestoneapplier.<scope>.keep_hand_set: Does not replace a milestone that a person chose.
    milestone_applier:
      <scope>.<name>: For a repository and a branch, the open milestone that its pull requests get. It is set at once and again at the merge, or on the default branch only at the merge.

- title: needs-rebase
  keys:
    bowsprit.needs_rebase.<scope>:
      check_every: How often all open pull requests are checked; `24h` by default, and `0s` for never.
      ignore_comments: Saves the request that each comment on a pull request otherwise costs.

- title: override
  about: The repository's admins can always override.
  keys:
    override:
      allowed_github_teams: Teams that can too.
      allow_top_level_owners: So can the approvers in the top `OWNERS` file.

- title: OWNERS
  keys:
    owners:
      skip_collaborators: Organizations or repositories where owners need not be collaborators. There the owners of the changed files can `/lgtm`, and nobody is assigned.
      mdyamlrepos: Those where the front matter of a `.md` file names its owners.
      filenames: By organization or repository, other names for the two files, as `owners` and `owners_aliases`.
      labels_denylist: Labels that an OWNERS file may not give; `approved` and `lgtm` by default.
    bowsprit.owners.<scope>:
      source: Which files name approvers and reviewers. By default `auto`, which reads CODEOWNERS only where there is no root OWNERS file.
      unowned: Who can approve a file for which no source names anyone. By default `writers` where CODEOWNERS is read, and otherwise `nobody`.
      teams: OWNERS files and aliases can name teams, as `org/slug`.
      aliases_repo: A repository of the same organization, whose `OWNERS_ALIASES` supplies the aliases that this one does not define.
      min_approvers: For each CODEOWNERS pattern, how many people must approve the matching files, from 1 to 10. The highest number counts.
    owners_dir_denylist:
      default: Patterns of directories whose OWNERS files are ignored, with all below them.
      repos: More patterns, by organization or repository.
      ignore_preconfigured_defaults: Stops ignoring paths that end in `.git` or `_output`, or lie two or more levels below `vendor`.

- title: release-note
  about: >-
    A note gives the label `release-note`, or `release-note-action-required` if it contains "action required". `NONE` and
    `/release-note-none` give `release-note-none`, unless there is `kind/deprecation`. A merged pull request is not asked for a note, nor is a
    backport with a line like `Cherry pick of #12 on release-1.2.` if that pull request has one.
  keys:
    release_note:
      guidelines_url: The link in the request for a note.

- title: require-matching-label
  keys:
    require_matching_label[]:
      org: The organization.
      repo: The repository; all by default.
      branch: The base branch of pull requests; all by default.
      issues: Applies to issues. At least one of this and `prs` must be on.
      prs: Applies to pull requests.
      regexp: One label must match this.
      missing_label: The label for an item that has none.
      missing_comment: The comment for it. Both go once a label matches.
      grace_period: The wait after opening, reopening and `/check-required-labels`; `5s` by default.

- title: retitle
  keys:
    retitle:
      allow_closed_issues: "`/retitle` also works on what is closed."

- title: sigmention
  keys:
    sigmention:
      regexp: Matches a team's mention, with the SIG and an optional suffix as groups. The default turns `@kubernetes/sig-node-bugs` into `sig/node` and `kind/bug`.

- title: size
  about: "Lines added and deleted count, apart from generated files. Two files at the root of the base branch name those:
    `.gitattributes` with `linguist-generated`, where a pattern without a slash matches any part of a path, and
    `.generated_files` with lines of `file-name`, `file-prefix`, `path-prefix`, `path` or `paths-from-repo` and a value."
  keys:
    size:
      s: The lines from which a pull request is `size/S`; 10 by default.
      m: "`size/M`; 30."
      l: "`size/L`; 100."
      xl: "`size/XL`; 500."
      xxl: "`size/XXL`; 1000."

- title: Slack
  keys:
    "":
      bowsprit.slack: Where messages are posted.
    bowsprit.slack.<scope>:
      enabled: Lets Bowsprit [post to Slack](../guide/slack.md). A periodic without a repository goes by `"*"`.
    slack_reporter_configs.<scope>:
      channel: Where runs are reported. The narrowest scope applies, whole.
      job_types_to_report: "Any of `presubmit`, `postsubmit`, `periodic` and `batch`."
      job_states_to_report: "Any of `triggered`, `pending`, `success`, `failure`, `aborted` and `error`."
      report_template: The message, as a Go template. By default it gives the job, its type, its state and a link.
      report: "`false` silences every job that does not set this itself."
    slack.mergewarnings[]:
      channels: Where `slackevents` warns of pushes.
      exempt_users: Whose pushes cause no warning.
      exempt_branches: The same for single branches, by name.

- title: "tide: queries"
  about: A pull request must meet every field of one query.
  keys:
    tide.queries[]:
      orgs: The organizations that it covers.
      repos: The repositories.
      excludedRepos: Those of the organizations that it leaves out.
      labels: All are needed. An entry `a,b` means either.
      missingLabels: None may be there.
      includedBranches: Exact names of the base branches that it covers.
      excludedBranches: Or of those that it leaves out.
      milestone: The title of the milestone that is needed.
      author: The only author that it covers.
      reviewApprovedRequired: GitHub's review decision must be an approval. Where the branch requires no review, a collaborator must have approved, and none may ask for changes.

- title: "tide: checks"
  keys:
    tide.context_options:
      required-contexts: Must exist and succeed, like those of required jobs and those that GitHub's rules require.
      required-if-present-contexts: Must succeed if they exist.
      optional-contexts: Ignored, like those of optional jobs and of jobs for other branches.
      optional-regex-contexts: The same, as patterns.
      skip-unknown-contexts: Ignores all other checks, which otherwise must succeed if they exist.
      from-branch-protection: Also requires the contexts of the `branch-protection` section.
      overwrite-pending-contexts: Before a batch merges, its results replace its members' pending statuses.
      orgs: The same keys for each organization. Lists add up, and the narrowest switch wins.
      repos: Within an organization, the same for each repository.
      branches: Within a repository, the same for each branch.

- title: "tide: merging"
  about: "`max_goroutines`, `status_update_period` and `prioritize_existing_batches` are accepted and not needed."
  keys:
    tide:
      merge_method: "`merge`, `squash` or `rebase`, by `org/repo@branch`, `org: {repo: {pattern: ...}}`, `org/repo`, `org: {repo: ...}` or `org`, in this order. By default, the first of the three that the repository and its rulesets allow."
      merge_label: A label that chooses a merge commit.
      squash_label: One that chooses a squash.
      rebase_label: One that chooses a rebase.
      merge_commit_template: A `title` and a `body`, as [templates](configuration.md#templates).
      priority: "Entries `{labels: [...]}`, highest first. Within a priority, the lowest number goes first."
      batch_size_limit: The most pull requests in a batch. 0, and anything over 50, is 50. A negative number turns batches off.
      blocker_label: An open issue with this label stops all merges and retests in its repository, or on the branches that its title names as `branch:<name>`.
      github_merge_blocks_policy: "`permit` by default. With `block`, nothing is tried that GitHub calls blocked, unless it lacks only the pool's own status or retests. With `ignore`, it is tried, and can also share [trials](merging.md#trials)."
      target_url: Where the `tide` status leads; by default the dashboard.
      target_urls: The same, by scope.
      pr_status_base_url: The address of Prow's page of pull requests, to lead there instead.
      pr_status_base_urls: The same, by scope.
      display_all_tide_queries_in_status: The status gives a reason for each query, not only for the nearest.
      sync_period: How soon a change is noticed whose webhook was lost; `1m` by default.

- title: "tide: Bowsprit's additions"
  keys:
    bowsprit.tide.<scope>:
      first_come_first_served: Within a priority, orders the queue by time of entry.
      blocker_exempt_label: A pull request with this label merges despite blocking issues and freezes.
      retries: How often failed jobs run again for one head, and a failed trial before it ejects; at most 10.
      batch_overrules_retest: A member whose own run fails stays in its batch, and the batch's result stands.
      require_up_to_date: The pull request must contain all of its base, so that outside CI has tested what will land.
      changes_requested_blocks: A collaborator's request for changes stops the merge until they approve or it is dismissed.
      depends_on: "A line `Depends-On: #8` in a description [holds the merge back](../guide/merge-queue.md#wait-for-another-pull-request) until that pull request has merged."
      freezes[].start: "When a single [freeze](../guide/merge-queue.md#freeze-a-branch-on-a-schedule) starts, such as `2027-12-23T18:00:00Z`."
      freezes[].end: When it ends.
      freezes[].cron: When a recurring freeze starts.
      freezes[].duration: How long each lasts.
      freezes[].zone: The time zone of `cron`; UTC by default.
      freezes[].branches: The exact names of the branches that it stops; all by default.
      freezes[].reason: Shown in the status.
      test_on: "Turns on [trials](../guide/merge-queue.md) of the tree that would land. `pull_request` opens a draft for each; `branch` only pushes it."
      test_depth: How many trials a pool has at once, from 1 to 20; 3 by default.
      test_batch: How many pull requests a trial adds at most, within `batch_size_limit`; 8 by default.
      test_timeout: How long one trial may take, or the checks of a branch that the pool has updated; `2h` by default.
      test_contexts: The outside checks that a trial awaits. By default, those that are required or have passed on a member's head.

- title: trigger
  keys:
    triggers[]:
      trigger_github_workflows: "`/retest` and `/ok-to-test` also re-run and approve GitHub Actions."
      only_org_members: Collaborators are not [trusted](../guide/commenting.md#who-is-trusted).
      trusted_apps: Apps to trust, named without `[bot]`.
      trusted_org: A second organization whose members are trusted.
      ignore_ok_to_test: Turns `/ok-to-test` off. The label then gives no trust.
      join_org_url: A link for the greeting of an untrusted author.
    triggers[].org_invite.prominent:
      disabled: Leaves out the invitation to join, which an author with several merged pull requests gets.
      merged_pr_threshold: How many that takes; 3 by default.
      message: The invitation's text.
    bowsprit.trigger.<scope>:
      greet_untrusted: An untrusted author gets the greeting and `needs-ok-to-test` even where there are no presubmits.
      trust_expires_on_push: A push to an untrusted author's pull request swaps `ok-to-test` for `needs-ok-to-test`.

- title: welcome
  keys:
    welcome[]:
      message_template: The greeting, as a [template](configuration.md#templates).
      always_post: Greets trusted people too.

- title: branch-protection
  about: "See [branch protection and labels](../guide/repository-settings.md)."
  keys:
    "":
      bowsprit.branch_protection: Where protection is written.
      branch-protection: The policy for all organizations that it lists. The merge pool reads it too.
    bowsprit.branch_protection.<scope>:
      enabled: Writes the policy to GitHub.
      sweep_every: How often every repository is compared; `1h` by default.
      max_removals: If more of an organization's branches are due to lose their protection, or all of their rules, none does; 5 by default.
    branch-protection:
      protect: "`true` writes protection and `false` removes it. Without either, nothing is done."
      unmanaged: Leaves branches alone. A lower level can set it to `false`.
      include: Only branches in whose name one of these is found are managed, besides those under `branches`.
      exclude: Where there is no `include`, these are left alone, unless they are under `branches`.
      required_status_checks.contexts: Required besides those of jobs.
      required_status_checks.strict: A pull request must be up to date with the branch.
      required_pull_request_reviews.required_approving_review_count: Without it, no other key about reviews counts.
      required_pull_request_reviews.dismiss_stale_reviews: A push dismisses approvals.
      required_pull_request_reviews.require_code_owner_reviews: Code owners must approve.
      required_pull_request_reviews.dismissal_restrictions: The `users`, `teams` and `apps` that may dismiss reviews.
      required_pull_request_reviews.bypass_pull_request_allowances: Those that may merge without reviews.
      restrictions: Those that may push. `{}` leaves only administrators.
      enforce_admins: The rules bind administrators too.
      required_linear_history: Forbids merge commits.
      allow_force_pushes: Lets those who may push force it.
      allow_deletions: Lets them delete the branch.
      require_manually_triggered_jobs: Also requires the jobs that are not optional and must be asked for.
      protect-tested-repos: At the top only. Also covers each repository with central presubmits, and protects branches that require a job.
      allow_disabled_policies: "At the top only. Lets `protect: false` remove protection although other rules are set."
      allow_disabled_job_policies: "At the top only. Leaves a branch alone that has `protect: false` and requires a job."
      orgs: The same keys for each organization. Lists add up, and the narrowest value wins.
      repos: Within an organization, the same for each repository.
      branches: Within a repository, the same for each branch.

- title: label-sync
  about: "See [branch protection and labels](../guide/repository-settings.md#keep-labels)."
  keys:
    "":
      bowsprit.label_sync: Where labels are planned and written.
      orgs: For each organization, further `labels`.
      repos: For each `org/repo`, further `labels`.
    bowsprit.label_sync.<scope>:
      enabled: Writes the labels to GitHub.
      max_removals: A label that more of a repository's issues and pull requests have is not deleted; 5 by default.
      sweep_every: How often every repository is compared; `1h` by default.
    default.labels[]:
      name: A label for all repositories. `target`, `addedBy`, `prowPlugin` and `isExternalPlugin` are accepted and not needed.
      color: Six hexadecimal digits.
      description: At most 100 characters.
      previously: Its former names, as labels with these same keys.
      deleteAfter: A time such as `2030-01-31T00:00:00Z`. Until then the label is left alone, and then it is deleted unless it is in use.
