package dev.bowsprit.app.serve;

import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.core.Inbox;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Lets the ports open while the engine still starts. A delivery that comes early waits for it. */
record EarlyInbox(CompletableFuture<Inbox> started) implements Inbox {
    @Override
    public CompletionStage<Void> store(String guid, String name, byte[] body, PayloadReader.Payload payload) {
        return started.thenCompose(inbox -> inbox.store(guid, name, body, payload));
    }

    @Override
    public boolean isReady() {
        return started.isDone()
                && !started.isCompletedExceptionally()
                && started.join().isReady();
    }
}
