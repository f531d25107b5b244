package dev.bowsprit.api;

import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;

/** Where a command works, judged by the item's state when the command was written. */
public enum Where {
    ANYWHERE("issues and pull requests"),
    OPEN_ITEMS("open issues and pull requests"),
    ISSUES("issues"),
    OPEN_ISSUES("open issues"),
    PULL_REQUESTS("pull requests"),
    OPEN_PULL_REQUESTS("open pull requests");

    private final String description;

    Where(String description) {
        this.description = description;
    }

    public boolean includes(Event.Subject item) {
        boolean open = item.state() == Item.State.OPEN;
        return switch (this) {
            case ANYWHERE -> true;
            case OPEN_ITEMS -> open;
            case ISSUES -> !item.isPullRequest();
            case OPEN_ISSUES -> !item.isPullRequest() && open;
            case PULL_REQUESTS -> item.isPullRequest();
            case OPEN_PULL_REQUESTS -> item.isPullRequest() && open;
        };
    }

    public String description() {
        return description;
    }
}
