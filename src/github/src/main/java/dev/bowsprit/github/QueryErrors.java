package dev.bowsprit.github;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Refused;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The failures that GraphQL reports with status 200. A partial answer counts as none. */
record QueryErrors(List<Json> errors) {
    private static final Map<String, Integer> STATUSES =
            Map.of("NOT_FOUND", 404, "FORBIDDEN", 403, "INSUFFICIENT_SCOPES", 403, "UNPROCESSABLE", 422);

    static QueryErrors in(Json answer) {
        var errors = answer.at("errors").optional().map(Json::elements).orElse(List.of());
        return new QueryErrors(
                errors.stream().filter(error -> !isHarmless(error)).toList());
    }

    boolean isRateLimit() {
        return errors.stream()
                .anyMatch(error -> type(error).startsWith("RATE_LIMIT")
                        || error.at("message").textOrEmpty().contains("secondary rate limit"));
    }

    /** An error of unknown kind is most often a timeout inside GitHub, so it is worth another try. */
    void throwIfAny() {
        for (var error : errors) {
            if (!isDefinite(error)) {
                throw new RetryLater(describe(error));
            }
        }
        if (!errors.isEmpty()) {
            throw new Refused(STATUSES.getOrDefault(type(errors.get(0)), 400), describe(errors.get(0)));
        }
    }

    /** "Not found" deep in an answer is about a part that has just gone, and must not pass for the item's absence. */
    private static boolean isDefinite(Json error) {
        boolean isAboutAPart =
                type(error).equals("NOT_FOUND") && error.at("path").length() > 2;
        boolean isUnknownField = error.at("extensions", "typeName").isPresent();
        return isUnknownField || (STATUSES.containsKey(type(error)) && !isAboutAPart);
    }

    /** A team that was asked for a review may be hidden from Bowsprit, and one name of a batch may be nobody's. */
    private static boolean isHarmless(Json error) {
        var path = error.at("path").optional().map(Json::elements).orElse(List.of());
        if (path.isEmpty()) {
            return false;
        }
        var field = path.get(path.size() - 1);
        return type(error).equals("FORBIDDEN")
                ? field.is("requestedReviewer")
                : type(error).equals("NOT_FOUND")
                        && IntStream.range(0, Query.BATCH_SIZE)
                                .mapToObj(Query::alias)
                                .anyMatch(field::is);
    }

    private static String type(Json error) {
        return error.at("type").textOrEmpty();
    }

    private static String describe(Json error) {
        return "GitHub failed a GraphQL query: "
                + Response.oneLine(error.at("message").textOrEmpty());
    }
}
