package dev.bowsprit.plugins.review.approve;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Permission;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.api.owners.OwnersProblem;
import dev.bowsprit.api.owners.Ownership;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether a pull request is approved, with all that it takes to say why. */
final class ApprovalDecision {
    /** The one reason that settles it. */
    enum Outcome {
        APPROVED_BY_OWNERS,
        APPROVED_BY_HAND,
        NO_FILES,
        TOO_MANY_FILES,
        AWAITING_OWNERS,
        AWAITING_ISSUE
    }

    private final List<Approval> approvals;
    private final Map<String, Ownership> owners;

    /** For each approval, the paths that it counts for. */
    private final Map<Login, Set<String>> covered = new TreeMap<>();

    private final Set<Login> owningNothing = new TreeSet<>();
    private final List<OwnersArea> areas;
    private final List<OwnersArea> listedAreas;
    private final IssueLink issueLink;
    private final Outcome outcome;

    ApprovalDecision(Turn turn, Owners source, ApprovalExpiry expiry) {
        var files = turn.pullRequest().files();
        approvals = new ApprovalHistory(turn).approvals(expiry);
        owners = files.isComplete() ? source.of(files.paths()) : Map.of();
        var rights = new ApprovalRights(
                turn, owners, approvals.stream().map(Approval::login).collect(Collectors.toSet()));
        for (var approval : approvals) {
            var owned = rights.pathsOf(approval.login());
            if (owned.isEmpty()) {
                owningNothing.add(approval.login());
            } else {
                covered.put(approval.login(), approval.covered(owned, expiry::unexpired));
            }
        }
        areas = OwnersArea.of(
                owners,
                (path, requirement) -> covered.entrySet().stream()
                        .filter(given -> given.getValue().contains(path) && rights.counts(given.getKey(), requirement))
                        .map(Map.Entry::getKey)
                        .toList());
        listedAreas =
                turn.setting(ApproveSettings.Own.SETTING).judgesEachFile() ? areas : OwnersArea.withoutImplied(areas);
        issueLink = issueLinkOf(turn);
        var byOwners = outcomeByOwners(files);
        outcome =
                byOwners != Outcome.APPROVED_BY_OWNERS && isLabelledByHand(turn) ? Outcome.APPROVED_BY_HAND : byOwners;
    }

    boolean isApproved() {
        return outcome == Outcome.APPROVED_BY_OWNERS || outcome == Outcome.APPROVED_BY_HAND;
    }

    Outcome outcome() {
        return outcome;
    }

    /** Those that count for some file. */
    List<Approval> approvals() {
        return approvals.stream().filter(this::counts).toList();
    }

    /** People who have approved, and can approve none of the changed files. */
    List<Login> approvingInVain() {
        return uncounted().filter(owningNothing::contains).toList();
    }

    /** Owners whose approval is for none of their changed files, or no longer. */
    List<Login> coveringNothing() {
        return uncounted().filter(covered::containsKey).toList();
    }

    /** For each person who counts as the member of a team that a file names, those teams. */
    SortedMap<Login, SortedSet<String>> teamsReliedOn() {
        var teams = new TreeMap<Login, SortedSet<String>>();
        for (var area : areas) {
            area.requirement()
                    .teams()
                    .forEach((team, members) -> area.approvedBy().stream()
                            .filter(members::contains)
                            .forEach(login -> teams.computeIfAbsent(login, unused -> new TreeSet<>())
                                    .add(team)));
        }
        return teams;
    }

    /** Without those that follow from another. */
    List<OwnersArea> areas() {
        return listedAreas;
    }

    List<OwnersArea> pending() {
        return listedAreas.stream().filter(OwnersArea::isPending).toList();
    }

    IssueLink issueLink() {
        return issueLink;
    }

    List<OwnersProblem> problems() {
        return owners.values().stream()
                .distinct()
                .flatMap(file -> file.problems().stream())
                .distinct()
                .toList();
    }

    /** Approvers in OWNERS files who do not count, because they are not collaborators. */
    List<Login> droppedApprovers() {
        return owners.values().stream()
                .distinct()
                .flatMap(file -> file.droppedApprovers().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private boolean counts(Approval approval) {
        return !covered.getOrDefault(approval.login(), Set.of()).isEmpty();
    }

    private Stream<Login> uncounted() {
        return approvals.stream()
                .filter(approval -> !owners.isEmpty() && approval.isExplicit() && !counts(approval))
                .map(Approval::login);
    }

    private Outcome outcomeByOwners(ChangedFiles files) {
        if (!files.isComplete()) {
            return Outcome.TOO_MANY_FILES;
        }
        if (owners.isEmpty()) {
            return Outcome.NO_FILES;
        }
        if (areas.stream().anyMatch(OwnersArea::isPending)) {
            return Outcome.AWAITING_OWNERS;
        }
        return issueLink == IssueLink.MISSING ? Outcome.AWAITING_ISSUE : Outcome.APPROVED_BY_OWNERS;
    }

    private IssueLink issueLinkOf(Turn turn) {
        if (!turn.setting(ApproveSettings.SETTING).issueRequired()) {
            return IssueLink.NOT_REQUIRED;
        }
        if (IssueLink.isIn(turn.item().body(), turn.repository().name().owner())) {
            return IssueLink.LINKED;
        }
        var waiving = approvals.stream()
                .filter(Approval::waivesIssue)
                .map(Approval::login)
                .collect(Collectors.toSet());
        return listedAreas.stream().flatMap(area -> area.approvedBy().stream()).anyMatch(waiving::contains)
                ? IssueLink.WAIVED
                : IssueLink.MISSING;
    }

    private boolean isLabelledByHand(Turn turn) {
        boolean restricted = turn.setting(ApproveSettings.Own.SETTING).restrictManualLabel();
        return turn.labellingByHand(turn.item(), Approve.APPROVED)
                .map(Item.Labelling::actor)
                .filter(login -> restricted ? couldApproveAlone(turn, login) : isWriterOrApp(turn, login))
                .isPresent();
    }

    /** GitHub's triage role can add labels, and is meant for people who may not merge. */
    private static boolean isWriterOrApp(Turn turn, Login login) {
        return login.isApp() || turn.repository().permissionOf(login).isAtLeast(Permission.WRITE);
    }

    private boolean couldApproveAlone(Turn turn, Login login) {
        var rights = new ApprovalRights(turn, owners, Set.of(login));
        return !areas.isEmpty()
                && areas.stream()
                        .map(OwnersArea::requirement)
                        .allMatch(requirement -> requirement.count() == 1 && rights.counts(login, requirement));
    }
}
