package dev.bowsprit.plugins.cherrypick.conflict;

import static dev.bowsprit.api.text.Markdown.code;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** The one issue that asks for a conflicting backport to be made by hand. */
public final class ConflictIssue {
    public record Closing(String reason, boolean withdrawn) {}

    public static final Signal<Login> ASSIGN = new Signal<>("assign-issue", Login.class);
    public static final Signal<Closing> CLOSE = new Signal<>("close-issue", Closing.class);

    private ConflictIssue() {}

    /** Finds the open issue by a hidden marker before opening one, so a repeated request or a crash adds none. */
    public static int open(TaskContext context, PullRequest source, BackportRequest request, String explanation) {
        var body = "%s\n#%d needs a %s by hand. %s"
                .formatted(marker(source, request), source.number(), request.kind(), explanation);
        return find(context, source, request)
                .orElseGet(() -> context.actions().openIssue(BackportFormat.title(source, request), body));
    }

    public static Optional<Integer> find(TaskContext context, PullRequest source, BackportRequest request) {
        var marker = marker(source, request);
        return context.repository().openIssuesBy(context.bot().login()).stream()
                .filter(issue -> issue.body().startsWith(marker))
                .map(ItemSummary::number)
                .findFirst();
    }

    private static String marker(PullRequest source, BackportRequest request) {
        return "<!-- bowsprit:cherrypick.issue %d %s -->"
                .formatted(source.number(), URLEncoder.encode(request.target(), UTF_8));
    }

    public static Effect closing(ItemRef source, Backport row) {
        var reason = switch (row.stage()) {
            case MERGED -> "The %s has merged as %s.".formatted(row.request().kind(), Phrases.pull(row));
            case PRESENT -> "%s has the change now.".formatted(code(row.target()));
            default -> "The request was withdrawn on #%d.".formatted(source.number());
        };
        return Effects.send(
                CLOSE,
                source.repo().item(row.issue().orElseThrow()),
                new Closing(reason, row.stage().isWithdrawn()));
    }

    public static List<Effect> assign(Turn turn, Login requester) {
        return List.of(Effects.assigned(requester).because("asked for this backport"));
    }

    public static List<Effect> close(Turn turn, Closing closing) {
        var closed = closing.withdrawn() ? Effects.closedAsNotPlanned() : Effects.closed();
        return turn.item().isOpen() ? List.of(Effects.comment(closing.reason()), closed) : List.of();
    }
}
