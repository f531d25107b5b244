package dev.bowsprit.core.turn;

import dev.bowsprit.api.Arguments;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.core.work.SiteContext;
import java.time.Instant;

/** The turn as one plugin sees it. */
class PluginTurn extends SiteContext implements Turn {
    private final View view;
    private final Memory memory;

    PluginTurn(View view, Memory memory, Memory repositoryMemory) {
        super(view.site(), repositoryMemory);
        this.view = view;
        this.memory = memory;
    }

    @Override
    public Item item() {
        return view.item();
    }

    @Override
    public PullRequest pullRequest() {
        return view.pullRequest();
    }

    @Override
    public Owners owners() {
        return view.owners();
    }

    @Override
    public Coverage coverageOf(Post post) {
        return view.history().coverageOf(post, pullRequest());
    }

    @Override
    public Coverage coverageAt(Instant time) {
        return view.history().coverageAt(time, pullRequest());
    }

    @Override
    public Memory memory() {
        return memory;
    }

    Invocation invoking(Post post, Arguments arguments) {
        return new Call(this, post, arguments);
    }

    private static final class Call extends PluginTurn implements Invocation {
        private final Post post;
        private final Arguments arguments;

        Call(PluginTurn turn, Post post, Arguments arguments) {
            super(turn.view, turn.memory, turn.repositoryMemory());
            this.post = post;
            this.arguments = arguments;
        }

        @Override
        public Login actor() {
            return post.author();
        }

        @Override
        public Post post() {
            return post;
        }

        @Override
        public Arguments arguments() {
            return arguments;
        }
    }
}
