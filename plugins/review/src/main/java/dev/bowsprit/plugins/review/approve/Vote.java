package dev.bowsprit.plugins.review.approve;

import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.github.Post;
import java.util.Optional;
import java.util.regex.Pattern;

/** What one command or review state says of its writer's approval. */
enum Vote {
    APPROVE,
    APPROVE_WITHOUT_ISSUE,
    WITHDRAW;

    /** The first argument decides, so that a remark may mention cancelling. */
    private static final Pattern CANCEL =
            Pattern.compile("(no-issue[\\s\\p{Z}]+)?cancel(?![\\w-])", Pattern.CASE_INSENSITIVE);

    static Optional<Vote> of(CommandLine line, boolean lgtmCounts) {
        return switch (line.name()) {
            case "approve" -> Optional.of(ofArguments(line.arguments()));
            case "lgtm" -> lgtmCounts ? Optional.of(ofArguments(line.arguments())) : Optional.empty();
            case "remove-approve" -> Optional.of(WITHDRAW);
            default -> Optional.empty();
        };
    }

    static Optional<Vote> of(Post.Verdict verdict) {
        return switch (verdict) {
            case APPROVED -> Optional.of(APPROVE);
            case CHANGES_REQUESTED -> Optional.of(WITHDRAW);
            case COMMENTED, DISMISSED -> Optional.empty();
        };
    }

    private static Vote ofArguments(String arguments) {
        if (CANCEL.matcher(arguments).lookingAt()) {
            return WITHDRAW;
        }
        return arguments.equalsIgnoreCase("no-issue") ? APPROVE_WITHOUT_ISSUE : APPROVE;
    }
}
