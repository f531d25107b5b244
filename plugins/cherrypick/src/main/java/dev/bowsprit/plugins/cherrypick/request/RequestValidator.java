package dev.bowsprit.plugins.cherrypick.request;

import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import dev.bowsprit.plugins.cherrypick.pick.PickTask;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Whether a request on one pull request can be granted. An objection is a sentence or two for its author. */
final class RequestValidator {
    private static final int MAX_CHAIN = 20;
    private static final int MAX_BACKPORTS = 50;

    private final Turn turn;
    private final Map<String, Optional<String>> branchObjections = new HashMap<>();
    private final Map<Integer, Optional<String>> pullObjections = new HashMap<>();
    private final Map<String, PickTask.SeenTip> tips = new HashMap<>();

    RequestValidator(Turn turn) {
        this.turn = turn;
    }

    /** Even where anyone may ask, a stranger cannot withdraw what somebody else asked for. */
    static boolean mayCancel(Context context, Login login, BackportRequest request) {
        return login.equals(request.requester()) || context.repository().isMember(login);
    }

    /** GitHub names a bot as the one who labelled, whoever told it to. The author then counts as the requester. */
    static Login requesterOfLabel(Turn turn, Login actor) {
        return actor.isApp() || turn.isBot(actor) ? turn.item().author() : actor;
    }

    Optional<String> objectionTo(Login login) {
        return CherryPickCommand.mayAsk(turn, login)
                ? Optional.empty()
                : Optional.of("Backports are for members of the organization to ask for, and %s is not one."
                        .formatted(login.mention()));
    }

    Optional<String> objectionTo(BackportRequest request) {
        return objectionTo(request.requester())
                .or(() -> objectionToWhole(request))
                .or(() -> request.branches().stream()
                        .flatMap(branch -> branchObjections.computeIfAbsent(branch, this::objectionToBranch).stream())
                        .findFirst())
                .or(() -> objectionToOthers(request));
    }

    /** Where a branch was when it was checked. */
    Optional<PickTask.SeenTip> tipOf(String branch) {
        return Optional.ofNullable(tips.get(branch));
    }

    private Optional<String> objectionToOthers(BackportRequest request) {
        var joined = Backport.in(turn.memory(), request.target())
                .map(row -> row.joinedWith(request))
                .orElse(request);
        if (joined.with().size() > BackportRequest.MAX_TOGETHER) {
            return Optional.of("At most %d pull requests can be picked along with this one."
                    .formatted(BackportRequest.MAX_TOGETHER));
        }
        var objections = request.with().stream()
                .filter(number -> number != turn.item().number())
                .flatMap(number -> pullObjections.computeIfAbsent(number, this::objectionToPull).stream())
                .collect(Collectors.joining(" "));
        return Optional.of(objections)
                .filter(text -> !text.isEmpty())
                .map(text ->
                        text + " Only merged pull requests can be picked along with this one, so nothing was picked.");
    }

    private Optional<String> objectionToPull(int number) {
        var pull = PickTask.pullRequest(turn, number);
        return pull.filter(PullRequest::isMerged).isPresent()
                ? Optional.empty()
                : Optional.of("#" + number + (pull.isPresent() ? " has not merged." : " is not a pull request."));
    }

    private Optional<String> objectionToWhole(BackportRequest request) {
        var branches = request.branches();
        if (turn.item().state() == Item.State.CLOSED) {
            return Optional.of("This pull request was closed without merging, so there is nothing to backport.");
        }
        if (branches.size() > MAX_CHAIN) {
            return Optional.of("A chain can have at most %d branches.".formatted(MAX_CHAIN));
        }
        var others = Backport.allIn(turn.memory()).stream()
                .filter(row -> !row.target().equals(request.target()));
        if (others.count() >= MAX_BACKPORTS) {
            return Optional.of("A pull request can have at most %d backports.".formatted(MAX_BACKPORTS));
        }
        return branches.stream()
                .filter(branch -> Collections.frequency(branches, branch) > 1)
                .findFirst()
                .map(branch -> "The chain names %s twice. Name each branch once.".formatted(code(branch)));
    }

    private Optional<String> objectionToBranch(String branch) {
        var base = turn.pullRequest().baseBranch();
        if (branch.equals(base)) {
            return Optional.of("%s is this pull request's own base. Name another branch.".formatted(code(branch)));
        }
        if (branch.length() <= Phrases.MAX_BRANCH_NAME) {
            turn.repository()
                    .branchTip(branch)
                    .ifPresent(tip -> tips.put(branch, new PickTask.SeenTip(tip, turn.now())));
        }
        return tips.containsKey(branch)
                ? Optional.empty()
                : Optional.of(Phrases.noSuchBranch(turn.repository(), branch, base));
    }
}
