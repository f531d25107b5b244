package dev.bowsprit.sandbox;

/**
 * One webhook.
 *
 * @param event the {@code X-GitHub-Event} header
 * @param action empty if the event has none
 * @param sender the login of whoever caused it
 */
public record Delivery(String guid, String event, String action, String sender, String body) {
    /** Such as {@code issue_comment.created} or {@code push}. */
    public String name() {
        return action.isEmpty() ? event : event + "." + action;
    }

    @Override
    public String toString() {
        return name();
    }
}
