package dev.bowsprit.plugins.review.approve;

import java.util.regex.Pattern;

/** How a pull request stands with {@code issue_required}. */
enum IssueLink {
    NOT_REQUIRED,
    LINKED,
    WAIVED,
    MISSING;

    /** Whether the text has {@code #N}, or the address of an issue in the organization. The issue is not looked up. */
    static boolean isIn(String description, String organization) {
        var reference = "(#|" + Pattern.quote(organization) + "/[\\w.-]{1,100}/issues/)[1-9]";
        return Pattern.compile(reference, Pattern.CASE_INSENSITIVE)
                .matcher(description)
                .find();
    }
}
